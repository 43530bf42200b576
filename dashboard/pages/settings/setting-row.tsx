import { type ReactNode, useId } from "react";

import { TextField } from "../../ui/field.tsx";
import { Select } from "../../ui/select.tsx";
import { Switch } from "../../ui/toggles.tsx";
import type { Entry, Field } from "./field-values.ts";

import styles from "./settings.module.css";

interface ControlProps {
  field: Field;
  entry: Entry;
  error: string | undefined;
  isDisabled: boolean;
  onChange: (entry: Entry) => void;
}

function Control(props: ControlProps & { "aria-describedby": string }): ReactNode {
  const { field, entry, error, ...shared } = props;
  const { label, control } = field;
  if (control.kind === "switch")
    return <Switch {...shared} aria-label={label} isSelected={entry === true} />;
  const text = { ...shared, label, hideLabel: true, value: String(entry ?? "") };
  if (control.kind === "choice") return <Select {...text} options={control.options} />;
  if (control.kind === "number") return <TextField {...text} error={error} inputMode="decimal" />;
  if (control.kind === "text") return <TextField {...text} error={error} />;
  return <TextField {...text} error={error} rows={2} />;
}

interface Props extends ControlProps {
  /** As the API and Winnow's notices spell it. */
  name: string;
  note?: ReactNode;
}

export function SettingRow({ name, note, ...control }: Props): ReactNode {
  const helpId = useId();
  const {
    label,
    help,
    control: { kind },
  } = control.field;
  return (
    <div className={styles.setting} data-kind={kind}>
      <div>
        <div className="row">
          <span className="label">{label}</span>
          <span className={styles.name}>{name}</span>
          {note}
        </div>
        <p id={helpId} className="muted">
          {help}
        </p>
      </div>
      <Control {...control} aria-describedby={helpId} />
    </div>
  );
}
