import { lazyRouteComponent } from "@tanstack/react-router";
import { type ReactNode, Suspense } from "react";

// React's `lazy` would show the fallback once even after a preload.
const Rendered = lazyRouteComponent(() => import("./rendered-markdown.tsx"), "RenderedMarkdown");

export async function preloadMarkdown(): Promise<void> {
  await Rendered.preload?.();
}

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
