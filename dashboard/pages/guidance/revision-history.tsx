import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import type { RevisionSummary } from "../../../src/contract/api/revisions.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Card, Section } from "../../ui/page.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { optionsOf, Select } from "../../ui/select.tsx";
import { Loaded, Paged } from "../../ui/states.tsx";
import { TextDiff } from "../../ui/text-diff.tsx";
import { Time } from "../../ui/time.tsx";
import { RestoreRevision } from "./restore-revision.tsx";
import { authorOf, type Revisioned } from "./revisioned.ts";

import styles from "./skills.module.css";

const VIEWS = optionsOf(["changes", "text"]);

/** Revision 0 is the blank before the first. */
async function textOf(document: Revisioned, revision: number): Promise<string> {
  return revision === 0 ? "" : ((await document.read(revision)).markdown ?? "");
}

interface RevisionProps {
  document: Revisioned;
  shown: RevisionSummary;
  onClose: () => void;
}

function Revision({ document, shown, onClose }: RevisionProps): ReactNode {
  const { revision } = shown;
  const parent = shown.parent ?? 0;
  const [view, setView] = useState<"changes" | "text">("changes");
  const [against, setAgainst] = useState(parent);
  const texts = useQuery({
    queryKey: ["revisions", document.id, against, revision],
    queryFn: () => Promise.all([textOf(document, against), textOf(document, revision)]),
  });
  const [isRestoring, setRestoring] = useState(false);
  if (isRestoring && texts.data) {
    return (
      <RestoreRevision
        document={document}
        revision={revision}
        text={texts.data[1]}
        onClose={onClose}
      />
    );
  }
  const others = (document.history.data ?? [])
    .filter((other) => other.revision !== revision && other.revision !== parent)
    .map((other) => ({ value: other.revision, label: `Against revision ${other.revision}` }));
  return (
    <Dialog title={`Revision ${revision}`} wide onClose={onClose}>
      <p>
        {shown.message}{" "}
        <span className="muted">
          · {authorOf(shown)}, <Time at={shown.savedAt} />
        </span>
      </p>
      <div className="row spread">
        <div className="row">
          <Segmented label="View" options={VIEWS} value={view} onChange={setView} />
          {view === "changes" && others.length > 0 && (
            <Select
              label="Compare"
              hideLabel
              options={[{ value: parent, label: "Against what it replaced" }, ...others]}
              value={against}
              onChange={setAgainst}
            />
          )}
        </div>
        {revision !== document.saved?.revision && !shown.cleared && (
          <Button isPending={isRestoring && texts.isPending} onPress={() => setRestoring(true)}>
            Restore as a new revision
          </Button>
        )}
      </div>
      <Loaded query={texts}>
        {([before, after]) =>
          view === "changes" ? (
            <TextDiff before={before} after={after} />
          ) : (
            <Markdown>{after || "This revision has no text."}</Markdown>
          )
        }
      </Loaded>
    </Dialog>
  );
}

export function History({ document }: { document: Revisioned }): ReactNode {
  const [shown, setShown] = useState<RevisionSummary>();
  return (
    <Section title="History">
      <Paged list={document.history} empty={<p className="muted">Nothing was saved yet.</p>}>
        {(revisions) => (
          <Card flush>
            {revisions.map((one) => (
              <button
                key={one.revision}
                type="button"
                className={styles.revision}
                onClick={() => setShown(one)}
              >
                <span className="truncate">{one.message}</span>
                <span className="row small muted">
                  <span>
                    Revision {one.revision} · {authorOf(one)} · <Time at={one.savedAt} />
                  </span>
                  {one.revision === document.saved?.revision && (
                    <Badge tone="accent">Current</Badge>
                  )}
                </span>
              </button>
            ))}
          </Card>
        )}
      </Paged>
      {shown && <Revision document={document} shown={shown} onClose={() => setShown(undefined)} />}
    </Section>
  );
}
