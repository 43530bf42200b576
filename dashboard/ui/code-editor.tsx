import { markdown } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import CodeMirror, { EditorView } from "@uiw/react-codemirror";
import { type ReactNode, useMemo } from "react";

export interface CodeEditorProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
  isReadOnly?: boolean;
  autoFocus?: boolean;
}

const EXTENSIONS = [
  markdown(),
  EditorView.lineWrapping,
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.heading, tags.strong], fontWeight: "700" },
      { tag: tags.emphasis, fontStyle: "italic" },
      { tag: [tags.link, tags.url, tags.monospace], color: "var(--accent)" },
      { tag: [tags.processingInstruction, tags.quote, tags.comment], color: "var(--muted)" },
    ]),
  ),
];

const SETUP = {
  highlightActiveLineGutter: false,
  foldGutter: false,
  highlightActiveLine: false,
  highlightSelectionMatches: false,
  autocompletion: false,
  closeBrackets: false,
  drawSelection: false,
};

export function CodeEditor({ label, isReadOnly, onChange, ...props }: CodeEditorProps): ReactNode {
  const extensions = useMemo(
    () => [...EXTENSIONS, EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" })],
    [label],
  );
  return (
    <CodeMirror
      {...props}
      onChange={(value) => onChange(value)}
      readOnly={isReadOnly}
      theme="none"
      basicSetup={SETUP}
      extensions={extensions}
      // Tab must leave the editor, or the keyboard is trapped in it.
      indentWithTab={false}
    />
  );
}
