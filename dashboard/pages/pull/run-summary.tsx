import { ScrollText } from "lucide-react";
import { type ReactNode, useState } from "react";

import type { RunDetail } from "../../../src/contract/api/runs.ts";
import type { Description, ReviewOutput } from "../../../src/contract/run-output.ts";
import type { Cause } from "../../../src/contract/vocabulary.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { FilePath } from "../../ui/file-path.tsx";
import { formatCompact, formatCount, formatUsd } from "../../ui/format.ts";
import { ExternalLink } from "../../ui/link.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Card } from "../../ui/page.tsx";
import { recordedSkillName } from "../../ui/skill-names.ts";
import { Notice } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { FilesNotRead, filesRead } from "./coverage.tsx";
import { PromptDialog } from "./prompt-dialog.tsx";
import { RunStatus } from "./run-list.tsx";
import { runName, shortSha } from "./runs.ts";

import styles from "./pull.module.css";

const CAUSES: Record<Cause, string> = {
  opened: "On opening",
  push: "After a push",
  retarget: "After its base changed",
  mention: "Asked in a comment",
  request: "Requested",
};

function Review({ output }: { output: ReviewOutput }): ReactNode {
  const { summary, banners, footnotes } = output;
  const analysis = [summary.explainer, summary.analysis].filter(Boolean).join("\n\n");
  return (
    <>
      {banners.map((banner) => (
        <Notice key={banner}>
          <Markdown>{banner}</Markdown>
        </Notice>
      ))}
      <Markdown>{summary.assessment}</Markdown>
      {analysis && (
        <details>
          <summary>Analysis</summary>
          <Markdown>{analysis}</Markdown>
        </details>
      )}
      {footnotes.length > 0 && (
        <details>
          <summary>Memory weighed, and other notes</summary>
          <Markdown>{footnotes.join("\n\n")}</Markdown>
        </details>
      )}
    </>
  );
}

function Described({ type, summary, changes, howToTest }: Description): ReactNode {
  return (
    <>
      <Badge>{type}</Badge>
      <Markdown>{summary}</Markdown>
      <Table
        label="Changes"
        rows={changes}
        rowKey={({ path }) => path}
        columns={[
          { header: "File", kind: "name", cell: ({ path }) => <FilePath path={path} /> },
          { header: "Change", kind: "main", cell: ({ change }) => <Markdown>{change}</Markdown> },
        ]}
      />
      <h3>How to test</h3>
      <Markdown>{howToTest}</Markdown>
    </>
  );
}

function factsOf(run: RunDetail): Record<string, string | null> {
  const { output, headSha, reviewedSince, skill, skillRevision, usage, finishedAt } = run;
  const since = reviewedSince ? `${shortSha(reviewedSince)}…` : "";
  const read = usage && usage.input + usage.cacheRead + usage.cacheWrite;
  const seconds = finishedAt && (Date.parse(finishedAt) - Date.parse(run.createdAt)) / 1000;
  return {
    Coverage: output && filesRead(output.coverage),
    Commit: headSha && since + shortSha(headSha),
    Effort: run.effort,
    Model: run.model,
    Skill: skill && recordedSkillName(skill) + (skillRevision ? `, revision ${skillRevision}` : ""),
    Tokens: read ? `${formatCompact(read)} in, ${formatCompact(usage.output)} out` : null,
    Took: seconds && read ? `${formatCount(Math.ceil(seconds))} s` : null,
    Cost: finishedAt && formatUsd(run.costUsd),
  };
}

export function RunSummary({ run }: { run: RunDetail }): ReactNode {
  const { output, given, url, postedBy, askedBy } = run;
  const [showsPrompt, setShowsPrompt] = useState(false);
  const facts = Object.entries(factsOf(run)).filter(([, value]) => value);
  return (
    <Card flush>
      <div className={styles.summary}>
        <div className="row">
          <h2>{runName(run)}</h2>
          <RunStatus run={run} />
          <span className="grow muted small">
            {CAUSES[run.cause]}
            {askedBy && (run.cause === "mention" || run.cause === "request") && ` by ${askedBy}`}
            {" · "}
            <Time at={run.createdAt} />
            {postedBy && ` · ${run.isDry ? "decided" : "posted"} by ${postedBy}`}
          </span>
          {url && (
            <span className="small">
              <ExternalLink href={url}>On GitHub</ExternalLink>
            </span>
          )}
          {given && (
            <Button
              variant="quiet"
              size="small"
              icon={<ScrollText />}
              onPress={() => setShowsPrompt(true)}
            >
              What the model was told
            </Button>
          )}
        </div>
        {run.status === "skipped" && run.reason && <Markdown>{run.reason}</Markdown>}
        {output?.verb === "review" && <Review output={output} />}
        {output?.verb === "describe" && <Described {...output.description} />}
        {output?.verb === "ask" && (
          <>
            <h3>Question</h3>
            <Markdown>{output.question}</Markdown>
            <h3>Answer</h3>
            <Markdown>{output.answer}</Markdown>
          </>
        )}
        {output && <FilesNotRead coverage={output.coverage} />}
      </div>
      {facts.length > 0 && (
        <dl className={styles.runFacts}>
          {facts.map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {showsPrompt && given && (
        <PromptDialog runId={run.id} given={given} onClose={() => setShowsPrompt(false)} />
      )}
    </Card>
  );
}
