import "./shell.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, Outlet } from "@tanstack/react-router";
import { LogOut } from "lucide-react";
import type { ReactNode } from "react";

import { IconButton } from "../ui/button.tsx";
import { type Me, MeContext, sessionQuery, signOut } from "../ui/session.ts";
import { Failed } from "../ui/states.tsx";
import { toast, Toasts } from "../ui/toast.tsx";
import { useFocusKeeper } from "./focus-keeper.ts";
import { KeysHelp } from "./keys-help.tsx";
import { Navigation } from "./navigation.tsx";
import { SignIn } from "./sign-in.tsx";
import { ThemeButton } from "./theme-button.tsx";
import { Wordmark } from "./wordmark.tsx";

function Account({ me }: { me: Me }): ReactNode {
  const leave = useMutation({
    mutationFn: signOut,
    onError: (error) => toast(error.message, "danger"),
  });
  return (
    <div className="account">
      <span className="avatar" aria-hidden>
        {me.login.charAt(0)}
      </span>
      <span className="login truncate">{me.login}</span>
      <ThemeButton />
      <IconButton label="Sign out" icon={<LogOut />} onPress={() => leave.mutate()} />
    </div>
  );
}

export function Shell(): ReactNode {
  const { data: me, error, refetch } = useQuery(sessionQuery);
  useFocusKeeper();
  if (me === null) return <SignIn />;
  if (me === undefined) {
    return (
      error && (
        <main className="sign-in">
          <Wordmark />
          <h1>This install is not answering</h1>
          <Failed error={error} onRetry={() => void refetch()} />
          <a href="/healthz">See what is missing</a>
        </main>
      )
    );
  }
  return (
    <MeContext value={me}>
      <div className="shell">
        <header className="sidebar">
          <a className="skip-link" href="#content">
            Skip to content
          </a>
          <Link to="/" className="home">
            <Wordmark />
          </Link>
          <Navigation />
          <Account me={me} />
        </header>
        <main id="content" tabIndex={-1}>
          {me.dryRun && (
            <p className="dry-run">
              <strong>Dry run.</strong> Reviews run and are paid for, but nothing is posted to
              GitHub. Set <code>DRY_RUN</code> to <code>0</code> to go live.
            </p>
          )}
          <KeysHelp>
            <Outlet />
          </KeysHelp>
        </main>
      </div>
      <Toasts />
    </MeContext>
  );
}
