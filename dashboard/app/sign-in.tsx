import { useLocation } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { Wordmark } from "./wordmark.tsx";

export function SignIn(): ReactNode {
  const next = useLocation({ select: ({ href }) => href });
  return (
    <main className="sign-in">
      <title>Sign in · Winnow</title>
      <Wordmark />
      <h1>Reviews that learn what your team keeps</h1>
      <p className="muted">Sign in to triage findings, teach the reviewer and see what it costs.</p>
      <a
        className="button"
        data-variant="primary"
        href={`/auth/login?next=${encodeURIComponent(next)}`}
      >
        Sign in with GitHub
      </a>
      <p className="muted small">
        Winnow asks GitHub who you are, and keeps no GitHub token of yours.
      </p>
    </main>
  );
}
