import { Link, useLocation } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { getBudget } from "../../src/contract/api/spend.ts";
import { useApi } from "../ui/api.ts";
import { capWarning, PAUSE_CAUSES } from "../ui/budget.ts";
import { useMe } from "../ui/session.ts";

const POLL_MS = 60_000;

/** What keeps reviews from reaching GitHub, above every page. */
export function Banners(): ReactNode {
  const { dryRun, isAdmin } = useMe();
  // That page says the same at more length.
  const isOnSpend = useLocation({ select: ({ pathname }) => pathname === "/spend" });
  const { data } = useApi(getBudget, { days: 1 }, { poll: POLL_MS, enabled: !isOnSpend });
  const budget = isOnSpend ? undefined : data;
  const warning = isAdmin && budget && capWarning(budget);
  const toSpend = <Link to="/spend">See Spend</Link>;
  return (
    <div role="status">
      {dryRun && (
        <p className="banner">
          <strong>Dry run.</strong> Reviews run and are paid for, but nothing is posted to GitHub.
          Set <code>DRY_RUN</code> to <code>0</code> to go live.
        </p>
      )}
      {budget?.pause && (
        <p className="banner">
          <strong>Reviews are paused.</strong> {PAUSE_CAUSES[budget.pause.cause]} {toSpend}
        </p>
      )}
      {warning && (
        <p className="banner">
          <strong>Budget.</strong> {warning} {toSpend}
        </p>
      )}
    </div>
  );
}
