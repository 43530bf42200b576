import type { ReactNode, Ref } from "react";

interface Props {
  isSelected: boolean;
  onChange: (isSelected: boolean) => void;
  isDisabled?: boolean;
  /** The visible label. Without one, give `aria-label`. */
  children?: ReactNode;
  "aria-label"?: string;
  "aria-describedby"?: string;
  ref?: Ref<HTMLInputElement>;
}

function Toggle(props: Props & { role?: "switch" }): ReactNode {
  const { isSelected, onChange, isDisabled, children, ...input } = props;
  return (
    <label className="toggle">
      <input
        {...input}
        type="checkbox"
        checked={isSelected}
        disabled={isDisabled}
        onChange={({ target }) => onChange(target.checked)}
      />
      {children}
    </label>
  );
}

export function Checkbox(props: Props): ReactNode {
  return <Toggle {...props} />;
}

export function Switch(props: Props): ReactNode {
  return <Toggle {...props} role="switch" />;
}
