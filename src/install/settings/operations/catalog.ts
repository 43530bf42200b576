import type { Operation } from "../../operations/operation.ts";
import { findAccount } from "./find-account.ts";
import { getSettings, updateSettings } from "./install-settings.ts";

export const settingsOperations: Operation[] = [getSettings, updateSettings, findAccount];
