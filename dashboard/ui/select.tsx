import { ChevronsUpDown } from "lucide-react";
import { type ReactNode, useId } from "react";

import { humanize } from "./format.ts";

export interface Option<Value> {
  value: Value;
  label: string;
}

/** Options labelled by their own values, as from a zod enum's `options`. */
export function optionsOf<Value extends string>(values: readonly Value[]): Option<Value>[] {
  return values.map((value) => ({ value, label: humanize(value) }));
}

interface Props<Value> {
  label: string;
  hideLabel?: boolean;
  /** An option's value may be undefined, for a filter's "All". */
  options: readonly Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
  isDisabled?: boolean;
  "aria-describedby"?: string;
}

/** The browser's own, which a phone shows as its picker and which costs the first page nothing. */
export function Select<Value extends string | number | undefined>(props: Props<Value>): ReactNode {
  const { label, hideLabel, options, value, onChange, isDisabled } = props;
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id} className={hideLabel ? "visually-hidden" : "label"}>
        {label}
      </label>
      <span className="select">
        <select
          id={id}
          className="input"
          value={value ?? ""}
          disabled={isDisabled}
          aria-describedby={props["aria-describedby"]}
          onChange={({ target }) => {
            const chosen = options[target.selectedIndex];
            if (chosen) onChange(chosen.value);
          }}
        >
          {options.map((option) => (
            <option key={option.value ?? ""} value={option.value ?? ""}>
              {option.label}
            </option>
          ))}
        </select>
        <ChevronsUpDown />
      </span>
    </div>
  );
}
