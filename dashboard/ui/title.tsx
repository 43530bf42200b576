import type { ReactNode } from "react";

const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/;

/** The title of a pull request or a finding. As on GitHub, only its code spans are markup. */
export function Title({ children }: { children: string }): ReactNode {
  // Splitting yields text, then a span's backticks, then its code, in turn.
  return children.split(CODE_SPAN).map((part, index) => {
    if (index % 3 === 0) return part;
    return (
      index % 3 === 2 && (
        <code key={index} className="in-title">
          {part}
        </code>
      )
    );
  });
}
