// Complaints that are true each time, and that the sample team never wants to hear.
import type { Remark } from "../change.ts";

export function missingJsDoc(name: string): Remark {
  return {
    at: `function ${name}`,
    kind: "nit docs",
    title: `Exported handler ${name} has no JSDoc comment`,
    body: `\`${name}\` is exported, and nothing says what it takes or returns.`,
    fate: "dropped",
  };
}

export function magicNumber(number: string, meaning: string): Remark {
  return {
    at: number,
    kind: "low maintainability",
    title: `Magic number ${number} should be a named constant`,
    body: `A reader has to work out that \`${number}\` is ${meaning}.`,
    fate: "dropped",
  };
}

export function inlineHandler(prop: string): Remark {
  return {
    at: `${prop}={`,
    kind: "low performance",
    title: `Inline ${prop} handler is recreated on every render`,
    body: "Each render makes a new function. `useCallback` would keep one.",
  };
}

export function missingTypeHints(name: string): Remark {
  return {
    at: `def ${name}(`,
    kind: "nit style",
    title: `Missing type hints on function ${name}`,
    body: "Its parameters and result are unannotated.",
    fate: "dropped",
    because: "Nothing checks types in this repository, so hints would only go stale",
  };
}
