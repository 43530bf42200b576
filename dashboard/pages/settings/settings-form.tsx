import { useBlocker } from "@tanstack/react-router";
import { type ReactNode } from "react";
import type { z } from "zod";

import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { plainMessages } from "../../ui/failure.ts";
import { plural } from "../../ui/format.ts";
import { Overtaken } from "../../ui/overtaken.tsx";
import { Card } from "../../ui/page.tsx";
import { Failed } from "../../ui/states.tsx";
import { type Entry, entryOf, type Field, valueOf } from "./field-values.ts";
import { useSettingEdits } from "./setting-edits.ts";
import { SettingRow } from "./setting-row.tsx";

import styles from "./settings.module.css";

interface Props<Changes> {
  /** Put before each key, such as `budget.`. */
  prefix?: string;
  fields: Record<string, Field>;
  saved: Record<string, unknown>;
  /** Checks the changed keys. */
  schema: z.ZodType<Changes>;
  canChange: (key: string) => boolean;
  action: { isPending: boolean; error: Error | null; reset: () => void };
  onSave: (changes: Changes, editedFrom: Record<string, unknown>, onSaved: () => void) => void;
  /** For a repository: the keys that it sets itself, and what they would be otherwise. */
  overrides?: { keys: string[]; defaults: Record<string, unknown> };
}

function LeaveGuard(): ReactNode {
  const { status, proceed, reset } = useBlocker({ shouldBlockFn: () => true, withResolver: true });
  if (status !== "blocked") return null;
  return (
    <FormDialog
      title="Leave without saving?"
      submitLabel="Leave"
      danger
      onSubmit={proceed}
      onClose={reset}
    >
      <p>Your changes to these settings will be lost.</p>
    </FormDialog>
  );
}

/** Sends only the keys that were edited, so it never undoes what someone else changed meanwhile. */
export function SettingsForm<Changes>(props: Props<Changes>): ReactNode {
  const { prefix = "", fields, saved, schema, canChange, action, onSave, overrides } = props;
  const edits = useSettingEdits(saved);
  const { entries, edit } = edits;
  const changes = Object.entries(fields).flatMap(([key, { control }]) => {
    const entry = entries.get(key);
    return entry === undefined ? [] : [[key, valueOf(control, entry)] as const];
  });
  const parsed = schema.safeParse(Object.fromEntries(changes), { error: plainMessages });
  const overtaken = action.isPending ? [] : edits.overtaken;
  const canSave = parsed.success && changes.length > 0 && overtaken.length === 0;

  function save(): void {
    if (!canSave || action.isPending) return;
    const editedFrom = Object.fromEntries(changes.map(([key]) => [prefix + key, saved[key]]));
    onSave(parsed.data, editedFrom, () => edits.settle(entries));
  }
  function discard(): void {
    edits.discard();
    action.reset();
  }
  function keepMine(): void {
    edits.rebase();
    action.reset();
  }
  function entryFor(key: string): Entry {
    const entry = entries.get(key);
    return entry === null ? entryOf(overrides?.defaults[key]) : (entry ?? entryOf(saved[key]));
  }
  function resetButton(key: string, label: string): ReactNode {
    if (!overrides?.keys.includes(key) || entries.get(key) === null) return null;
    return (
      <Button
        size="small"
        aria-label={`Use default for ${label}`}
        isDisabled={!canChange(key)}
        onPress={() => edit(key, null)}
      >
        Use default
      </Button>
    );
  }

  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        save();
      }}
    >
      <Card flush>
        {Object.entries(fields).map(([key, field]) => (
          <SettingRow
            key={key}
            name={prefix + key}
            field={field}
            entry={entryFor(key)}
            error={parsed.error?.issues.find(({ path }) => path[0] === key)?.message}
            isDisabled={!canChange(key)}
            note={resetButton(key, field.label)}
            onChange={(entry) => edit(key, entry)}
          />
        ))}
        {changes.length > 0 && (
          <div className={styles.unsaved}>
            <LeaveGuard />
            {overtaken.length > 0 ? (
              <Overtaken onKeep={keepMine} keepLabel="Keep my values">
                {overtaken.map((key) => (
                  <p key={key}>
                    While you were editing, someone set <strong>{fields[key]?.label}</strong> to{" "}
                    <code>{String(entryOf(saved[key])) || "nothing"}</code>.
                  </p>
                ))}
              </Overtaken>
            ) : (
              <Failed error={action.error} />
            )}
            <div className="row end">
              <span className="muted">{plural(changes.length, "unsaved change")}</span>
              <Button onPress={discard}>Discard</Button>
              <Button
                type="submit"
                variant="primary"
                isDisabled={!canSave}
                isPending={action.isPending}
              >
                Save
              </Button>
            </div>
          </div>
        )}
      </Card>
    </form>
  );
}
