import { lazy, type ReactNode, Suspense, useState } from "react";

import type { CodeEditorProps } from "./code-editor.tsx";
import { Markdown } from "./markdown.tsx";
import { Segmented } from "./segmented.tsx";
import { optionsOf } from "./select.tsx";
import { Loading } from "./states.tsx";

const CodeEditor = lazy(async () => ({ default: (await import("./code-editor.tsx")).CodeEditor }));

const VIEWS = optionsOf(["write", "preview"]);

interface Props extends CodeEditorProps {
  /** Shown at the end of the editor's top bar. */
  toolbar?: ReactNode;
}

export function MarkdownEditor({ toolbar, ...editor }: Props): ReactNode {
  const [view, setView] = useState<"write" | "preview">("write");
  return (
    <div className="editor">
      <div className="editor-bar row spread">
        <Segmented label="Editor view" options={VIEWS} value={view} onChange={setView} />
        {toolbar && <div className="row">{toolbar}</div>}
      </div>
      {/* Hidden and not removed, which keeps the cursor and the undo history. */}
      <div hidden={view !== "write"}>
        <Suspense fallback={<Loading />}>
          <CodeEditor {...editor} />
        </Suspense>
      </div>
      {view === "preview" && (
        <div className="editor-preview">
          <Markdown>{editor.value.trim() || "Nothing to preview."}</Markdown>
        </div>
      )}
    </div>
  );
}
