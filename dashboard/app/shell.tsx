import "./shell.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, Outlet } from "@tanstack/react-router";
import { LogOut } from "lucide-react";
import { Activity, type ReactNode, useState } from "react";

import { hasStatus } from "../ui/api.ts";
import { IconButton } from "../ui/button.tsx";
import { type Me, MeContext, sessionQuery, signOut } from "../ui/session.ts";
import { toast, Toasts } from "../ui/toast.tsx";
import { Banners } from "./banners.tsx";
import { useFocusKeeper } from "./focus-keeper.ts";
import { KeysHelp } from "./keys-help.tsx";
import { Navigation } from "./navigation.tsx";
import { ShutOut } from "./shut-out.tsx";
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

function SignedIn({ me }: { me: Me }): ReactNode {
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
          <Banners />
          <KeysHelp>
            <Outlet />
          </KeysHelp>
        </main>
      </div>
      <Toasts />
    </MeContext>
  );
}

export function Shell(): ReactNode {
  const { data: me, error, refetch } = useQuery(sessionQuery);
  const [lastMe, setLastMe] = useState<Me>();
  if (me && me !== lastMe) setLastMe(me);
  useFocusKeeper();
  const isShutOut = error !== null && (me === undefined || hasStatus(error, 403));
  return (
    <>
      {isShutOut && <ShutOut error={error} onRetry={refetch} />}
      {!isShutOut && me === null && <SignIn hasEnded={lastMe !== undefined} />}
      {/* Hidden and not removed, so that an ended sign-in loses no typed text. */}
      <Activity mode={me && !isShutOut ? "visible" : "hidden"}>
        {lastMe && <SignedIn key={lastMe.id} me={lastMe} />}
      </Activity>
    </>
  );
}
