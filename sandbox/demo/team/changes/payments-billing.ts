import type { Change } from "../change.ts";
import { PAYMENTS } from "../repositories.ts";
import { magicNumber } from "./complaints.ts";

export const proration: Change = {
  repo: PAYMENTS,
  author: "writer2",
  title: "Prorate plan changes",
  body: "An upgrade in the middle of a period is charged for the days that are left.",
  files: [
    {
      path: "src/billing/proration.ts",
      text: `export function prorate(from: Plan, to: Plan, period: Period, today: Date): number {
  const daysLeft = Math.ceil((period.end.getTime() - today.getTime()) / 86_400_000);
  const share = daysLeft / 30;
  const difference = to.priceCents - from.priceCents;
  return difference * share;
}
`,
      remarks: [
        {
          at: "return difference * share",
          kind: "high correctness",
          title: "The prorated amount is not whole cents",
          body: "1,000 cents for 10 of 30 days gives 333.33…, and amounts are integer cents.",
          fix: "return Math.round(difference * share)",
          fate: "fixed",
        },
        {
          at: "daysLeft / 30",
          kind: "medium correctness",
          title: "Every period is taken to be 30 days",
          body: "On the first day of a 31-day month, the share is over 100%.",
          fix: "daysLeft / period.days",
          fate: "fixed",
        },
        {
          at: "to.priceCents - from.priceCents",
          kind: "medium testing",
          title: "No test covers a downgrade",
          body: "A cheaper plan makes the result negative, and this change adds no test for it.",
          editedTo: "Add a downgrade test. It should become account credit, never a refund.",
        },
        magicNumber("86_400_000", "a day in milliseconds"),
      ],
    },
  ],
};

export const dunning: Change = {
  repo: PAYMENTS,
  author: "writer",
  title: "Retry failed subscription charges",
  body: "A nightly job tries each overdue invoice again, and cancels after the last attempt.",
  files: [
    {
      path: "src/billing/dunning.ts",
      text: `import { processor } from "../processor";

export async function retryOverdue(invoices: Invoice[]): Promise<void> {
  for (const invoice of invoices) {
    if (invoice.attempts >= 4) await cancelSubscription(invoice);
    try {
      await processor.charge(invoice, { idempotencyKey: crypto.randomUUID() });
      await markPaid(invoice);
    } catch (error) {
      await countAttempt(invoice);
    }
  }
}
`,
      remarks: [
        {
          at: "await cancelSubscription(invoice);",
          kind: "high correctness",
          title: "A cancelled subscription is still charged",
          body: "After cancelling, the loop goes on to charge the same invoice.",
          fix: "{ await cancelSubscription(invoice); continue; }",
          fate: "fixed",
        },
        {
          at: "crypto.randomUUID()",
          kind: "high reliability",
          title: "A random idempotency key allows a double charge",
          body: "If the job dies before `markPaid`, the next run charges again under a new key.",
          fix: "`${invoice.id}:${invoice.attempts}`",
          fate: "fixed",
        },
        {
          at: "catch (error)",
          kind: "medium reliability",
          title: "An outage counts as a declined card",
          body: "Any error uses up an attempt, so four bad nights cancel a paying customer.",
        },
        magicNumber("4", "the number of attempts"),
      ],
    },
  ],
};

export const salesTax: Change = {
  repo: PAYMENTS,
  author: "writer2",
  title: "Add sales tax to invoices",
  body: "Looks up the rate for the customer's region, and stores the tax on the invoice.",
  files: [
    {
      path: "src/billing/tax.ts",
      text: `import { percentOf } from "./money";

export async function taxCents(invoice: Invoice): Promise<number> {
  let total = 0;
  for (const line of invoice.lines) {
    const rate = await fetchRate(invoice.region);
    const percent = rate?.percent ?? 0;
    total += percentOf(line.unitCents, percent);
  }
  return total;
}
`,
      remarks: [
        {
          at: "percentOf(line.unitCents,",
          kind: "high correctness",
          title: "Tax ignores the line's quantity",
          body: "Three of an item are taxed as one.",
          fix: "percentOf(line.unitCents * line.quantity,",
          fate: "fixed",
        },
        {
          at: "rate?.percent ?? 0",
          kind: "medium correctness",
          title: "A region with no known rate goes untaxed",
          body: "A missing rate silently becomes 0%. Fail the invoice instead, so that someone looks.",
        },
        {
          at: "await fetchRate(",
          kind: "low performance",
          title: "The same rate is fetched for every line",
          body: "The region is the invoice's, so one lookup before the loop is enough.",
        },
      ],
    },
    {
      path: "migrations/0002_invoice_tax.sql",
      text: "ALTER TABLE invoices ADD COLUMN tax_cents integer NOT NULL;\n",
      remarks: [
        {
          at: "NOT NULL;",
          kind: "high reliability",
          title: "The migration fails once invoices has rows",
          body: "A `NOT NULL` column needs a default for the rows that exist.",
          fix: "NOT NULL DEFAULT 0;",
          fate: "fixed",
        },
      ],
    },
  ],
};

export const receipts: Change = {
  repo: PAYMENTS,
  author: "writer",
  title: "Send a receipt after each payment",
  body: "Plain text for now.",
  files: [
    {
      path: "src/mail/receipt.ts",
      text: `export function receipt({ number, totalCents, customer }: Invoice): Mail {
  return {
    to: customer.email,
    subject: \`Receipt \${number}\`,
    text: \`We received \${formatMoney(totalCents, customer.currency)}. Thank you.\`,
  };
}
`,
    },
  ],
};
