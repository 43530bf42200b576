// A made-up shop. Its pull request has three real bugs, of kinds that the stand-in model can spot.
import type { Sandbox } from "../sandbox.ts";
import type { Pull } from "../scenario/pull.ts";

const CART = `export interface Item {
  sku: string;
  priceCents: number;
  quantity: number;
}

export function subtotalCents(items: Item[]): number {
  return items.reduce((sum, item) => sum + item.priceCents * item.quantity, 0);
}
`;

const CHECKOUT_BEFORE = `import { subtotalCents, type Item } from "./cart";
import { db } from "./db";
import { charge } from "./payments";

export async function checkout(customerId: string, items: Item[]) {
  const totalCents = subtotalCents(items);
  const order = await db.insert("orders", { customerId, totalCents, status: "pending" });
  await charge(customerId, totalCents);
  await db.update("orders", order.id, { status: "paid" });
  return order;
}
`;

const CHECKOUT_AFTER = `import { subtotalCents, type Item } from "./cart";
import { discountCents, findCoupon } from "./coupons";
import { db } from "./db";
import { charge } from "./payments";

export async function checkout(customerId: string, items: Item[], couponCode?: string) {
  const coupon = couponCode ? await findCoupon(couponCode) : undefined;
  const totalCents = subtotalCents(items) - (coupon ? discountCents(coupon, items) : 0);
  const order = await db.insert("orders", { customerId, totalCents, status: "pending" });
  try {
    await charge(customerId, totalCents);
  } catch (error) {}
  await db.update("orders", order.id, { status: "paid" });
  return order;
}
`;

const COUPONS = `import type { Item } from "./cart";
import { db } from "./db";

export interface Coupon {
  code: string;
  percentOff: number;
  /** The product that it is good for, or null for all. */
  sku: string | null;
}

export function findCoupon(code: string): Promise<Coupon | undefined> {
  return db.first(\`SELECT * FROM coupons WHERE code = '\${code}' AND expires_at > now()\`);
}

export function discountCents(coupon: Coupon, items: Item[]): number {
  let eligibleCents = 0;
  for (let i = 0; i <= items.length; i++) {
    const item = items[i];
    if (coupon.sku === null || coupon.sku === item.sku) {
      eligibleCents += item.priceCents * item.quantity;
    }
  }
  return Math.round((eligibleCents * coupon.percentOff) / 100);
}
`;

export async function openSamplePull(sandbox: Sandbox): Promise<Pull> {
  const repo = await sandbox.repo({
    name: "sample/shop",
    files: {
      "README.md": "# Shop\n\nCarts, checkout and payments. Amounts are integer cents.\n",
      "src/cart.ts": CART,
      "src/checkout.ts": CHECKOUT_BEFORE,
    },
  });
  return repo.openPull({
    title: "Add coupon codes to checkout",
    body: "A customer can enter a code for a percentage off one product, or off the whole cart.",
    files: { "src/checkout.ts": CHECKOUT_AFTER, "src/coupons.ts": COUPONS },
  });
}
