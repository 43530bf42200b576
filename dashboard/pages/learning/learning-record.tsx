import type { ReactNode } from "react";

import type { LearningView } from "../../../src/contract/api/learnings.ts";
import type { TrialRecord } from "../../../src/contract/learning.ts";
import { FilePath } from "../../ui/file-path.tsx";
import { formatCount, plural } from "../../ui/format.ts";
import { ExternalLink, PullLink } from "../../ui/link.tsx";
import { Title } from "../../ui/title.tsx";

type Source = LearningView["sources"][number];

function Trial({ trial: { rejected, kept, keptExamples } }: { trial: TrialRecord }): ReactNode {
  return (
    <p>
      <strong>On past decisions</strong> it covers {formatCount(rejected.matched)} of{" "}
      {formatCount(rejected.tried)} rejected findings, and {formatCount(kept.matched)} of{" "}
      {formatCount(kept.tried)} kept ones
      {keptExamples.length > 0 && (
        <>
          , such as <Title>{keptExamples.map(({ title }) => `“${title}”`).join(", ")}</Title>
        </>
      )}
      .
    </p>
  );
}

function Live({ hidden, shown, kept, rejected }: LearningView["live"]): ReactNode {
  if (hidden + shown === 0) return null;
  return (
    <p>
      <strong>In reviews</strong> it has hidden {plural(hidden, "finding")}.
      {shown > 0 &&
        ` Of ${formatCount(shown)} more that were shown, the team kept ${formatCount(kept)} and rejected ${formatCount(rejected)}.`}
    </p>
  );
}

/** Winnow has no page for a pull request that it knows only from an import. */
function Place({ pull, finding }: Source): ReactNode {
  if (!pull) return null;
  if (finding) return <PullLink repo={pull.repo} number={pull.number} finding={finding} />;
  return <ExternalLink href={pull.url}>{`${pull.repo}#${pull.number}`}</ExternalLink>;
}

/** What a learning rests on, and how it has fared. */
export function LearningRecord({ learning }: { learning: LearningView }): ReactNode {
  const { trial, live, sources, leftOut, source } = learning;
  return (
    <div className="stack tight small">
      {leftOut.map((why) => (
        <p key={why}>{why}</p>
      ))}
      {trial && <Trial trial={trial} />}
      <Live {...live} />
      {sources.length > 0 && (
        <details>
          <summary>
            Written from{" "}
            {source === "misses"
              ? plural(sources.length, "miss", "misses")
              : plural(sources.length, "rejection")}
          </summary>
          {sources.map((each, index) => (
            <p key={index} className="row small">
              <span>
                <Title>{each.title}</Title>
              </span>
              <Place {...each} />
              <FilePath path={each.path} />
            </p>
          ))}
        </details>
      )}
    </div>
  );
}
