import open from "open";

import { tell } from "../terminal.ts";

/** The address is always printed, because a machine may have no browser to open. */
export async function showPage(purpose: string, url: string, mayOpen: boolean): Promise<void> {
  tell(`${purpose}: ${url}`);
  if (mayOpen) await open(url).catch(() => tell("No browser could be opened. Follow that link."));
}
