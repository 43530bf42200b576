import { type ReactNode, useState } from "react";

import { previewPost, type Tick } from "../../../src/contract/api/staging.ts";
import { useApi } from "../../ui/api.ts";
import { Markdown } from "../../ui/markdown.tsx";
import { Loaded, Notice } from "../../ui/states.tsx";

import styles from "./finding.module.css";

/** The dashboard shows HTML as text, so the few tags of a post's own frame are taken off. */
function unfolded(markdown: string): string {
  return markdown
    .replace(/^<details><summary>(.*)<\/summary>$/gm, "**$1** (folded)")
    .replace(/^<\/details>$|^<sub>|<\/sub>$/gm, "");
}

function Post({ name, body }: { name: string; body: string }): ReactNode {
  return (
    <section aria-label={name} className={styles.previewed}>
      <span className="muted small">{name}</span>
      <Markdown>{unfolded(body)}</Markdown>
    </section>
  );
}

interface Props {
  runId: string;
  ticks: Tick[];
  startsOpen: boolean;
  isPaused: boolean;
}

/** Rendered by the Worker, with the code that posts. */
export function PostPreview({ runId, ticks, startsOpen, isPaused }: Props): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  const preview = useApi(previewPost, { runId, findings: ticks }, { enabled: isOpen && !isPaused });
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Preview what GitHub gets</summary>
      {isOpen && (
        <Loaded query={preview}>
          {({ body, comments, leftOut }) => (
            <div className={styles.preview} role="group" aria-label="Preview" tabIndex={0}>
              {leftOut.length > 0 && (
                <Notice tone="warning">There is no room for {leftOut.join(", ")}.</Notice>
              )}
              {comments.map((comment) => (
                <Post
                  key={comment.label}
                  name={`Comment for ${comment.label}`}
                  body={comment.body}
                />
              ))}
              {body !== null && <Post name="Main post" body={body} />}
            </div>
          )}
        </Loaded>
      )}
    </details>
  );
}
