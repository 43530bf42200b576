import Papa from "papaparse";

/** What a spreadsheet would run. The library's own pattern misses a cell of several lines. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

/** Text that would be a formula gets a leading apostrophe. Excel needs the byte-order mark for UTF-8. */
export function csvOf(records: object[]): string {
  return `\uFEFF${Papa.unparse(records, { escapeFormulae: FORMULA })}\r\n`;
}
