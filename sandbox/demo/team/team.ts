import { listRuns, type RunView } from "../../../src/contract/api/runs.ts";
import { postRun, type Tick } from "../../../src/contract/api/staging.ts";
import { rateFinding } from "../../../src/contract/api/verdicts.ts";
import { type ApiClient, createClient } from "../../../src/contract/client.ts";
import { now } from "../../clock.ts";
import type { ModelScript } from "../../model/script.ts";
import type { Sandbox } from "../../sandbox.ts";
import type { Pull } from "../../scenario/pull.ts";
import { Repo } from "../../scenario/repo.ts";
import { signIn } from "../../sign-in.ts";
import { workdaysAgo } from "./calendar.ts";
import {
  type Change,
  findingsIn,
  fixedTextsOf,
  type Member,
  remarksIn,
  textsOf,
} from "./change.ts";

const MINUTE = 60_000;
const SIGN_IN_EVERY_MS = 7 * 24 * 60 * MINUTE;
const NOTICE = "Sample data: a stand-in model was scripted to say this.";

/** What the sample team does, on GitHub and in the dashboard. Each step takes some of its day. */
export class Team {
  readonly sandbox: Sandbox;
  readonly #sessions = new Map<Member, { cookie: string; since: number }>();

  constructor(sandbox: Sandbox) {
    this.sandbox = sandbox;
  }

  startDay(daysAgo: number): Promise<void> {
    return this.sandbox.setClock(workdaysAgo(daysAgo));
  }

  /** Lets Winnow finish, and then lets time pass. */
  async wait(minutes: number): Promise<void> {
    await this.sandbox.settle();
    await this.sandbox.setClock(new Date(now() + minutes * MINUTE));
  }

  as(member: Member): ApiClient {
    return async (endpoint, input) => {
      const { url } = this.sandbox;
      const headers = { cookie: await this.#cookie(member), origin: url };
      return createClient(url, headers)(endpoint, input);
    };
  }

  script(script: ModelScript): void {
    this.sandbox.model.script({ notice: NOTICE, ...script });
  }

  async open(change: Change, script: ModelScript = {}): Promise<Pull> {
    this.script({ findings: findingsIn(change), toolTurns: 1, ...script });
    const { repo, author: user, title, body } = change;
    const files = textsOf(change);
    const pull = await new Repo(this.sandbox.github, repo).openPull({ user, title, body, files });
    await this.wait(12);
    return pull;
  }

  /** Ticks, edits and posts the run that waits, if one does. */
  async stage(pull: Pull, change: Change, member: Member): Promise<void> {
    const api = this.as(member);
    const [run] = (await api(listRuns, { ...pull.ref, status: "staged" })).runs;
    for (const { title, because: note } of remarksIn(change)) {
      const finding = run?.findings.find(
        (each) => each.title === title && each.status === "staged",
      );
      if (!note || !finding) continue;
      const verdict = { rating: "down", reason: "not-worth-fixing", note } as const;
      await api(rateFinding, { ...pull.ref, finding: finding.label, ...verdict });
    }
    if (run) await api(postRun, { runId: run.id, findings: ticksFor(run, change) });
    await this.wait(47);
  }

  async pushFixes(pull: Pull, change: Change): Promise<void> {
    this.script({ findings: [] });
    await pull.push({ files: fixedTextsOf(change), message: "Address the review" });
    await this.wait(33);
  }

  async merge(pull: Pull): Promise<void> {
    await pull.merge();
    await this.wait(21);
  }

  /** A pull request in a staged repository, from its opening to its merge. */
  async ship(change: Change, reviewer: Member): Promise<Pull> {
    const pull = await this.open(change);
    await this.stage(pull, change, reviewer);
    if (remarksIn(change).some(({ fate }) => fate === "fixed")) {
      await this.pushFixes(pull, change);
      await this.stage(pull, change, reviewer);
    }
    await this.merge(pull);
    return pull;
  }

  async #cookie(member: Member): Promise<string> {
    const held = this.#sessions.get(member);
    if (held && now() - held.since < SIGN_IN_EVERY_MS) return held.cookie;
    const cookie = await signIn(this.sandbox.url, member);
    this.#sessions.set(member, { cookie, since: now() });
    return cookie;
  }
}

function ticksFor({ findings }: RunView, change: Change): Tick[] {
  const remarks = new Map(remarksIn(change).map((remark) => [remark.title, remark]));
  return findings
    .filter(({ status, title }) => status === "staged" && remarks.get(title)?.fate !== "dropped")
    .map(({ id, title }) => ({ id, body: remarks.get(title)?.editedTo }));
}

/** The comment in which Winnow posted the finding that has these words. */
export function threadAbout(pull: Pull, words: string): { id: number } {
  const thread = pull.inlineComments().find(({ body }) => body.includes(words));
  if (!thread) throw new Error(`${pull.repo}#${pull.number} has no finding about "${words}".`);
  return thread;
}
