import { useState } from "react";

/** The value, or while it is undefined, the last one that was not. Its identity must be stable. */
export function useLatest<Value extends object>(value: Value | undefined): Value | undefined {
  const [latest, setLatest] = useState(value);
  if (value !== undefined && value !== latest) setLatest(value);
  return value ?? latest;
}
