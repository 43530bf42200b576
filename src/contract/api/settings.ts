import { z } from "zod";

import { endpoint, NoInput } from "../endpoint.ts";
import { Settings, SettingsChanges } from "../settings.ts";
import { Account } from "../vocabulary.ts";

export const SettingsRead = z
  .record(z.string().max(200), z.unknown())
  .optional()
  .describe(
    "The value that was read, or null for none, by the setting's full name. Any but the current one gets 409",
  );

export const getSettings = endpoint({
  method: "GET",
  path: "/settings",
  summary: "Read the install's settings",
  input: NoInput,
  output: Settings,
});

export const updateSettings = endpoint({
  method: "POST",
  path: "/settings",
  summary: "Change some of the install's settings; null puts one back to its default",
  input: SettingsChanges.extend({ editedFrom: SettingsRead }),
  output: Settings,
});

export const findAccount = endpoint({
  method: "GET",
  path: "/settings/account",
  summary: "Ask GitHub for the id of a login, or the login of an id, for the access lists",
  input: z.strictObject({
    name: z
      .string()
      .trim()
      .regex(/^[\w-]{1,100}(?:\[bot\])?$/, "must be a GitHub login or a numeric id")
      .describe("Digits alone are read as an id"),
  }),
  output: z.object({ account: Account.nullable() }),
});
