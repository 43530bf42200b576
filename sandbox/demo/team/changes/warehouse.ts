import { type Change, fixedTextsOf } from "../change.ts";
import { WAREHOUSE } from "../repositories.ts";
import { missingTypeHints } from "./complaints.ts";

export const stockCounts: Change = {
  repo: WAREHOUSE,
  author: "writer",
  title: "Record shelf counts",
  body: "Staff scan a shelf, and the difference from the books is listed.",
  files: [
    {
      path: "warehouse/counts/scan.py",
      text: `from collections import Counter\n\n\ndef tally(barcodes):\n    return Counter(barcodes)\n`,
      remarks: [missingTypeHints("tally")],
    },
    {
      path: "warehouse/counts/compare.py",
      text: `def shortfall(booked, counted):\n    return booked - counted\n`,
      remarks: [missingTypeHints("shortfall")],
    },
    {
      path: "warehouse/counts/report.py",
      text: `def worst(missing):\n    return missing.most_common()[:-10]\n`,
      remarks: [
        {
          at: "most_common()[:-10]",
          kind: "medium correctness",
          title: "The list is all but the last ten",
          body: "With ten or fewer items missing, the report is empty.",
          fix: "most_common(10)",
        },
        missingTypeHints("worst"),
      ],
    },
  ],
};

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
        missingTypeHints("reserve"),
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
        missingTypeHints("buy_label"),
      ],
    },
  ],
};

const RESERVATIONS = "warehouse/reservations.py";

/** Mends a fault that the review of `reservations` said nothing about. */
export const quantityCheck: Change = {
  repo: WAREHOUSE,
  author: "writer2",
  title: "Refuse to reserve a negative quantity",
  body: "Reserving -5 added five units to the stock. A regression from #2.",
  files: [
    {
      path: RESERVATIONS,
      text: (fixedTextsOf(reservations)[RESERVATIONS] ?? "")
        .replace("import stock", "import checks, stock")
        .replace("    available =", "    checks.require_positive(quantity)\n    available ="),
    },
    {
      path: "warehouse/checks.py",
      text: `def require_positive(quantity):\n    if quantity < 1:\n        raise ValueError(quantity)\n`,
      remarks: [missingTypeHints("require_positive")],
    },
  ],
};
