import type { ReactNode } from "react";

import { type Rating, REASONS } from "../../src/contract/verdict.ts";
import { humanize } from "./format.ts";
import { Select } from "./select.tsx";

interface Props {
  rating: Rating;
  /** Shown while no reason is chosen. */
  placeholder: string;
  value: string | undefined;
  onChange: (reason: string | undefined) => void;
}

export function ReasonSelect({ rating, placeholder, value, onChange }: Props): ReactNode {
  const reasons = REASONS[rating].map((reason) => ({
    value: reason,
    label: humanize(reason.replaceAll("-", " ")),
  }));
  return (
    <Select<string | undefined>
      label="Reason"
      options={[{ value: undefined, label: placeholder }, ...reasons]}
      value={value}
      onChange={onChange}
    />
  );
}
