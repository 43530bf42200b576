// The review that waits for the visitor.
import type { Change } from "../change.ts";
import { PAYMENTS } from "../repositories.ts";

export const ALREADY_VALIDATED = "The handler does not check body.iban";

export const payouts: Change = {
  repo: PAYMENTS,
  author: "writer",
  title: "Pay merchants out every week",
  body: "A weekly job sends each merchant their balance less our fee. Merchants can set their bank account and download a statement.",
  files: [
    {
      path: "src/billing/payouts.ts",
      text: `import { bank } from "../bank";
import { db } from "../db";
import { percentOf } from "./money";

const FEE_PERCENT = 2.9;
const MINIMUM_CENTS = 1000;

/** Pays every merchant whose balance has reached the minimum. */
export async function runPayouts(): Promise<void> {
  const merchants = await db.all("SELECT * FROM merchants");
  const due = merchants.filter((merchant) => merchant.balanceCents > MINIMUM_CENTS);
  due.forEach(async (merchant) => await payOut(merchant));
}

async function payOut(merchant: Merchant): Promise<void> {
  const feeCents = (merchant.balanceCents * FEE_PERCENT) / 100;
  const amountCents = merchant.balanceCents - feeCents;
  try {
    await bank.transfer(merchant.iban, amountCents);
  } catch (error) {
    console.error("Tranfser failed", merchant.id, error);
  }
  await db.update("merchants", merchant.id, { balanceCents: 0 });
  await db.insert("payouts", { merchantId: merchant.id, amountCents, feeCents });
}
`,
      remarks: [
        {
          at: "catch (error)",
          kind: "critical correctness",
          title: "A failed transfer still empties the balance",
          body: "The error is logged and execution goes on, so the balance is set to zero and a payout is recorded although no money moved. Return from the `catch`, or rethrow.",
        },
        {
          at: "due.forEach(async (merchant) => await payOut(merchant));",
          kind: "high reliability",
          title: "runPayouts returns before any payout has finished",
          body: "`forEach` discards the promises. The job reports success at once, and a database error becomes an unhandled rejection.",
          fix: "for (const merchant of due) await payOut(merchant);",
        },
        {
          at: 'db.update("merchants", merchant.id, { balanceCents: 0 })',
          kind: "high correctness",
          title: "Charges captured during the run are lost",
          body: "The balance was read at the start. Writing zero also erases whatever came in since, so subtract what was paid.",
          fix: 'db.increment("merchants", merchant.id, { balanceCents: -merchant.balanceCents })',
        },
        {
          at: "(merchant.balanceCents * FEE_PERCENT) / 100",
          kind: "medium correctness",
          title: "The fee is not rounded to whole cents",
          body: "A balance of 1,050 gives a fee of 30.45. `percentOf` rounds, and is imported but unused.",
          fix: "percentOf(merchant.balanceCents, FEE_PERCENT)",
        },
        {
          at: "balanceCents > MINIMUM_CENTS",
          kind: "low correctness",
          title: "A balance of exactly the minimum is skipped",
          body: "The comment says “has reached the minimum”, and the comparison is strict.",
          fix: "balanceCents >= MINIMUM_CENTS",
        },
        {
          at: "export async function runPayouts",
          kind: "low testing",
          title: "The payout job has no test",
          body: "This change moves money and adds no test. Start with a transfer that fails.",
        },
        {
          at: "Tranfser",
          kind: "nit style",
          title: "Typo in the log message",
          body: "A search of the logs for “Transfer failed” will miss it.",
          fix: "Transfer",
        },
      ],
    },
    {
      path: "src/api/payouts.ts",
      text: `import { db } from "../db";

export async function setBankAccount({ merchant, params, body }: Call) {
  await db.update("merchants", params.merchantId, { iban: body.iban });
  return { status: 204 };
}

export async function statement({ merchant }: Call) {
  const payouts = await db.all("SELECT * FROM payouts WHERE merchant_id = ?", merchant.id);
  const rows = payouts.map((payout) => [merchant.name, payout.amountCents].join(","));
  return { status: 200, type: "text/csv", body: rows.join("\\n") };
}
`,
      remarks: [
        {
          at: "params.merchantId",
          kind: "critical security",
          title: "Any merchant can redirect another's payouts",
          body: "The row is chosen by an id from the URL, which is never compared with the signed-in `merchant`.",
          fix: "merchant.id",
        },
        {
          at: "{ merchant, params, body }",
          kind: "medium correctness",
          title: ALREADY_VALIDATED,
          body: "It is stored as it arrives.",
        },
        {
          at: '.join(",")',
          kind: "medium correctness",
          title: "A comma in the merchant's name breaks the CSV",
          body: "Fields are joined without quoting, so `Salt, Pepper & Co` shifts the amount into a third column.",
        },
      ],
    },
    {
      path: "migrations/0003_payouts.sql",
      text: `CREATE TABLE payouts (
  id bigserial PRIMARY KEY,
  merchant_id text NOT NULL,
  amount_cents integer NOT NULL,
  fee_cents integer NOT NULL
);
`,
      remarks: [
        {
          at: "merchant_id",
          kind: "medium performance",
          title: "Statements scan the whole payouts table",
          body: "`statement` filters on `merchant_id`, which has no index:\n\n```sql\nCREATE INDEX payouts_by_merchant ON payouts (merchant_id);\n```",
        },
      ],
    },
  ],
};
