import { RefreshCw } from "lucide-react";
import { type ReactNode, useState } from "react";

import {
  Direction,
  draftTeaching,
  getTeaching,
  teach,
} from "../../../src/contract/api/suggestions.ts";
import { MAX_RULE_CHARS } from "../../../src/contract/guidance.ts";
import { useAction, useApi } from "../../ui/api.ts";
import { LiveBacktest } from "../../ui/backtest.tsx";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { formatCount } from "../../ui/format.ts";
import { Markdown } from "../../ui/markdown.tsx";
import { NotReached } from "../../ui/not-reached.tsx";
import { Failed, Loaded, Notice } from "../../ui/states.tsx";
import { Title } from "../../ui/title.tsx";
import { Checkbox } from "../../ui/toggles.tsx";
import { AlreadyARule } from "./finding-notes.tsx";
import type { Finding } from "./runs.ts";

const DIRECTIONS: Record<Direction, string> = {
  avoid: "Don't raise it again",
  check: "Always check it",
};

interface Wording {
  text: string;
  /** The model's reason for its draft. */
  reason?: string;
  /** Why there is no new draft. */
  trouble?: string;
}

const STILL_DRAFTING = "A draft is under way already. Redraft in a moment, or write the rule.";

export function TeachDialog({
  finding,
  onClose,
}: {
  finding: Finding;
  onClose: () => void;
}): ReactNode {
  const { repo, number, label } = finding;
  const subject = { repo, number, finding: label };
  const query = useApi(getTeaching, { repo, number });
  const { data: teaching } = query;
  const lesson = teaching?.findings.find(({ id }) => id === finding.id);
  const [direction, setDirection] = useState<Direction>();
  const [wordings, setWordings] = useState<Partial<Record<Direction, Wording>>>({});
  const [acknowledged, setAcknowledged] = useState(false);
  const wording = direction && wordings[direction];
  const text = wording?.text.trim() ?? "";
  const isTooLong = text.length > MAX_RULE_CHARS;

  function reword(of: Direction, changed: Partial<Wording>): void {
    setWordings((all) => ({ ...all, [of]: { text: "", ...all[of], ...changed } }));
  }
  const draft = useAction(draftTeaching, {
    inlineError: true,
    onSuccess({ draft: drafted, draftFailure, drafting }, input) {
      const trouble = drafting ? STILL_DRAFTING : (draftFailure ?? undefined);
      // After a failed redraft, the answer holds the old draft, which must not replace an edit.
      reword(input.direction, { ...(trouble && input.redraft ? {} : drafted), trouble });
    },
  });
  const add = useAction(teach, {
    inlineError: true,
    success: ({ added, skillName }) =>
      added ? `Added the rule to ${skillName}.` : `${skillName} had this rule already.`,
    onSuccess: onClose,
  });

  function choose(chosen: Direction): void {
    setDirection(chosen);
    if (!wordings[chosen] && !teaching?.missingKey) draft.mutate({ ...subject, direction: chosen });
  }
  function redraft(): void {
    if (!direction) return;
    const own = text && text !== draft.data?.draft?.text ? text : undefined;
    draft.mutate({ ...subject, direction, text: own, redraft: true });
  }
  function submit(): void {
    if (!direction) return;
    const input = { ...subject, direction, text, target: teaching?.target, acknowledged };
    // The skill or its warning may have changed since they were shown.
    add.mutate(input, { onError: () => void query.refetch() });
  }

  return (
    <FormDialog
      title={`Teach from ${label}`}
      submitLabel="Add rule"
      action={add}
      canSubmit={
        text !== "" && !isTooLong && !draft.isPending && (acknowledged || !teaching?.warning)
      }
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="label">
        <Title>{finding.title}</Title>
      </p>
      {lesson?.rule && <AlreadyARule rule={lesson.rule} />}
      <div className="row" role="group" aria-label="What to teach">
        {Direction.options.map((each) => (
          <Button
            key={each}
            aria-pressed={direction === each}
            isDisabled={!lesson?.directions.includes(each)}
            onPress={() => choose(each)}
          >
            {DIRECTIONS[each]}
          </Button>
        ))}
      </div>
      {finding.isProtected && (
        <p className="muted">No rule can be taught against a critical or security finding.</p>
      )}
      <Loaded query={query}>
        {({ missingKey, skillName, warning, target, notReached }) =>
          direction ? (
            <>
              <TextField
                label="Rule"
                rows={3}
                placeholder={draft.isPending ? "Drafting…" : "One imperative sentence"}
                value={wording?.text ?? ""}
                onChange={(typed) => reword(direction, { text: typed })}
                isReadOnly={draft.isPending}
                error={isTooLong ? `At most ${formatCount(MAX_RULE_CHARS)} characters.` : undefined}
                description={wording?.reason}
              />
              <div className="row">
                <p className="grow">
                  Goes to <strong>{skillName}</strong>
                </p>
                {!missingKey && (
                  <Button
                    size="small"
                    icon={<RefreshCw />}
                    isPending={draft.isPending}
                    isDisabled={isTooLong}
                    onPress={redraft}
                  >
                    Redraft
                  </Button>
                )}
              </div>
              <Failed error={draft.error} />
              {(missingKey ?? wording?.trouble) && (
                <Notice tone="warning">
                  <Markdown>{missingKey ?? wording?.trouble ?? ""}</Markdown>
                </Notice>
              )}
              {!isTooLong && (
                <LiveBacktest text={text} repo={target === "team" ? undefined : repo} />
              )}
              <NotReached repos={notReached} />
              {warning && (
                <Notice tone="warning">
                  <p>{warning}</p>
                  <Checkbox isSelected={acknowledged} onChange={setAcknowledged}>
                    Every repository may see this rule
                  </Checkbox>
                </Notice>
              )}
            </>
          ) : (
            <p className="muted">
              {missingKey
                ? "Choose one, then write the rule."
                : "Choosing one drafts a rule with one model call."}{" "}
              Nothing is added until you say so.
            </p>
          )
        }
      </Loaded>
    </FormDialog>
  );
}
