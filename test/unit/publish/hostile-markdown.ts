import * as fc from "fast-check";

import { SECRET } from "./live-content.ts";

// prettier-ignore
const PIECES = [
  "\n", "\n", "\n\n", "\r\n", "\r", " ", " ", "    ", "\t", "word", "é😀", "\ud83d", "\u2028", "\0",
  "`", "``", "```", "~~~", "```suggestion\n", "*", "**", "_", "~~", "\\", "|", "\n|-|-|\n", "a|b",
  "> ", "- ", "1. ", "# ", "---", "===", "- [ ] ", "[", "]", "(", ")", "](", "!", "<", ">", ":", ".",
  "@", "@octocat", "@acme/team", "&#64;", "&commat;", "&#10;", "&#96;", "&lt;", "#", "12", "#12",
  "GH-12", "acme/shop#12", "me@evil.example", "www.evil.example", "https://evil.example/x",
  "//evil.example", "https://github.example/acme/shop", "https://github.example@evil.example/",
  "https://github.example/acme/shop/issues/1", "[a](https://github.example/a)", "javascript:x",
  "![a](https://evil.example/a.png)", "[a]: https://evil.example", "[a]", "[^1]", "[^1]: ",
  "<img src=x>", "<script>", "<details>", "</sub>", "<!--", "-->", "<!-- winnow:review:r1 -->",
  "/", "merge", "/merge", "/feedback F1 down", SECRET, SECRET.slice(0, 9), SECRET.slice(9),
];

export const hostileMarkdown = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 24, size: "max" })
  .map((pieces) => pieces.join(""));
