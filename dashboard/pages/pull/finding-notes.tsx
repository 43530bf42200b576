import { Link } from "@tanstack/react-router";
import { BookCheck, EyeOff, ThumbsDown, ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";

import type { DisputeView, VerdictView } from "../../../src/contract/verdict.ts";
import { HIDERS } from "../../ui/finding-words.ts";
import { formatRate } from "../../ui/format.ts";
import { ExternalLink } from "../../ui/link.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { useMe } from "../../ui/session.ts";
import { Time } from "../../ui/time.tsx";
import type { Finding } from "./runs.ts";

import styles from "./finding.module.css";

const DISPUTES: Record<DisputeView["state"], string> = {
  pending: "The judge is checking this objection against the code.",
  conceded: "The judge conceded.",
  upheld: "The judge upheld the finding.",
  unchecked: "The judge did not check this objection.",
};

export function Note({ icon, children }: { icon: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={styles.note}>
      {icon}
      <div>{children}</div>
    </div>
  );
}

export function HiddenCause({ finding }: { finding: Finding }): ReactNode {
  const { repo, hiddenBy, hiddenReason, hiddenRef } = finding;
  if (!hiddenBy) return null;
  return (
    <Note icon={<EyeOff />}>
      <strong>{HIDERS[hiddenBy]}</strong>{" "}
      {hiddenBy === "learning" && (
        <Link to="/learning" search={{ repo, id: hiddenRef ?? undefined }}>
          {hiddenRef}
        </Link>
      )}
      {hiddenBy === "verdict" && hiddenRef}
      {hiddenReason && <Markdown>{hiddenReason}</Markdown>}
    </Note>
  );
}

export function AlreadyARule({ rule }: { rule: string }): ReactNode {
  return (
    <Note icon={<BookCheck />}>
      <strong>Already a rule</strong>
      <Markdown>{rule}</Markdown>
    </Note>
  );
}

export function Verdict({ verdict }: { verdict: VerdictView }): ReactNode {
  const { login, countsAs, rating, reason, note, at, dispute, inferred } = verdict;
  return (
    <Note icon={rating === "up" ? <ThumbsUp /> : <ThumbsDown />}>
      <strong>{login ?? "Someone"}</strong> rated it {rating}
      {reason && `: ${reason.replaceAll("-", " ")}`}{" "}
      <span className="muted">
        · <Time at={at} />
        {inferred && " · read from a reply"}
        {countsAs === "agent" && " · by token or as the author"}
      </span>
      {note && <Markdown>{note}</Markdown>}
      {dispute && <p className="label">{DISPUTES[dispute.state]}</p>}
      {dispute?.reason && <Markdown>{dispute.reason}</Markdown>}
    </Note>
  );
}

function RuleLink({
  repo,
  path,
  line,
  commit,
}: NonNullable<Finding["ruleSource"]> & { repo: string }): ReactNode {
  const file = path.split("/").map(encodeURIComponent).join("/");
  const href = `${useMe().githubUrl}/${repo}/blob/${commit}/${file}?plain=1#L${line}`;
  return <ExternalLink href={href}>{`${path}:${line}`}</ExternalLink>;
}

export function Grounds({ finding }: { finding: Finding }): ReactNode {
  const { repo, confidence, rationale, rule, ruleSource, criticalPath } = finding;
  return (
    <details>
      <summary className="muted small">Why it was raised</summary>
      <dl className={styles.facts}>
        <dt>Confidence</dt>
        <dd>{formatRate(confidence)}, by the model's own estimate</dd>
        {Object.entries({ Rationale: rationale, "Rule broken": rule }).map(
          ([name, text]) =>
            text && [
              <dt key="name">{name}</dt>,
              <dd key="text">
                <Markdown>{text}</Markdown>
              </dd>,
            ],
        )}
        {ruleSource && (
          <>
            <dt>Rule written in</dt>
            <dd>
              <RuleLink repo={repo} {...ruleSource} />
            </dd>
          </>
        )}
        {criticalPath && (
          <>
            <dt>Critical path</dt>
            <dd className="mono">{criticalPath}</dd>
          </>
        )}
      </dl>
    </details>
  );
}
