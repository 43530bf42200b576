// The sample team's repositories, as they stand before its first pull request.
export const PAYMENTS = "sample/payments";
export const STOREFRONT = "sample/storefront";
export const WAREHOUSE = "sample/warehouse";

const MADE_UP = "This is sample data, made up for Winnow's demo.";

export const FIRST_COMMITS: Record<string, Record<string, string>> = {
  [PAYMENTS]: {
    "README.md": `# Payments\n\nCharges, refunds, invoices and payouts. Amounts are integer cents.\n\n${MADE_UP}\n`,
    "REVIEW.md": `# Reviewing payments

## Always check
- A query on a merchant's rows filters by \`merchant_id\`.
- A migration also works on a table that has rows.

## Skip
- \`src/generated/**\`
`,
    "package.json": `{ "name": "payments", "private": true, "type": "module" }\n`,
    "migrations/0001_charges.sql": `CREATE TABLE charges (
  id text PRIMARY KEY,
  merchant_id text NOT NULL,
  captured_cents integer NOT NULL,
  refunded_cents integer NOT NULL DEFAULT 0
);
`,
    "src/db.ts": `import { connect } from "./driver";\n\nexport const db = connect(process.env.DATABASE_URL);\n`,
    "src/api/gateway.ts": `import { schemas } from "./schemas";

export function route(name: string, handler: Handler): Handler {
  return (request) =>
    handler({ ...request, ...schemas[name].parse({ body: request.body, query: request.query }) });
}
`,
    "src/billing/money.ts": `export function percentOf(cents: number, percent: number): number {
  return Math.round((cents * percent) / 100);
}
`,
    "src/webhooks/events.ts": `export type EventName = "charge.captured" | "refund.created";\n`,
  },
  [STOREFRONT]: {
    "README.md": `# Storefront\n\nThe shop's pages, in React.\n\n${MADE_UP}\n`,
    "REVIEW.md": `# Reviewing the storefront\n\nCheck that each page works with a keyboard alone.\n`,
    "package.json": `{ "name": "storefront", "private": true, "type": "module" }\n`,
    "src/app.tsx": `export function App({ children }: Props) {\n  return <main>{children}</main>;\n}\n`,
  },
  [WAREHOUSE]: {
    "README.md": `# Warehouse\n\nStock levels, reservations and carriers.\n\n${MADE_UP}\n`,
    "REVIEW.md": `# Reviewing the warehouse\n\nCheck that two requests at once cannot both change a stock level.\n`,
    "pyproject.toml": `[project]\nname = "warehouse"\nrequires-python = ">=3.12"\n`,
    "warehouse/db.py": `import os\n\nimport psycopg\n\ndb = psycopg.connect(os.environ["DATABASE_URL"], autocommit=True)\n`,
  },
};
