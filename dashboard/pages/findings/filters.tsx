import { type ReactNode, useRef, useState } from "react";

import { Category, FindingStatus, SEVERITIES } from "../../../src/contract/vocabulary.ts";
import { statusLabel } from "../../ui/badge.tsx";
import { TextField } from "../../ui/field.tsx";
import { RepoPicker } from "../../ui/repo-picker.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { type Option, optionsOf, Select } from "../../ui/select.tsx";
import { useShortcuts } from "../../ui/shortcuts.ts";
import type { FindingsSearch } from "./route.ts";

const STATUSES: Option<FindingsSearch["status"]>[] = [
  { value: "standing", label: "Open or staged" },
  { value: "any", label: "Any status" },
  ...FindingStatus.options.map((value) => ({ value, label: statusLabel(value) })),
];
const SEVERITY_OPTIONS = [{ value: undefined, label: "Any severity" }, ...optionsOf(SEVERITIES)];
const CATEGORIES = [{ value: undefined, label: "Any category" }, ...optionsOf(Category.options)];

/** Applied on Enter, or once it is cleared: a search can read the whole backlog. */
function SearchField({ applied = "" }: { applied: string | undefined }): ReactNode {
  const setSearch = useSetSearch<FindingsSearch>();
  const [draft, setDraft] = useState({ over: applied, text: applied });
  if (draft.over !== applied) setDraft({ over: applied, text: applied });
  const form = useRef<HTMLFormElement>(null);
  useShortcuts({ "/": () => form.current?.querySelector("input")?.focus() });
  return (
    <form
      ref={form}
      role="search"
      className="grow"
      onSubmit={(event) => {
        event.preventDefault();
        setSearch({ search: draft.text.trim() || undefined });
      }}
    >
      <TextField
        label="Search"
        hideLabel
        type="search"
        placeholder="Words, F3, cart.ts:25 or shop#4 ↵"
        maxLength={200}
        value={draft.text}
        onChange={(text) => {
          setDraft({ over: applied, text });
          if (text === "" && applied !== "") setSearch({ search: undefined });
        }}
      />
    </form>
  );
}

export function Filters({
  status = "standing",
  severity,
  category,
  search,
}: FindingsSearch): ReactNode {
  const setSearch = useSetSearch<FindingsSearch>();
  return (
    <div className="row">
      <SearchField applied={search} />
      <RepoPicker />
      <Select
        label="Status"
        hideLabel
        options={STATUSES}
        value={status}
        onChange={(status) => setSearch({ status })}
      />
      <Select
        label="Severity"
        hideLabel
        options={SEVERITY_OPTIONS}
        value={severity}
        onChange={(severity) => setSearch({ severity })}
      />
      <Select
        label="Category"
        hideLabel
        options={CATEGORIES}
        value={category}
        onChange={(category) => setSearch({ category })}
      />
    </div>
  );
}
