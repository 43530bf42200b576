import { endpoint, NoInput } from "../endpoint.ts";
import { Settings, SettingsChanges } from "../settings.ts";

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
  input: SettingsChanges,
  output: Settings,
});
