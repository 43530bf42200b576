import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { hasStatus } from "../ui/api.ts";
import { Button } from "../ui/button.tsx";
import { signOut } from "../ui/session.ts";
import { Failed } from "../ui/states.tsx";
import { Wordmark } from "./wordmark.tsx";

/** In place of the app, when the session cannot be read or its owner is no longer let in. */
export function ShutOut({ error, onRetry }: { error: Error; onRetry: () => unknown }): ReactNode {
  const leave = useMutation({ mutationFn: signOut });
  const hasLostAccess = hasStatus(error, 403);
  return (
    <main className="sign-in">
      <title>{`${hasLostAccess ? "No access" : "Not answering"} · Winnow`}</title>
      <Wordmark />
      <h1>{hasLostAccess ? "You no longer have access" : "This install is not answering"}</h1>
      <Failed error={leave.error ?? error} onRetry={onRetry} />
      {hasLostAccess ? (
        <p className="muted">Ask an admin, or sign out to use another GitHub account.</p>
      ) : (
        <a href="/healthz">See what is missing</a>
      )}
      <Button isPending={leave.isPending} onPress={() => leave.mutate()}>
        Sign out
      </Button>
    </main>
  );
}
