import { LoaderCircle } from "lucide-react";
import { type ReactNode, type Ref, useState } from "react";
import { Button as AriaButton, type ButtonProps } from "react-aria-components";

export interface ButtonLook {
  variant?: "default" | "primary" | "quiet" | "danger";
  size?: "small";
}

interface Props extends ButtonLook, Omit<ButtonProps, "children" | "className" | "onFocusChange"> {
  icon?: ReactNode;
  children?: ReactNode;
  ref?: Ref<HTMLButtonElement>;
}

/** Deaf to presses but not disabled, so that it keeps the focus. */
const DEAF = {
  "aria-disabled": true,
  isDisabled: false,
  type: "button",
  onPress: undefined,
} as const;

/** Takes `onPress`, `isDisabled` and `isPending`, as React Aria's does. */
export function Button({ variant, size, icon, isPending, children, ...props }: Props): ReactNode {
  const [isFocused, setFocused] = useState(false);
  // React Aria's own `isPending` leaves an announcement that names the button after it is gone.
  const deaf = isPending || (props.isDisabled && isFocused) ? DEAF : {};
  return (
    <AriaButton
      {...props}
      {...deaf}
      onFocusChange={setFocused}
      className="button"
      data-unavailable={(props.isDisabled && !isPending) || undefined}
      data-variant={variant}
      data-size={size}
    >
      {isPending ? <LoaderCircle className="spin" /> : icon}
      {children}
    </AriaButton>
  );
}

export function IconButton({
  label,
  ...props
}: Omit<Props, "children"> & { label: string }): ReactNode {
  return (
    <span title={label} className="icon-button">
      <Button variant="quiet" aria-label={label} {...props} />
    </span>
  );
}
