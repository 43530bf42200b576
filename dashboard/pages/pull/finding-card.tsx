import { Link } from "@tanstack/react-router";
import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";

import type { PullDetail } from "../../../src/contract/api/runs.ts";
import { Badge, SeverityBadge, StatusBadge } from "../../ui/badge.tsx";
import { IconButton } from "../../ui/button.tsx";
import { humanize } from "../../ui/format.ts";
import { ExternalLink } from "../../ui/link.tsx";
import { useShortcuts } from "../../ui/shortcuts.ts";
import { focusInView } from "../../ui/step-keys.ts";
import { Title } from "../../ui/title.tsx";
import { Checkbox } from "../../ui/toggles.tsx";
import { Conversation } from "./conversation.tsx";
import { isEdited, isReworded, tickOf, useDrafts } from "./drafts.ts";
import { FindingActions, isStanding } from "./finding-actions.tsx";
import { FindingCode, placeName } from "./finding-code.tsx";
import { AlreadyARule, Grounds, HiddenCause, Verdict } from "./finding-notes.tsx";
import { FindingText, UnpostedEdit } from "./finding-text.tsx";
import { type HeadDiff, placeOf } from "./head-diff.ts";
import { blocksGate, type Finding } from "./runs.ts";

import styles from "./finding.module.css";

interface Props {
  pull: PullDetail;
  finding: Finding;
  diff: HeadDiff | undefined;
  isDiffLate: boolean;
  /** The team rule that its complaint has become. */
  rule: string | null | undefined;
  /** The run on screen can post it. */
  isOnOffer: boolean;
  isCurrent: boolean;
  /** The URL's fragment names it. */
  isLinked: boolean;
  onFocus: () => void;
}

function focusFinding(label: string, block: ScrollLogicalPosition = "nearest"): void {
  focusInView(document.getElementById(label), block);
}

function Status({ finding, isOnOffer }: Pick<Props, "finding" | "isOnOffer">): ReactNode {
  const { status, runId, label, postedAt, url } = finding;
  if (isOnOffer || status === "hidden") return null;
  return (
    <>
      <StatusBadge status={status} />
      {status === "staged" && (
        <Link to="." search={{ run: runId }} hash={label}>
          Go to its run
        </Link>
      )}
      {status === "open" && postedAt === null && <Badge>Not on GitHub</Badge>}
      {url && <ExternalLink href={url}>Thread</ExternalLink>}
    </>
  );
}

export function FindingCard(props: Props): ReactNode {
  const { pull, finding, diff, isDiffLate, rule, isOnOffer, isCurrent, isLinked, onFocus } = props;
  const { id, label, independent } = finding;
  const drafts = useDrafts([finding]);
  const draft = drafts.of(finding);
  const title = (isOnOffer && tickOf(finding, draft).title) || finding.title;
  const [isEditing, setEditing] = useState(false);
  const [unfolded, setUnfolded] = useState<boolean>();
  const isUnfolded = isEditing || (unfolded ?? (isStanding(finding) || isLinked));

  const tick = (): void => drafts.change([finding], { isTicked: !draft.isTicked });
  const fold = (): void => setUnfolded(!isUnfolded);
  useShortcuts(isCurrent ? { x: isOnOffer ? tick : undefined, o: fold } : {});
  useEffect(() => {
    if (isLinked) focusFinding(label, "start");
  }, [isLinked, label]);
  function finishEditing(): void {
    setEditing(false);
    focusFinding(label);
  }

  return (
    <article
      id={label}
      className={styles.finding}
      aria-label={`${label}: ${title}`}
      tabIndex={-1}
      data-step
      data-current={isCurrent || undefined}
      onFocus={onFocus}
    >
      <header className={styles.header}>
        <div className={styles.lead}>
          {isOnOffer ? (
            <Checkbox aria-label={`Post ${label}`} isSelected={draft.isTicked} onChange={tick} />
          ) : (
            <IconButton
              label={`Details of ${label}`}
              size="small"
              icon={isUnfolded ? <ChevronDown /> : <ChevronRight />}
              aria-expanded={isUnfolded}
              onPress={fold}
            />
          )}
        </div>
        <div className={styles.name}>
          <h3>
            <Link to="." search hash={label} resetScroll={false} className={styles.label}>
              {label}
            </Link>{" "}
            <Title>{title}</Title>
          </h3>
          <div className="row small">
            <SeverityBadge severity={finding.severity} />
            <span className="muted">{humanize(finding.category)}</span>
            {blocksGate(pull, finding) && <Badge>Blocks the gate</Badge>}
            {independent > 1 && <Badge tone="success">✓ {independent} independent</Badge>}
            {placeOf(diff, id)?.stands === false && isStanding(finding) && (
              <Badge tone="warning">Code has changed</Badge>
            )}
            {finding.status === "staged" && isEdited(finding, draft) && (
              <Badge tone="info">Edited</Badge>
            )}
            {isOnOffer && isReworded(finding, draft) && (
              <Badge tone="warning">Reworded since you chose it</Badge>
            )}
            <Status finding={finding} isOnOffer={isOnOffer} />
            {!isUnfolded && <span className="mono muted">{placeName(finding)}</span>}
          </div>
        </div>
        <FindingActions
          pull={pull}
          finding={finding}
          isCurrent={isCurrent}
          onEdit={isOnOffer ? () => setEditing(true) : undefined}
        />
      </header>
      <div className={styles.body}>
        {isUnfolded && (
          <>
            <FindingCode finding={finding} diff={diff} isDiffLate={isDiffLate} />
            <FindingText finding={finding} isEditing={isEditing} onDone={finishEditing} />
            <Grounds finding={finding} />
          </>
        )}
        {!isEditing && <UnpostedEdit finding={finding} />}
        <HiddenCause finding={finding} />
        <Conversation entries={finding.conversation} />
        {finding.verdicts.map((verdict) => (
          <Verdict key={verdict.id} verdict={verdict} />
        ))}
        {rule && <AlreadyARule rule={rule} />}
      </div>
    </article>
  );
}
