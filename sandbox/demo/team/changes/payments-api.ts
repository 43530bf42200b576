import type { Change } from "../change.ts";
import { PAYMENTS } from "../repositories.ts";
import { magicNumber, missingJsDoc } from "./complaints.ts";

export const partialRefunds: Change = {
  repo: PAYMENTS,
  author: "writer",
  title: "Allow partial refunds",
  body: "Support can refund part of a charge, more than once, for 90 days.",
  files: [
    {
      path: "src/billing/refunds.ts",
      text: `import { db } from "../db";
import { processor } from "../processor";

export async function refund(charge: Charge, cents: number): Promise<void> {
  if (daysSince(charge.capturedAt) > 90) throw new RefundError("too_late");
  if (cents > charge.capturedCents) throw new RefundError("too_much");
  processor.refund(charge.id, cents);
  await db.increment("charges", charge.id, { refundedCents: cents });
}
`,
      remarks: [
        {
          at: "cents > charge.capturedCents",
          kind: "high correctness",
          title: "Repeated refunds can exceed the captured amount",
          body: "The check ignores `refundedCents`, so two refunds of 60% both pass.",
          fix: "cents > charge.capturedCents - charge.refundedCents",
          fate: "fixed",
        },
        {
          at: "processor.refund(",
          kind: "high reliability",
          title: "The processor's refund is not awaited",
          body: "If the processor declines, the charge is still recorded as refunded.",
          fix: "await processor.refund(",
          fate: "fixed",
        },
        magicNumber("90", "the refund window in days"),
      ],
    },
    {
      path: "src/api/refunds.ts",
      text: `import { refund } from "../billing/refunds";

export async function createRefund({ merchant, params, body }: Call) {
  await refund(await merchant.charge(params.id), body.cents);
  return { status: 201 };
}

export async function listRefunds({ merchant }: Call) {
  return { status: 200, body: await merchant.refunds() };
}
`,
      remarks: [
        missingJsDoc("createRefund"),
        missingJsDoc("listRefunds"),
        {
          at: "merchant.refunds()",
          kind: "medium performance",
          title: "Every refund is loaded in one response",
          body: "There is no limit or cursor, so the response grows with the merchant's history.",
          editedTo: "Please page this like `GET /charges`: `limit` and `cursor`, 100 at most.",
        },
      ],
    },
  ],
};

export const invoiceSearch: Change = {
  repo: PAYMENTS,
  author: "writer2",
  title: "Search invoices by customer name",
  body: "Adds `GET /invoices?name=` for the support console.",
  files: [
    {
      path: "src/api/invoices.ts",
      text: `import { db } from "../db";

export async function searchInvoices({ merchant, query }: Call) {
  const rows = await db.all(
    \`SELECT * FROM invoices WHERE merchant_id = ? AND name LIKE '%\${query.name}%'\`, merchant.id,
  );
  const start = query.page * query.size;
  return { status: 200, body: rows.slice(start, start + query.size - 1) };
}

export async function getInvoice({ merchant, params }: Call) {
  return { status: 200, body: await merchant.findInvoice(params.id) };
}
`,
      remarks: [
        {
          at: "'%${query.name}%'`, merchant.id,",
          kind: "critical security",
          title: "The search term is concatenated into SQL",
          body: "A name such as `' OR 1=1 --` returns every merchant's invoices.",
          fix: "?`, merchant.id, `%${query.name}%`,",
          fate: "fixed",
        },
        {
          at: "start + query.size - 1",
          kind: "medium correctness",
          title: "Each page loses its last invoice",
          body: "`slice` already leaves out its end index.",
          fix: "start + query.size",
          fate: "fixed",
        },
        {
          at: "query.page * query.size",
          kind: "medium correctness",
          title: "page and size are used unchecked",
          body: "Nothing in this handler rules out a negative or missing value.",
          fate: "dropped",
        },
        missingJsDoc("searchInvoices"),
        missingJsDoc("getInvoice"),
      ],
    },
  ],
};

export const signedWebhooks: Change = {
  repo: PAYMENTS,
  author: "writer",
  title: "Verify the processor's webhook signatures",
  body: "Rejects events that the processor did not sign.",
  files: [
    {
      path: "src/webhooks/receive.ts",
      text: `import { hmac, safeEqual } from "../crypto";
import { apply } from "./apply";

export async function receive(raw: string, signature: string): Promise<number> {
  const secret = process.env.WEBHOOK_SECRET ?? "";
  if (hmac(secret, raw) !== signature) return 401;
  const event = JSON.parse(raw);
  console.log("webhook", raw);
  await apply(event);
  return 200;
}
`,
      remarks: [
        {
          at: 'process.env.WEBHOOK_SECRET ?? ""',
          kind: "critical security",
          title: "A missing secret lets anyone sign events",
          body: "With the variable unset the key is empty, and anyone can compute the signature.",
          fix: 'requireEnv("WEBHOOK_SECRET")',
          fate: "fixed",
        },
        {
          at: "hmac(secret, raw) !== signature",
          kind: "medium security",
          title: "The signature is compared in variable time",
          body: "`!==` may stop at the first difference. `safeEqual` is already imported.",
          fix: "!safeEqual(hmac(secret, raw), signature)",
          fate: "fixed",
        },
        {
          at: 'console.log("webhook", raw)',
          kind: "medium security",
          title: "The whole payload is logged",
          body: "Whatever the processor says about a customer ends up in the log.",
          editedTo: "Log `event.id` and `event.type` only. Payloads hold billing addresses.",
        },
        {
          at: "await apply(event)",
          kind: "medium reliability",
          title: "Nothing here stops a redelivered event from applying twice",
          body: "Record `event.id` and skip the ones already seen.",
        },
      ],
    },
  ],
};
