import { useLocation } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { Wordmark } from "./wordmark.tsx";

/** With `hasEnded`, a page waits behind this one, so the sign-in opens in another tab. */
export function SignIn({ hasEnded }: { hasEnded: boolean }): ReactNode {
  const next = useLocation({ select: ({ href }) => href });
  return (
    <main className="sign-in">
      <title>Sign in · Winnow</title>
      <Wordmark />
      <h1>{hasEnded ? "Your sign-in has ended" : "Reviews that learn what your team keeps"}</h1>
      <p className="muted">
        {hasEnded
          ? "Sign in again in a new tab, then come back to this one. What you typed is still here."
          : "Sign in to triage findings, teach the reviewer and see what it costs."}
      </p>
      <a
        className="button"
        data-variant="primary"
        href={`/auth/login?next=${encodeURIComponent(next)}`}
        target={hasEnded ? "_blank" : undefined}
      >
        Sign in with GitHub
      </a>
      <p className="muted small">
        Winnow asks GitHub who you are, and keeps no GitHub token of yours.
      </p>
    </main>
  );
}
