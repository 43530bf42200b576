/** Lines are counted from 1, and `to` is included. */
export interface LineRange {
  from: number;
  to: number;
}

export interface Definition extends LineRange {
  /** Null for a function without a name, such as a callback. */
  name: string | null;
  isFunction: boolean;
}

/** What one file defines and calls. A definition comes before those inside it. */
export interface Outline {
  definitions: Definition[];
  calls: { name: string; line: number }[];
}

export function lengthOf({ from, to }: LineRange): number {
  return to - from + 1;
}

/** The definitions that hold a line, the outermost first. */
export function definitionsAround({ definitions }: Outline, line: number): Definition[] {
  return definitions.filter(({ from, to }) => from <= line && line <= to);
}
