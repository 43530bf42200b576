import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, test } from "vitest";

import {
  formatFineUsd,
  formatPrice,
  formatRate,
  formatRelative,
  formatUsd,
  shortPath,
} from "../../../dashboard/ui/format.ts";
import { RenderedMarkdown } from "../../../dashboard/ui/rendered-markdown.tsx";
import { Title } from "../../../dashboard/ui/title.tsx";

const render = (text: string) => renderToStaticMarkup(createElement(RenderedMarkdown, null, text));

describe("Markdown", () => {
  test.each([
    ["<script>alert(1)</script>", "&lt;script&gt;alert(1)"],
    ["see <img src=x onerror=alert(1)>", "&lt;img src=x"],
    ["![chart](https://example.com/a.png)", "![chart](https://example.com/a.png)"],
    ["[run](javascript:alert(1))", "[run](javascript:alert(1))"],
    ["[run][x]\n\n[x]: JaVaScRiPt:alert(1)", "[run](JaVaScRiPt:alert(1))"],
    ["[out](/auth/login)", "[out](/auth/login)"],
  ])("shows %j as text", (text, shown) => {
    expect(render(text)).toContain(shown);
    expect(render(text)).not.toMatch(/<(?:script|img|a)\b/);
  });

  test("keeps links to the web", () => {
    expect(render("[docs](https://example.com)")).toContain('<a href="https://example.com"');
  });
});

test.each([
  ["`total` skips `tax`", "<code>total</code> skips <code>tax</code>"],
  ["``a`b`` is one span", "<code>a`b</code> is one span"],
  ["a lone ` and __init__", "a lone ` and __init__"],
  ["`<script>`", "<code>&lt;script&gt;</code>"],
])("the title %j marks up only its code spans", (title, shown) => {
  const html = renderToStaticMarkup(createElement(Title, null, title));
  expect(html.replaceAll(' class="in-title"', "")).toBe(shown);
});

test("amounts keep one precision, and the smallest do not read as free", () => {
  const amounts = [0, 0.00002, 0.0853, 1234.5];
  expect(amounts.map(formatUsd)).toEqual(["$0.00", "<$0.01", "$0.09", "$1,234.50"]);
  expect(amounts.map(formatFineUsd)).toEqual(["$0.0000", "<$0.0001", "$0.0853", "$1,234.5000"]);
  expect([0.3, 0.125].map(formatPrice)).toEqual(["$0.30", "$0.1250"]);
});

test("a missing rate shows its counts", () => {
  expect(formatRate(0, { part: 0, total: 9 })).toBe("0%");
  expect(formatRate(null, { part: 2, total: 3 })).toBe("2 of 3");
  expect(formatRate(null, { part: 0, total: 0 })).toBe("–");
});

test("times read in the largest whole unit, past or future", () => {
  const now = Date.parse("2026-03-10T12:00:00Z");
  const times = ["2026-03-10T11:59:30Z", "2026-03-08T11:00:00Z", "2026-03-10T12:15:00Z"];
  expect(times.map((time) => formatRelative(time, now))).toEqual(["just now", "2d ago", "in 15m"]);
});

test("a long path loses its leading folders, and never its file's name", () => {
  const name = `${"N".repeat(70)}.java`;
  expect(shortPath("src/cart.ts")).toBe("src/cart.ts");
  expect(shortPath(`${"packages/".repeat(9)}cart.ts`)).toBe(`…/${"packages/".repeat(5)}cart.ts`);
  expect(shortPath(`src/${name}`)).toBe(`…/${name}`);
  expect(shortPath(name)).toBe(name);
});
