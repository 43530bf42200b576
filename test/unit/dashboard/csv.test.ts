import Papa from "papaparse";
import { expect, test } from "vitest";

import { csvOf } from "../../../dashboard/ui/csv.ts";

const readBack = (cell: unknown) => Papa.parse<string[]>(csvOf([{ cell, last: 1 }])).data[1]![0];

test.each(["=1+1", "+1", "-shop/x", "@SUM(A1)", "\t=1", " =1", "=A1\n+2", "＝1"])(
  "a spreadsheet reads %j as text",
  (cell) => expect(readBack(cell)).toBe(`'${cell}`),
);

test.each(['a,"b"\r\nc', "überweisung", 0.0042])("%j comes back as it was", (cell) =>
  expect(readBack(cell)).toBe(String(cell)),
);
