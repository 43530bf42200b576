import { lazy, type ReactNode, Suspense } from "react";

const Rendered = lazy(async () => ({
  default: (await import("./rendered-markdown.tsx")).RenderedMarkdown,
}));

/** Text from a person or a model. The parser is large, so the text shows plain until it has loaded. */
export function Markdown({ children }: { children: string }): ReactNode {
  const plain = (
    <div className="markdown" aria-busy>
      {children}
    </div>
  );
  return (
    <Suspense fallback={plain}>
      <Rendered>{children}</Rendered>
    </Suspense>
  );
}
