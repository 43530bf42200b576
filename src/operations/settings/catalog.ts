import type { Operation } from "../operation.ts";
import { getSettings, updateSettings } from "./install-settings.ts";

export const settingsOperations: Operation[] = [getSettings, updateSettings];
