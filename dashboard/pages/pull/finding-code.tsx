import { lazyRouteComponent } from "@tanstack/react-router";
import { type ReactNode, Suspense, useState } from "react";

import { type HeadDiff, placeOf } from "./head-diff.ts";
import { useLatest } from "./latest.ts";
import type { Finding } from "./runs.ts";

import styles from "./code.module.css";

// React's `lazy` would show the fallback once even after a preload.
const CodeView = lazyRouteComponent(() => import("./code-view.tsx"), "CodeView");

export async function preloadCode(): Promise<void> {
  await CodeView.preload?.();
}

export function placeName(place: Pick<Finding, "path" | "line" | "endLine">): string {
  const { path, line, endLine } = place;
  if (line === null) return path;
  return endLine === null || endLine === line ? `${path}:${line}` : `${path}:${line}–${endLine}`;
}

interface Props {
  finding: Finding;
  diff: HeadDiff | undefined;
  isDiffLate: boolean;
}

/** The highlighter is large, so the quote shows plain until it has loaded. */
export function FindingCode({ finding, diff: read, isDiffLate }: Props): ReactNode {
  // The card keeps its height: it holds the last diff until the next, and a late one adds no lines.
  const diff = useLatest(read);
  const [keepsQuote] = useState(isDiffLate);
  const { path, line, endLine } = placeOf(diff, finding.id) ?? finding;
  const { quote } = finding;
  const patch = diff && (diff.files.find((file) => file.path === path)?.patch ?? null);
  const name = <span className="mono">{placeName({ path, line, endLine })}</span>;
  const plain = (
    <div className={styles.code} aria-busy>
      <div className={styles.bar}>{name}</div>
      {quote && <pre>{quote}</pre>}
    </div>
  );
  return (
    <Suspense fallback={plain}>
      <CodeView
        path={path}
        line={line}
        endLine={endLine}
        quote={quote}
        patch={patch}
        keepsQuote={keepsQuote}
      >
        {name}
      </CodeView>
    </Suspense>
  );
}

export function SuggestedChange({ code }: { code: string }): ReactNode {
  return (
    <div className={styles.code}>
      <div className={styles.bar}>
        <span className="small">Suggested change{code === "" && ": delete these lines"}</span>
      </div>
      {code && <pre>{code}</pre>}
    </div>
  );
}
