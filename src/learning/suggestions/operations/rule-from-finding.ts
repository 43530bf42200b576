import * as api from "../../../contract/api/suggestions.ts";
import { findingLabel } from "../../../contract/finding-content.ts";
import { isProtected } from "../../../contract/vocabulary.ts";
import { findingByNumber } from "../../../findings/lookup.ts";
import { type Finding, findingsOfPull } from "../../../findings/store.ts";
import type { Requirement } from "../../../install/access/actor.ts";
import type { Context } from "../../../install/operations/context.ts";
import { operation } from "../../../install/operations/operation.ts";
import type { Repository } from "../../../install/repositories/store.ts";
import { Fault } from "../../../platform/fault.ts";
import { missingKey } from "../../../spend/draft-model.ts";
import { gistOf } from "../../decisions/decision.ts";
import { decisionsOfFindings } from "../../decisions/log.ts";
import { promoting } from "../anchors.ts";
import { backtest, readPast } from "../backtest.ts";
import { type Evidence, signatureOf } from "../clusters.ts";
import { areOneComplaint, withComplaint } from "../complaint.ts";
import { cachedDraft, draftRule, type RuleSource } from "../draft-rule.ts";
import { inSkill, promotionsInForce, readPromotedAnchors } from "../promotions.ts";
import { recentFindings } from "../survey.ts";
import { skillFinder } from "../team-rules.ts";
import { destinationFinder } from "./destination.ts";
import { promoteRule } from "./promote.ts";
import { backtestView, openViewer } from "./view.ts";

const TEACH: Requirement = { scope: "repos:write", person: true };

interface RuleRequest {
  repository: Repository;
  evidence: Evidence;
  source: RuleSource;
}

function evidenceOf(finding: Finding): Finding & Evidence {
  const gist = gistOf(finding.title, finding.body);
  return withComplaint({ ...finding, findingId: finding.id, gist, at: finding.createdAt });
}

function directionsFor(finding: Finding): api.Direction[] {
  return isProtected(finding) ? ["check"] : api.Direction.options;
}

async function loadRuleRequest(
  context: Context,
  input: { repo: string; number: number; finding: string; direction: api.Direction },
): Promise<RuleRequest> {
  const { db, install } = context;
  const { number, direction } = input;
  const repository = await context.repository(input.repo);
  const label = input.finding.toUpperCase();
  const pull = { repositoryId: repository.id, number };
  const finding = await findingByNumber(db, pull, Number(label.slice(1)));
  if (!finding) throw new Fault("not_found", `${repository.name}#${number} has no ${label}.`);
  if (!directionsFor(finding).includes(direction)) {
    const why = `${label} is critical or about security, so no rule can be taught against it.`;
    throw new Fault("invalid", `direction: ${why}`);
  }

  const [skill, decisions] = await Promise.all([
    skillFinder(install)([repository.id]),
    decisionsOfFindings(db, [finding.id]),
  ]);
  const noted = decisions.sort((a, b) => a.at - b.at).findLast(({ note }) => note);
  const said = { reason: noted?.reason ?? null, note: noted?.note ?? null, editedBody: null };
  const evidence = evidenceOf(finding);
  const signature = signatureOf(direction, finding.id);
  const members = [{ ...evidence, ...said }];
  return { repository, evidence, source: { signature, signatures: [signature], members, skill } };
}

/** The repositories whose reviews the rule would reach, as far as the actor may see them. */
function affectedRepository({ repository, source }: RuleRequest): string | undefined {
  return source.skill.overrideOf === null ? undefined : repository.name;
}

export const getTeaching = operation(
  api.getTeaching,
  { scope: "read" },
  async ({ repo, number }, context) => {
    const { db, install, settings, actor } = context;
    const repository = await context.repository(repo);
    const findSkill = skillFinder(install);
    const [ofPull, skill, inForce] = await Promise.all([
      findingsOfPull(db, { repositoryId: repository.id, number }),
      findSkill([repository.id]),
      promotionsInForce(db, findSkill, [repository.id]),
    ]);
    const anchors = await readPromotedAnchors(db, inSkill(skill, inForce));

    function ruleFor(finding: Finding): string | undefined {
      // A rule against a complaint that looks alike does not reach a protected finding.
      if (isProtected(finding)) return anchors.find((a) => a.findingId === finding.id)?.rule;
      return promoting([evidenceOf(finding)], null, anchors)?.rule;
    }

    return {
      ...(await destinationFinder(context)(skill, [repository])),
      missingKey: await missingKey(install.env, settings, actor.account.id),
      findings: ofPull.map((finding) => ({
        id: finding.id,
        label: findingLabel(finding.number),
        rule: ruleFor(finding) ?? null,
        directions: directionsFor(finding),
      })),
    };
  },
);

export const draftTeaching = operation(api.draftTeaching, TEACH, async (input, context) => {
  const { db, install, settings, actor } = context;
  const request = await loadRuleRequest(context, input);
  const { repository, evidence, source } = request;
  const ask = { ...input, aim: input.direction, settings, askedBy: actor.account };
  await draftRule(install, source, ask);
  const state = await cachedDraft(install, source);
  const viewer = await openViewer(context, affectedRepository(request));
  const past = await readPast(db, viewer.repositoryIds);
  return {
    ...state,
    ...(await destinationFinder(context)(source.skill, [repository])),
    backtest: backtestView(viewer, backtest(past, state.draft?.text ?? evidence.gist)),
  };
});

export const teach = operation(api.teach, TEACH, async (input, context) => {
  const request = await loadRuleRequest(context, input);
  const { repository, evidence, source } = request;
  const { repositoryIds } = await openViewer(context, affectedRepository(request));
  const recent = await Promise.all(
    api.ClusterOutcome.options.map((each) => recentFindings(context.install, repositoryIds, each)),
  );
  const alike = recent.flat().filter((other) => areOneComplaint(evidence, other));
  const covered = { findings: [evidence, ...alike], outcome: null };
  const how = "teach";
  return promoteRule(context, { how, from: source, repositories: [repository], covered }, input);
});
