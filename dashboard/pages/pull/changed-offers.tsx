import { type ReactNode, useState } from "react";

import { Button } from "../../ui/button.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Notice } from "../../ui/states.tsx";
import { Title } from "../../ui/title.tsx";
import { isReworded, useDrafts } from "./drafts.ts";
import type { Finding } from "./runs.ts";

interface Changes {
  /** New or reworded since the dialog opened, or since the person ticked or edited them. */
  changed: Finding[];
  accept: () => void;
}

/** The page follows the run, so what it offers can change under a choice that is already made. */
export function useChangedOffers(offers: Finding[]): Changes {
  const drafts = useDrafts(offers);
  const [seen, setSeen] = useState(offers);
  const changed = offers.filter(
    (finding) =>
      isReworded(finding, drafts.of(finding)) ||
      !seen.some(({ id, revision }) => id === finding.id && revision === finding.revision),
  );
  function accept(): void {
    for (const finding of changed) drafts.change([finding], { revision: finding.revision });
    setSeen(offers);
  }
  return { changed, accept };
}

export function ChangedOffers({ changed, accept }: Changes): ReactNode {
  if (changed.length === 0) return null;
  return (
    <Notice tone="warning">
      <div className="stack tight">
        <strong>This run has changed since you chose. It now says:</strong>
        {changed.map(({ id, label, title, body, suggestion }) => (
          <div key={id}>
            <strong>
              {label} <Title>{title}</Title>
            </strong>
            <Markdown>{body}</Markdown>
            {suggestion && <pre>{suggestion}</pre>}
          </div>
        ))}
        <div className="row">
          <Button size="small" onPress={accept}>
            Keep my choice
          </Button>
        </div>
      </div>
    </Notice>
  );
}
