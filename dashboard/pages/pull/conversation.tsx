import { MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";

import type { ConversationEntry, Intent } from "../../../src/contract/reply.ts";
import { Markdown } from "../../ui/markdown.tsx";
import { Time } from "../../ui/time.tsx";
import { Note } from "./finding-notes.tsx";

const READINGS: Record<Intent, string> = {
  reject: "read as a rejection",
  accept: "read as agreement",
  fixed: "read as “it is fixed”",
  question: "read as a question",
  review: "read as a request for a review",
  other: "not taken as meant for Winnow",
};

function Entry({ author, text, at, intent, waitsBecause }: ConversationEntry): ReactNode {
  return (
    <div role="listitem">
      <strong>{author?.login ?? "Winnow"}</strong>{" "}
      <span className="muted">
        · <Time at={at} />
        {intent && ` · ${READINGS[intent]}`}
      </span>
      <Markdown>{text}</Markdown>
      {waitsBecause && (
        <div className="muted small">
          <Markdown>{`${author ? "Not dealt with" : "Not posted"} yet: ${waitsBecause}`}</Markdown>
        </div>
      )}
    </div>
  );
}

/** The replies in a finding's thread, how each was read, and what Winnow answered. */
export function Conversation({ entries }: { entries: ConversationEntry[] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <Note icon={<MessagesSquare />}>
      <div role="list" aria-label="Conversation" className="stack">
        {entries.map((entry, index) => (
          <Entry key={index} {...entry} />
        ))}
      </div>
    </Note>
  );
}
