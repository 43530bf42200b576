import { join } from "node:path";

import { expect, type Page } from "@playwright/test";
import axe, { type Result, type RunOptions } from "axe-core";

const SCHEMES = ["dark", "light"] as const;

export async function expectLoaded(page: Page) {
  await expect(page.locator("h1:visible")).toBeVisible();
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
}

/** Saves the page at 1440 and 390 pixels, light and dark, as `<name>-<width>-<scheme>.png`. */
export async function saveScreenshots(page: Page, folder: string, name: string) {
  for (const width of [390, 1440]) {
    await page.setViewportSize({ width, height: 900 });
    for (const colorScheme of SCHEMES) {
      await page.emulateMedia({ colorScheme });
      const path = join(folder, `${name}-${width}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage: true });
    }
  }
}

/** Loading axe costs as much as running it, so each document gets it once. */
async function violationsOf(page: Page, options: RunOptions): Promise<Result[]> {
  if (await page.evaluate("!window.axe")) await page.evaluate(axe.source);
  const all: RunOptions = { ...options, resultTypes: ["violations"] };
  return page.evaluate(`axe.run(${JSON.stringify(all)}).then(({ violations }) => violations)`);
}

/**
 * Fails on a serious or critical axe violation, light or dark, and on a page wider than a phone.
 * With `SCREENSHOTS` set to a folder, it also saves the page there under `name`.
 */
export async function expectAccessible(page: Page, name: string) {
  await expectLoaded(page);
  if (process.env.SCREENSHOTS) await saveScreenshots(page, process.env.SCREENSHOTS, name);
  for (const colorScheme of SCHEMES) {
    await page.emulateMedia({ colorScheme });
    // Only colours differ in the dark.
    const options = colorScheme === "dark" ? { runOnly: ["color-contrast"] } : {};
    const serious = (await violationsOf(page, options))
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
    expect(serious, `axe on ${name}, ${colorScheme}`).toEqual([]);
  }

  const viewport = page.viewportSize()!;
  await page.setViewportSize({ width: 390, height: 900 });
  await expect
    .poll(
      () => page.evaluate("document.documentElement.scrollWidth"),
      `width of ${name} on a phone`,
    )
    .toBeLessThanOrEqual(390);
  await page.setViewportSize(viewport);
}
