import type { ReactNode } from "react";
import {
  FieldError,
  Input,
  Label,
  Text,
  TextArea,
  TextField as AriaTextField,
  type TextFieldProps,
} from "react-aria-components";

interface Props extends Omit<TextFieldProps, "children" | "className"> {
  label: string;
  hideLabel?: boolean;
  description?: ReactNode;
  error?: string;
  placeholder?: string;
  /** Makes it a text area of at least this many lines. */
  rows?: number;
  mono?: boolean;
}

/** `onChange` gets the text. */
export function TextField(props: Props): ReactNode {
  const { label, hideLabel, description, error, placeholder, rows, mono, ...rest } = props;
  const control = { placeholder, className: mono ? "input mono" : "input" };
  return (
    <AriaTextField
      autoComplete="off"
      isInvalid={error ? true : undefined}
      {...rest}
      className="field"
    >
      <Label className={hideLabel ? "visually-hidden" : "label"}>{label}</Label>
      {rows ? <TextArea {...control} rows={rows} /> : <Input {...control} />}
      {description && (
        <Text slot="description" className="muted small">
          {description}
        </Text>
      )}
      <FieldError className="field-error">{error}</FieldError>
    </AriaTextField>
  );
}
