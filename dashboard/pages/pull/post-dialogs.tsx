import { type ReactNode, useRef } from "react";

import type { PullDetail, RunDetail } from "../../../src/contract/api/runs.ts";
import { postRun, rejectRun, type StagingResult } from "../../../src/contract/api/staging.ts";
import { useAction } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog, FormDialog } from "../../ui/dialog.tsx";
import { plural } from "../../ui/format.ts";
import { useMe } from "../../ui/session.ts";
import { Failed, Notice } from "../../ui/states.tsx";
import { ChangedOffers, useChangedOffers } from "./changed-offers.tsx";
import { editOf, faultOf, isEdited, tickOf, UNTOUCHED, useDrafts } from "./drafts.ts";
import { DropReasons, useDropReasons } from "./drop-reasons.tsx";
import { type HeadDiff, placeOf } from "./head-diff.ts";
import { PostPreview } from "./post-preview.tsx";
import { blocksGate, type Finding, offersOf, runName } from "./runs.ts";

import styles from "./finding.module.css";

interface Props {
  pull: PullDetail;
  run: RunDetail;
  diff: HeadDiff | undefined;
  /** Reads the pull request again, since a refusal means that it is not as the page shows it. */
  onRefused: () => void;
  onClose: () => void;
}

function labelsOf(findings: readonly Finding[]): string {
  return findings.map(({ label }) => label).join(", ");
}

function outcomeOf(done: string, { dry, held }: StagingResult): string {
  const sent = dry ? " This is a dry run, so nothing was sent to GitHub." : "";
  const stay = held.length > 0 ? ` Still staged, for the judge to check: ${held.join(", ")}.` : "";
  return done + sent + stay;
}

function Consequences({ pull, drops }: { pull: PullDetail; drops: Finding[] }): ReactNode {
  const me = useMe();
  const isAuthor = pull.author.id === me.id;
  const grave = drops.filter((finding) => finding.isProtected || blocksGate(pull, finding));
  return (
    <>
      {grave.length > 0 && !isAuthor && (
        <Notice tone="warning">
          You are dropping {grave.length === 1 ? "a" : grave.length} critical, security or blocking{" "}
          {grave.length === 1 ? "finding" : "findings"}: {labelsOf(grave)}.
        </Notice>
      )}
      {drops.length > 0 && isAuthor && (
        <p className="muted">
          This is your pull request. A blocking or protected finding that you drop stays staged
          until the judge concedes it or someone else decides.
        </p>
      )}
      {me.dryRun && (
        <Notice>
          <code>DRY_RUN</code> is on, so nothing reaches GitHub. Winnow still learns from your
          choice, but counts it in no rate.
        </Notice>
      )}
    </>
  );
}

export function PostDialog({ pull, run, diff, onRefused, onClose }: Props): ReactNode {
  const me = useMe();
  const offers = offersOf(pull, run);
  const drafts = useDrafts(offers);
  const edit = (finding: Finding): string | undefined => editOf(finding, drafts.of(finding));
  const isOutdated = ({ id }: Finding): boolean => placeOf(diff, id)?.stands === false;
  const ticked = offers.filter((finding) => drafts.of(finding).isTicked);
  const unticked = offers.filter((finding) => !ticked.includes(finding));
  const outdated = ticked.filter(isOutdated);
  const unfit = ticked.filter((finding) => faultOf(edit(finding)));
  const edited = ticked.filter((finding) => isEdited(finding, drafts.of(finding)));
  const ticks = ticked.map((finding) => tickOf(finding, drafts.of(finding)));
  const changes = useChangedOffers(offers);
  const reasons = useDropReasons();
  const groups = {
    Post: ticked.filter((finding) => !edited.includes(finding)),
    "Post edited": edited,
    Drop: unticked.filter((finding) => !isOutdated(finding)),
    "Hide as outdated": unticked.filter(isOutdated),
  };

  const post = useAction(postRun, {
    inlineError: true,
    success(result) {
      const count = result.kept + result.edited;
      const what = count > 0 ? plural(count, "finding") : runName(run).toLowerCase();
      return outcomeOf(`${result.dry ? "Recorded" : "Posted"} ${what}.`, result);
    },
    onSuccess(_result, { findings: sent = [] }) {
      drafts.change(
        pull.findings.filter(({ id }) => sent.some((tick) => tick.id === id)),
        UNTOUCHED,
      );
      onClose();
    },
  });
  const isStaged = run.status === "staged";
  const isWhole = isStaged && unfit.length === 0 && (ticked.length > 0 || offers.length === 0);
  const isReady = isWhole && changes.changed.length === 0;
  function send(): void {
    const dropped = unticked.map(reasons.dropOf);
    post.mutate(
      { runId: run.id, findings: ticks, dropped, dry: me.dryRun },
      { onError: onRefused },
    );
  }
  const postButton = useRef<HTMLButtonElement>(null);
  function untickOutdated(): void {
    drafts.change(outdated, { isTicked: false });
    post.reset();
    postButton.current?.focus();
  }

  return (
    <Dialog title={`Post ${runName(run).toLowerCase()}`} onClose={onClose} wide>
      <ChangedOffers {...changes} />
      {offers.length > 0 && (
        <dl className={styles.facts}>
          {Object.entries(groups).map(
            ([name, findings]) =>
              findings.length > 0 && [
                <dt key="name">{name}</dt>,
                <dd key="labels">{labelsOf(findings)}</dd>,
              ],
          )}
        </dl>
      )}
      {isStaged && (
        <p className="muted">
          {!me.dryRun && "The App sends it to GitHub and names you. "}A run posts once.
          {groups.Drop.length > 0 && " Winnow learns from what you drop."}
        </p>
      )}
      <Consequences pull={pull} drops={ticked.length > 0 ? groups.Drop : []} />
      {offers.length > 0 && ticked.length === 0 && (
        <Notice tone="warning">
          Tick at least one finding. To drop every one, use Reject all.
        </Notice>
      )}
      {unfit.length > 0 && (
        <Notice tone="warning">The text of {labelsOf(unfit)} is empty or too long.</Notice>
      )}
      {isWhole && <DropReasons drops={groups.Drop} reasons={reasons} />}
      {isReady && (
        <PostPreview
          runId={run.id}
          ticks={ticks}
          startsOpen={edited.length > 0}
          isPaused={post.isPending}
        />
      )}
      <Failed error={post.error} />
      {post.error && offers.length > 0 && <p className="muted">Your ticks and edits are kept.</p>}
      {!isStaged && !post.isPending && (
        <p>
          This run no longer waits. {run.reason} Edits that were not posted stay on their findings.
        </p>
      )}
      <div className="row end">
        <Button onPress={onClose}>Cancel</Button>
        {outdated.length > 0 && (
          <Button onPress={untickOutdated}>Untick outdated {labelsOf(outdated)}</Button>
        )}
        <Button
          ref={postButton}
          variant="primary"
          isDisabled={!isReady && !post.isPending}
          isPending={post.isPending}
          onPress={send}
          autoFocus
        >
          {me.dryRun ? "Record without posting" : "Post to GitHub"}
        </Button>
      </div>
    </Dialog>
  );
}

export function RejectDialog({ pull, run, onRefused, onClose }: Props): ReactNode {
  const offers = offersOf(pull, run);
  const drafts = useDrafts(offers);
  const me = useMe();
  const changes = useChangedOffers(offers);
  const reasons = useDropReasons();
  const name = runName(run).toLowerCase();
  const reject = useAction(rejectRun, {
    inlineError: true,
    success: (result) => outcomeOf(`Rejected ${name}.`, result),
    onSuccess() {
      const offered = pull.findings.filter(({ id }) => run.findings.some((each) => each.id === id));
      drafts.change(offered, { isTicked: false });
      onClose();
    },
  });
  return (
    <FormDialog
      title={`Reject ${name}`}
      submitLabel="Reject"
      danger
      action={reject}
      canSubmit={changes.changed.length === 0}
      onSubmit={() =>
        reject.mutate(
          { runId: run.id, dropped: offers.map(reasons.dropOf), dry: me.dryRun },
          { onError: onRefused },
        )
      }
      onClose={onClose}
    >
      <ChangedOffers {...changes} />
      <p>
        {run.fixedCount > 0
          ? "Only the replies to fixed findings are posted."
          : "Nothing is posted."}
        {offers.length > 0 &&
          ` This drops ${plural(offers.length, "finding")}, ticked or not, and Winnow learns from that.`}
      </p>
      <Consequences pull={pull} drops={offers} />
      <DropReasons drops={offers} reasons={reasons} />
    </FormDialog>
  );
}
