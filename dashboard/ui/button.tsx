import { LoaderCircle } from "lucide-react";
import { type MouseEvent, type ReactNode, type Ref, useRef, useState } from "react";
import { Button as AriaButton, type ButtonProps, type PressEvent } from "react-aria-components";

export interface ButtonLook {
  variant?: "default" | "primary" | "quiet" | "danger";
  size?: "small";
}

interface Props extends ButtonLook, Omit<ButtonProps, "children" | "className" | "onFocusChange"> {
  icon?: ReactNode;
  /** Pressing it quickly twice means it twice, as in turning pages. */
  repeats?: boolean;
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
export function Button({
  variant,
  size,
  icon,
  repeats,
  isPending,
  children,
  onPress,
  ...props
}: Props): ReactNode {
  const [isFocused, setFocused] = useState(false);
  // By a double click's second click, the next row or dialog can have put its button in this place.
  const isSecondClick = useRef(false);
  function noteClick(event: MouseEvent): void {
    isSecondClick.current = !repeats && event.detail > 1;
    if (isSecondClick.current) event.preventDefault();
  }
  function press(event: PressEvent): void {
    if (event.pointerType !== "mouse" || !isSecondClick.current) onPress?.(event);
  }
  // React Aria's own `isPending` leaves an announcement that names the button after it is gone.
  const deaf = isPending || (props.isDisabled && isFocused) ? DEAF : {};
  return (
    <AriaButton
      {...props}
      onClickCapture={noteClick}
      onPress={press}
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
