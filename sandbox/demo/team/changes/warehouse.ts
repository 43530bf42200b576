import type { Change } from "../change.ts";
import { WAREHOUSE } from "../repositories.ts";

export const reservations: Change = {
  repo: WAREHOUSE,
  author: "writer2",
  title: "Reserve stock at checkout",
  body: "A reservation holds stock for fifteen minutes.",
  files: [
    {
      path: "warehouse/reservations.py",
      text: `from datetime import UTC, datetime, timedelta

from warehouse import stock

HOLD = timedelta(minutes=15)


def reserve(sku, quantity, tags=[]):
    tags.append("checkout")
    available = stock.available(sku)
    if available <= quantity:
        raise stock.SoldOut(sku)
    stock.set_available(sku, available - quantity)
    return stock.hold(sku, quantity, tags, until=datetime.now() + HOLD)
`,
      remarks: [
        {
          at: "stock.set_available(",
          kind: "high correctness",
          title: "Two checkouts can reserve the same unit",
          body: "The level is read and then written, with no lock in between.",
          editedTo: "Make this one `UPDATE … WHERE available >= %s`. A follow-up is fine.",
        },
        {
          at: "available <= quantity",
          kind: "medium correctness",
          title: "The last unit can never be sold",
          body: "With one left, asking for one raises `SoldOut`.",
          fix: "available < quantity",
          fate: "fixed",
        },
        {
          at: 'tags.append("checkout")',
          kind: "medium correctness",
          title: "The default list is shared between calls",
          body: "Every call without `tags` adds another `checkout` to the same list.",
          fix: 'tags = [*tags, "checkout"]',
          fate: "fixed",
        },
        {
          at: "def reserve(",
          kind: "nit style",
          title: "reserve has no type hints",
          body: "Its parameters and result are unannotated.",
          fate: "dropped",
        },
        {
          at: "datetime.now()",
          kind: "low correctness",
          title: "The expiry has no time zone",
          body: "It depends on the host's zone, and moves with daylight saving.",
          fix: "datetime.now(UTC)",
          fate: "fixed",
        },
      ],
    },
  ],
};

export const carrierLabels: Change = {
  repo: WAREHOUSE,
  author: "writer",
  title: "Buy shipping labels from the carrier",
  body: "Replaces the daily upload by hand.",
  files: [
    {
      path: "warehouse/carriers/labels.py",
      text: `import requests

from warehouse.settings import CARRIER_URL


def buy_label(parcel):
    payload = {"to": parcel.address, "kg": parcel.grams // 1000}
    while True:
        response = requests.post(CARRIER_URL, json=payload)
        if response.ok:
            return response.json()["label"]
        print("retrying", parcel.id)
`,
      remarks: [
        {
          at: "while True",
          kind: "high reliability",
          title: "A rejected parcel is retried for ever",
          body: "A 400 never turns into a 200, and there is no limit or pause between attempts.",
        },
        {
          at: "json=payload",
          kind: "medium reliability",
          title: "The carrier request has no timeout",
          body: "`requests` waits without limit by default, so a stalled connection hangs the worker.",
          fix: "json=payload, timeout=10",
        },
        {
          at: "parcel.grams // 1000",
          kind: "medium correctness",
          title: "Parcel weight is rounded down",
          body: "A parcel of 900 g is declared as 0 kg.",
          fix: "parcel.grams / 1000",
        },
        {
          at: "print(",
          kind: "nit style",
          title: "Retries are printed instead of logged",
          body: "The line has no level or timestamp.",
          fate: "dropped",
        },
      ],
    },
  ],
};
