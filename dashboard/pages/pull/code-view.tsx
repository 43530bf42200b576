import "react-diff-view/style/index.css";
import { FoldVertical, UnfoldVertical } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Diff, getChangeKey, type HunkData } from "react-diff-view";

import { Button } from "../../ui/button.tsx";
import { excerptOf, isQuoted, parsePatch, quoteAsHunk, type Quoted } from "./excerpt.ts";
import { highlight } from "./highlight.ts";

import styles from "./code.module.css";

interface Props extends Quoted {
  path: string;
  /** Null if the file has none. Undefined while it is not known. */
  patch: string | null | undefined;
  /** Shows no lines around the quote, until the whole diff is asked for. */
  keepsQuote: boolean;
  /** What starts the bar above the code. */
  children: ReactNode;
}

/** A finding's lines in their diff, or as it quoted them if the diff does not hold them. */
export function CodeView(props: Props): ReactNode {
  const { path, line, endLine, quote, patch, keepsQuote, children } = props;
  const [isWhole, setWhole] = useState(false);
  const whole = useMemo(() => parsePatch(patch ?? null), [patch]);
  const { hunks, tokens, marked, isInDiff } = useMemo(() => {
    const quoted = { line, endLine, quote };
    const excerpt = excerptOf(whole, quoted);
    let shown: HunkData[] = quote === "" ? [] : [quoteAsHunk(quoted)];
    if (excerpt && !keepsQuote) shown = [excerpt];
    if (isWhole) shown = whole;
    const changes = excerpt?.changes.filter((change) => isQuoted(quoted, change)) ?? [];
    return {
      hunks: shown,
      tokens: highlight(path, shown),
      marked: changes.map(getChangeKey),
      isInDiff: excerpt !== undefined,
    };
  }, [whole, isWhole, path, line, endLine, quote, keepsQuote]);

  return (
    <div className={styles.code}>
      <div className={styles.bar}>
        {children}
        {patch !== undefined && line !== null && !isInDiff && (
          <span className="muted small">Not in the present diff</span>
        )}
        {whole.length > 0 && (
          <Button
            variant="quiet"
            size="small"
            icon={isWhole ? <FoldVertical /> : <UnfoldVertical />}
            aria-expanded={isWhole}
            onPress={() => setWhole(!isWhole)}
          >
            Whole diff
          </Button>
        )}
      </div>
      {hunks.length > 0 && (
        <Diff
          viewType="unified"
          diffType="modify"
          hunks={hunks}
          tokens={tokens}
          selectedChanges={marked}
        />
      )}
    </div>
  );
}
