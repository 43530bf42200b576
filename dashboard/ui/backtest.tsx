import { type ReactNode, useEffect, useState } from "react";

import {
  type Backtest,
  type DecidedFindingView,
  runBacktest,
} from "../../src/contract/api/backtest.ts";
import { useApi } from "./api.ts";
import { Badge, type Tone } from "./badge.tsx";
import { FilePath } from "./file-path.tsx";
import { humanize } from "./format.ts";
import { ExternalLink, PullLink } from "./link.tsx";
import { Failed } from "./states.tsx";
import { Title } from "./title.tsx";

import styles from "./backtest.module.css";

const TYPING_PAUSE_MS = 400;

const OUTCOME_TONES: Record<DecidedFindingView["outcome"], Tone> = {
  dropped: "neutral",
  edited: "info",
  kept: "success",
};

function Source({ finding }: { finding: DecidedFindingView }): ReactNode {
  const { repo, number, label, url } = finding;
  // Winnow has no page for a pull request that it knows only from an import.
  if (label === null) return <ExternalLink href={url}>{`${repo}#${number}`}</ExternalLink>;
  return <PullLink repo={repo} number={number} finding={label} />;
}

/** Past findings with what became of them, each linked to its pull request. */
export function DecidedFindings({
  label,
  findings,
}: {
  label: string;
  findings: DecidedFindingView[];
}): ReactNode {
  return (
    <ul className={styles.findings} aria-label={label}>
      {findings.map((finding) => (
        <li key={finding.id}>
          <Badge tone={OUTCOME_TONES[finding.outcome]}>{humanize(finding.outcome)}</Badge>
          <div>
            <p>
              <Title>{finding.gist}</Title>
            </p>
            <div className="row small muted">
              <Source finding={finding} />
              <FilePath path={finding.path} />
              {finding.dry && <Badge>Dry run</Badge>}
              {finding.imported && <Badge>Imported</Badge>}
            </div>
          </div>
        </li>
      ))}
    </ul>
  );
}

export function BacktestResult({ backtest }: { backtest: Backtest }): ReactNode {
  const summary = (
    <>
      <span className="label">Backtest</span> <span className="muted">{backtest.summary}</span>
    </>
  );
  if (backtest.findings.length === 0) return <p className={styles.backtest}>{summary}</p>;
  return (
    <details className={styles.backtest}>
      <summary>{summary}</summary>
      <DecidedFindings label="Matching findings" findings={backtest.findings} />
    </details>
  );
}

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

interface LiveProps {
  text: string;
  /** Without it, every repository that the person may see. */
  repo?: string;
  /** A path prefix. */
  scope?: string;
}

/** The backtest of a wording, run again whenever typing pauses. It calls no model. */
export function LiveBacktest({ text, repo, scope = "" }: LiveProps): ReactNode {
  const input = { text: useSettled(text.trim()), scope: useSettled(scope.trim()) || undefined };
  const enabled = input.text !== "" && text.trim() !== "";
  const { data, error } = useApi(runBacktest, { ...input, repo }, { enabled, keepPrevious: true });
  if (!enabled) return null;
  return error ? <Failed error={error} /> : data && <BacktestResult backtest={data} />;
}
