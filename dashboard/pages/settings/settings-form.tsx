import { useBlocker } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import type { z } from "zod";

import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { plural } from "../../ui/format.ts";
import { Card } from "../../ui/page.tsx";
import { Failed } from "../../ui/states.tsx";
import { type Entry, entryOf, type Field, plainMessages, valueOf } from "./field-values.ts";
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
  onSave: (changes: Changes, onSaved: () => void) => void;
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
  const [edits, setEdits] = useState<Record<string, Entry>>({});
  const changes = Object.entries(fields).flatMap(([key, { control }]) => {
    const entry = edits[key];
    if (entry === undefined || entry === entryOf(saved[key])) return [];
    return [[key, valueOf(control, entry)] as const];
  });
  const parsed = schema.safeParse(Object.fromEntries(changes), { error: plainMessages });

  function edit(key: string, entry: Entry): void {
    setEdits({ ...edits, [key]: entry });
  }
  function discard(): void {
    setEdits({});
    action.reset();
  }
  function entryFor(key: string): Entry {
    return edits[key] === null
      ? entryOf(overrides?.defaults[key])
      : (edits[key] ?? entryOf(saved[key]));
  }
  function resetButton(key: string, label: string): ReactNode {
    if (!overrides?.keys.includes(key) || edits[key] === null) return null;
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
        if (parsed.success && changes.length > 0 && !action.isPending)
          onSave(parsed.data, () => setEdits({}));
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
            <Failed error={action.error} />
            <div className="row end">
              <span className="muted">{plural(changes.length, "unsaved change")}</span>
              <Button onPress={discard}>Discard</Button>
              <Button
                type="submit"
                variant="primary"
                isDisabled={!parsed.success}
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
