import * as fc from "fast-check";
import { describe, expect, test } from "vitest";

import { MARKDOWN, parseOrRefuse, PARSERS } from "../support/parsers.ts";

describe.each(PARSERS)("the $name", (parser) => {
  test("answers or refuses any jumble of its own syntax, and answers CRLF as it does LF", async () => {
    const piece = fc.constantFrom(...MARKDOWN, ...parser.words);
    const jumble = fc.array(piece, { maxLength: 60, size: "max" });
    const property = fc.property(fc.constantFrom(...parser.leads), jumble, (lead, pieces) => {
      const text = lead + pieces.join("").replaceAll("\r", "");
      const saved = text.replaceAll("\n", "\r\n");
      expect(parseOrRefuse(parser, saved)).toEqual(parseOrRefuse(parser, text));
    });
    await fc.assert(property, { seed: 9, numRuns: 300 });
  });

  test.each(["> ", "- ", "[", "*a ", "{"])("survives %j nested to its limit", (unit) => {
    const text = `${parser.leads.at(-1)}${unit.repeat((parser.limit - 100) / unit.length)}x`;
    expect(() => parseOrRefuse(parser, text)).not.toThrow();
  });
});
