import type { ReactNode } from "react";

export function Wordmark(): ReactNode {
  return (
    <span className="wordmark">
      <img src="/favicon.svg" alt="" width={22} height={22} />
      Winnow
    </span>
  );
}
