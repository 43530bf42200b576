import { type ReactNode, useState } from "react";

import type { PullDetail, RunDetail } from "../../../src/contract/api/runs.ts";
import { Button } from "../../ui/button.tsx";
import { useMe } from "../../ui/session.ts";
import { useShortcuts } from "../../ui/shortcuts.ts";
import { Checkbox } from "../../ui/toggles.tsx";
import { isEdited, useDrafts } from "./drafts.ts";
import type { HeadDiff } from "./head-diff.ts";
import { PostDialog, RejectDialog } from "./post-dialogs.tsx";
import { offersOf, runName } from "./runs.ts";

import styles from "./pull.module.css";

interface Props {
  pull: PullDetail;
  run: RunDetail;
  diff: HeadDiff | undefined;
  onRefused: () => void;
}

export function PostBar({ pull, run, diff, onRefused }: Props): ReactNode {
  const { dryRun } = useMe();
  // A dialog stays with the run that it was opened for, whichever the page shows by then.
  const [asked, setAsked] = useState<{ Dialog: typeof PostDialog; runId: string }>();
  const askedRun = pull.runs.find(({ id }) => id === asked?.runId);
  const isStaged = run.status === "staged";
  const offers = offersOf(pull, run);
  const drafts = useDrafts(offers);
  const ticked = offers.filter((finding) => drafts.of(finding).isTicked);
  const edited = ticked.filter((finding) => isEdited(finding, drafts.of(finding)));
  const isAll = ticked.length === offers.length;

  const tickAll = (): void => drafts.change(offers, { isTicked: !isAll });
  const post = (): void => setAsked({ Dialog: PostDialog, runId: run.id });
  const reject = (): void => setAsked({ Dialog: RejectDialog, runId: run.id });
  useShortcuts(isStaged ? { a: tickAll, p: post, D: reject } : {});

  return (
    <>
      {isStaged && (
        <section className={styles.postBar} aria-label="Posting">
          <div className="row">
            {offers.length > 0 ? (
              <>
                <Checkbox aria-label="Tick all" isSelected={isAll} onChange={tickAll} />
                <span role="status">
                  <strong>
                    {ticked.length} of {offers.length} ticked
                  </strong>
                  {edited.length > 0 && `, ${edited.length} edited`}
                </span>
                <span className={styles.keys} aria-hidden>
                  <kbd>j</kbd> <kbd>k</kbd> move <kbd>x</kbd> tick <kbd>e</kbd> edit <kbd>p</kbd>{" "}
                  post
                </span>
              </>
            ) : (
              <strong>{runName(run)} waits to be posted</strong>
            )}
          </div>
          <div className="row">
            <Button onPress={reject}>{offers.length > 0 ? "Reject all" : "Reject"}</Button>
            <Button variant="primary" onPress={post}>
              {dryRun ? "Post (dry run)" : "Post"}
            </Button>
          </div>
        </section>
      )}
      {asked && askedRun && (
        <asked.Dialog
          pull={pull}
          run={askedRun}
          diff={diff}
          onRefused={onRefused}
          onClose={() => setAsked(undefined)}
        />
      )}
    </>
  );
}
