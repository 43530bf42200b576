import type { Page } from "@playwright/test";

import type { Pull } from "../../sandbox/scenario/pull.ts";
import { CART, NULL_CHECK, openCart, reviewedCart, ROUNDING } from "../support/cart.ts";
import { expect, test } from "./support/fixtures.ts";
import { expectAccessible, expectLoaded } from "./support/looks.ts";

const pathOf = ({ ref }: Pull) => `/pulls/${ref.repo}/${ref.number}`;
const card = (page: Page, label: string) => page.getByRole("article", { name: `${label}:` });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

const STEPS = [
  ["const cart = await loadCart(id);", "Missing carts crash checkout"],
  ["const tax = cart.net * 0.2;", "Tax rate is hard-coded"],
  ["const coupon = coupons[cart.code];", "Expired coupons still apply"],
  ['const note = "Thanks, " + cart.name;', "Greeting is never translated"],
  ["const stock = await reserve(cart.items);", "Reservation outlives failure"],
  ["const fee = shipping(cart.weight);", "Weight unit looks ambiguous"],
  ["await charge(cart.card, tax + fee);", "Retries charge twice"],
  ["mail.send(cart.email, note);", "Floating promise hides bounces"],
  ["console.log(stock, coupon);", "Debug output left behind"],
  ["return true;", "Callers cannot learn the order number"],
] as const;
const CHECKOUT = `export async function checkout(id) {\n${STEPS.map(([code]) => `  ${code}\n`).join("")}}\n`;
const TEN = STEPS.map(([, title], index) => ({
  path: "checkout.ts",
  line: index + 2,
  severity: index < 2 ? "high" : "medium",
  title,
  body: `${title}.`,
  suggestion: index === 1 ? "  const tax = cart.net * rateFor(cart.country);" : null,
}));

/** Collects every place that the last card has had, which any change above it would move. */
const WATCH_CARDS = `window.places = new Set();
  new MutationObserver(() => {
    const box = document.getElementById("F10")?.getBoundingClientRect();
    if (box) places.add(Math.round(box.bottom + scrollY));
  }).observe(document, { subtree: true, childList: true });`;

async function expectCardsStayedPut(page: Page): Promise<void> {
  await expect(button(page, "Whole diff")).toHaveCount(TEN.length);
  await expectLoaded(page);
  expect(await page.evaluate("[...places]"), "places of the last card").toHaveLength(1);
}

test("a person ticks, edits and posts ten findings by keyboard, through a reload and a 409 @core", async ({
  page,
  sandbox,
  signIn,
  allowStatus,
}) => {
  await sandbox.settings({ repository_defaults: { mode: "staged", reviewPushes: false } });
  const files = { "checkout.ts": CHECKOUT };
  const { pull } = await reviewedCart(sandbox, TEN, { files, title: "Add checkout" });
  const modelCalls = sandbox.model.log.length;
  await signIn();
  await page.goto(pathOf(pull));
  await expect(card(page, "F1").locator(".diff-code-selected .keyword").first()).toHaveText(
    "const",
  );

  await press(page, "?");
  await expect(page.getByRole("dialog")).toContainText("Next finding");
  await press(page, "Escape", "p");
  await expect(button(page, "Post to GitHub")).toBeDisabled();
  await press(page, "Escape", "j", "x", "j", "e");
  await page.keyboard.type(" Ask per country.");
  await page.reload();
  await expect(card(page, "F2")).toContainText("Tax rate is hard-coded. Ask per country.");
  await press(page, "j", "j");
  for (let left = 8; left > 0; left -= 1) await press(page, "j", "x");
  await press(page, "k", "x");
  await expect(page.getByText("9 of 10 ticked, 1 edited")).toBeVisible();
  await expectAccessible(page, "pull");

  allowStatus(409);
  await press(page, "p");
  await pull.push({ files: { "checkout.ts": CHECKOUT.replace("return true", "return cart.id") } });
  await sandbox.settle();
  await press(page, "Enter");
  await expect(page.getByRole("alert")).toContainText("the code under F10 has changed");
  await expect(button(page, "Untick outdated F10")).toBeVisible();
  await press(page, "Shift+Tab", "Enter");
  await expect(button(page, "Post to GitHub")).toBeFocused();
  await press(page, "Enter");
  await expect(page.getByText("Posted 8 findings.")).toBeVisible();

  expect(pull.inlineComments()).toHaveLength(8);
  expect(pull.inlineComments()[1]?.body).toContain("Ask per country.");
  await expect(card(page, "F9")).toContainText("Dismissed");
  await expect(card(page, "F10")).toContainText("Hidden as outdated");
  await expect(page.getByText("Your edit was not posted")).toBeHidden();
  expect(sandbox.model.log).toHaveLength(modelCalls);
});

test("a person teaches from a finding, after the warning about a private repository", async ({
  page,
  sandbox,
  signIn,
}) => {
  sandbox.model.script({ findings: [NULL_CHECK, ROUNDING] });
  const repo = await sandbox.repo({ private: true });
  const pull = await repo.openPull({ files: { "cart.ts": CART } });
  await sandbox.settle();
  await signIn();
  await page.goto(`${pathOf(pull)}#F2`);
  await expect(card(page, "F2")).toBeFocused();

  await press(page, "t");
  const dialog = page.getByRole("dialog");
  const rule = dialog.getByRole("textbox", { name: "Rule" });
  await expect(dialog.getByRole("button", { pressed: true })).toHaveCount(0);
  await button(page, "Always check it").click();
  await expect(rule).not.toHaveValue("");
  await expect(dialog).toContainText("Goes to Team default");
  const modelCalls = sandbox.model.log.length;
  await button(page, "Redraft").click();
  await expect.poll(() => sandbox.model.log.length).toBe(modelCalls + 1);
  await rule.fill("Check that invoice amounts are whole cents.");
  await expect(dialog).toContainText("Backtest");
  await expect(button(page, "Add rule")).toBeDisabled();
  await dialog.getByLabel("Every repository may see this rule").check();
  await expectAccessible(page, "pull-teach");
  await button(page, "Add rule").click();

  await expect(card(page, "F2")).toContainText("Already a rule");
  await expect(card(page, "F2")).toContainText("Check that invoice amounts are whole cents.");
  await expect(card(page, "F1")).not.toContainText("Already a rule");

  // Every journey shares the team default.
  const owner = sandbox.as("owner");
  const { revision } = (await owner.get("/skills", { target: "team" })).body;
  await owner.post("/skills/restore-built-in", {
    target: "team",
    revision,
    confirm: "restore built-in",
  });
});

test("markup in a title or a finding shows as text, and a hidden finding is brought back", async ({
  page,
  sandbox,
  signIn,
  allowStatus,
}) => {
  const markup =
    "<script>alert(1)</script> ![x](https://example.com/x.png) [y](javascript:alert(1))";
  const findings = [{ ...NULL_CHECK, title: markup, body: `Guests: ${markup}` }, ROUNDING];
  sandbox.model.script({ findings, verdicts: [{ title: ROUNDING.title!, verdict: "untrue" }] });
  const repo = await sandbox.repo();
  const pull = await repo.openPull({ files: { "cart.ts": CART }, title: markup });
  await sandbox.settle();
  await signIn();
  await page.goto(pathOf(pull));
  await expect(card(page, "F2")).toContainText("Hidden by the judge");
  await expectAccessible(page, "pull-hidden");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await expect(card(page, "F1").getByRole("heading")).toContainText(markup);
  await expect(card(page, "F1")).toContainText(`Guests: ${markup}`);
  await expect(page.locator("main :is(script, img, a[href^=javascript])")).toHaveCount(0);

  await button(page, "Unhide").click();
  await expect(card(page, "F2").getByLabel("Post F2")).toBeVisible();
  await card(page, "F2").getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Text of F2").fill("Round before invoicing.");
  await press(page, "Escape", "p");

  // Someone else posts first.
  allowStatus(409);
  const { body } = await sandbox.as("writer2").get("/findings", pull.ref);
  const { id, runId } = body.findings[1];
  await sandbox.as("writer2").post("/runs/post", { runId, findings: [{ id }] });
  await press(page, "Enter");
  await expect(page.getByRole("alert")).toContainText("posted already");
  await press(page, "Escape");
  await expect(card(page, "F2")).toContainText("Your edit was not posted");
  await expect(card(page, "F2")).toContainText("Round before invoicing.");
});

test("a refused review is retried, confirmed by a second opinion, rated and overridden", async ({
  page,
  sandbox,
  signIn,
}) => {
  await sandbox.settings({ budget: { daily_usd: 0 } });
  const { pull } = await openCart(sandbox, [NULL_CHECK, ROUNDING]);
  await sandbox.settle();
  await signIn();
  await page.goto(pathOf(pull));
  await expect(page.getByRole("alert")).toContainText("The review was refused.");
  await expect(page.getByText("No findings")).toBeHidden();
  await expectAccessible(page, "pull-refused");

  await sandbox.settings({ budget: { daily_usd: 100 } });
  await button(page, "Retry").click();
  await expect(card(page, "F1")).toContainText("Open");
  await press(page, "r");
  await page.getByLabel("Effort").selectOption("Standard");
  await button(page, "Start").click();
  await expect(card(page, "F1")).toContainText("✓ 2 independent");
  await expect(page.getByText("100% confirmed")).toBeVisible();

  await button(page, "What the model was told").click();
  await expect(page.getByRole("dialog")).toContainText("characters");
  await press(page, "Escape");
  await card(page, "F2").getByRole("button", { name: "Rate down" }).click();
  await page.getByLabel("Reason").selectOption("False positive");
  await page.getByLabel("Note").fill("Prices are integers.");
  await press(page, "Enter");
  await expect(card(page, "F2")).toContainText("owner rated it down: false positive");

  await button(page, "Override").click();
  await page.getByLabel("Reason").fill("Guests cannot reach this page.");
  await press(page, "Enter");
  await expect(page.getByRole("region", { name: "Gate" })).toContainText("Overridden");
});

test("only a complete review says that it found nothing", async ({ page, sandbox, signIn }) => {
  const { pull } = await reviewedCart(sandbox, []);
  await signIn();
  await page.goto(pathOf(pull));
  await expect(page.getByText("No findings")).toBeVisible();
  await expectAccessible(page, "pull-empty");

  await pull.push({ files: { "map.json": `"${"x".repeat(130)}",\n`.repeat(4000) } });
  await sandbox.settle();
  await page.reload();
  await expect(page.getByText("The review is partial.")).toBeVisible();
  await expect(page.getByText("Too large to read: map.json")).toBeVisible();
  await expect(page.getByText("No findings")).toBeHidden();
});

test("cards stay put while their diffs load, and posting warns of an unticked blocking finding", async ({
  page,
  sandbox,
  signIn,
}) => {
  await sandbox.settings({ repository_defaults: { mode: "staged" } });
  const { pull } = await reviewedCart(sandbox, TEN, { files: { "checkout.ts": CHECKOUT } });
  await signIn();
  await page.addInitScript(WATCH_CARDS);
  await page.goto(pathOf(pull));
  await expectCardsStayedPut(page);

  // A diff that comes only after the page has stopped waiting for it.
  await page.route(/\/api\/.*diff/, async (route) => {
    await card(page, "F1").waitFor();
    await route.continue();
  });
  await page.reload();
  await expectCardsStayedPut(page);

  await press(page, "j", "x", "p");
  await expect(page.getByRole("dialog")).toContainText("blocking finding: F2.");
  await press(page, "Escape");
  await page.getByLabel("Post F2").check();
  await press(page, "p");
  await expect(page.getByRole("dialog")).not.toContainText("You are dropping");

  await press(page, "Escape");
  await button(page, "Keyboard shortcuts").click();
  await expect(page.getByRole("dialog")).toContainText("Next finding");
});
