import type { ReactNode } from "react";

import { getRunPrompt } from "../../../src/contract/api/runs.ts";
import type { Given } from "../../../src/contract/run-output.ts";
import { hasStatus, useApi } from "../../ui/api.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { formatCount, humanize } from "../../ui/format.ts";
import { GuidanceSources } from "../../ui/guidance-sources.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { recordedSkillName } from "../../ui/skill-names.ts";
import { Loaded, Notice } from "../../ui/states.tsx";

import styles from "./finding.module.css";

function Sections({ runId }: { runId: string }): ReactNode {
  const prompt = useApi(getRunPrompt, { runId });
  if (hasStatus(prompt.error, 404)) return <Notice>{prompt.error.message}</Notice>;
  return (
    <Loaded query={prompt}>
      {({ sections }) =>
        sections.map(({ name, text }) => (
          <details key={name}>
            <summary>
              {name}{" "}
              {text !== null && (
                <span className="muted small">{formatCount(text.length)} characters</span>
              )}
            </summary>
            {text === null ? (
              <p className="muted">
                It is someone's own skill, or may draw on a repository that you cannot read.
              </p>
            ) : (
              <pre>{text}</pre>
            )}
          </details>
        ))
      }
    </Loaded>
  );
}

interface Props {
  runId: string;
  given: Given;
  onClose: () => void;
}

export function PromptDialog({ runId, given, onClose }: Props): ReactNode {
  // A run from before sources were kept has only the names of its guidance.
  const named = given.guidance.filter(({ kind }) => !given.sources || kind === "skill");
  const byKind = Map.groupBy([...named, ...given.memory], ({ kind }) => kind);
  return (
    <Dialog title="What the model was told" wide onClose={onClose}>
      <dl className={styles.facts}>
        {[...byKind].map(([kind, entries]) => [
          <dt key="kind">{humanize(kind)}</dt>,
          <dd key="names">
            {entries
              .map(({ name }) => (kind === "skill" ? recordedSkillName(name) : name))
              .join(", ")}
          </dd>,
        ])}
      </dl>
      {given.memory.length === 0 && <p className="muted">It was given no memory.</p>}
      {given.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          <Markdown>{warning}</Markdown>
        </Notice>
      ))}
      {given.sources && <GuidanceSources sources={given.sources} />}
      <Sections runId={runId} />
    </Dialog>
  );
}
