import { Command } from "commander";
import { expect, test } from "vitest";
import { z } from "zod";

import { addCommand, addSchema, breaksBetween, emptySurface } from "./surface.ts";

function breaksOf(io: "input" | "output", ...schemas: [z.ZodType, z.ZodType]) {
  const surfaces = [emptySurface(), emptySurface()] as const;
  schemas.forEach((each, i) => addSchema(surfaces[i]!, io, z.toJSONSchema(each, { io }), io));
  return breaksBetween(...surfaces);
}

const Released = z.object({ id: z.string(), mode: z.enum(["on", "off"]).optional() });

test("an optional request field, a new value and a new response field break nobody", () => {
  const note = z.object({ text: z.string() }).optional();
  const wider = Released.extend({ note, mode: z.enum(["on", "off", "auto"]).optional() });
  expect(breaksOf("input", Released, wider)).toEqual([]);
  expect(breaksOf("output", Released, wider.extend({ count: z.int() }))).toEqual([]);
});

test("a request may not lose a value or gain a required field", () => {
  const narrower = Released.extend({ mode: z.enum(["on"]).optional(), seen: z.string() });
  expect(breaksOf("input", Released, narrower)).toEqual([
    'gone: input.mode takes "off"',
    "new: input.seen is required",
  ]);
});

test("a response may not lose a field, leave one out or turn it null", () => {
  expect(breaksOf("output", Released, z.object({ id: z.string().nullish() }))).toEqual([
    "gone: output.mode",
    "gone: output.id is always given",
    "new: output.id may be null",
  ]);
});

test("a command may not lose a flag or demand an argument", () => {
  const [released, present] = [emptySurface(), emptySurface()];
  addCommand(released, "x", new Command().argument("[folder]").option("--json"));
  addCommand(present, "x", new Command().argument("<folder>"));
  expect(breaksBetween(released, present)).toEqual([
    "gone: x --json",
    "new: x argument 1 is required",
  ]);
});
