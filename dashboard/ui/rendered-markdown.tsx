import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

import { keepCodeLiteral } from "../../src/contract/code-in-prose.ts";

function remarkLiteralCode(): (tree: { type: string }, file: { toString(): string }) => void {
  return (tree, file) => keepCodeLiteral(tree, file.toString());
}

const SAFE_LINK = /^(?:https?:\/\/|mailto:)/i;

/** The text's headings must not outrank the page's own. */
function Heading({ children }: { children?: ReactNode }): ReactNode {
  return <p className="markdown-heading">{children}</p>;
}

const COMPONENTS: Components = {
  a: ({ href = "", children }) =>
    SAFE_LINK.test(href) ? (
      <a href={href} target="_blank" rel="noreferrer nofollow">
        {children}
      </a>
    ) : (
      <>
        [{children}]({href})
      </>
    ),
  // Loading an image would tell its host who is reading.
  img: ({ alt = "", src = "" }) => `![${alt}](${src})`,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  h1: Heading,
  h2: Heading,
  h3: Heading,
  h4: Heading,
  h5: Heading,
  h6: Heading,
};

/** Raw HTML, images and links that are not to the web show as text. */
export function RenderedMarkdown({ children }: { children: string }): ReactNode {
  return (
    <div className="markdown">
      {/* URLs pass unchanged, so that the components above can show those they refuse. */}
      <ReactMarkdown
        remarkPlugins={[remarkGfm, remarkLiteralCode]}
        components={COMPONENTS}
        urlTransform={(url) => url}
      >
        {children}
      </ReactMarkdown>
    </div>
  );
}
