import { Link, useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { type ReactNode, useEffect, useState } from "react";

import { isShortcut } from "../ui/shortcuts.ts";
import { DESTINATIONS } from "./destinations.ts";

const SEQUENCE_MS = 1500;

/** The repository last chosen. A pull request's page has no picker, so it passes the choice on. */
function useKeptRepo(): string | undefined {
  const { repo } = useSearch({ strict: false });
  const isPull = useParams({ strict: false }).number !== undefined;
  const [kept, setKept] = useState(repo);
  if (!isPull && kept !== repo) setKept(repo);
  return kept;
}

function useGoToKeys(repo: string | undefined): void {
  const navigate = useNavigate();
  useEffect(() => {
    let armedUntil = 0;
    function onKeyDown(event: KeyboardEvent): void {
      if (!isShortcut(event)) return;
      const isArmed = event.timeStamp < armedUntil;
      armedUntil = event.key === "g" && !isArmed ? event.timeStamp + SEQUENCE_MS : 0;
      const destination = isArmed && DESTINATIONS.find(({ key }) => key === event.key);
      if (!destination) return;
      event.preventDefault();
      void navigate({ to: destination.to, search: { repo } });
    }
    // Captured, so that the second key never reaches a page's own shortcuts.
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, [navigate, repo]);
}

export function Navigation(): ReactNode {
  const repo = useKeptRepo();
  useGoToKeys(repo);
  return (
    <nav aria-label="Pages" className="navigation">
      {DESTINATIONS.map(({ to, label, key, Icon, startsGroup }) => (
        <Link
          key={to}
          to={to}
          search={{ repo }}
          activeOptions={{ includeSearch: false }}
          data-starts-group={startsGroup || undefined}
        >
          <Icon />
          {label}
          <span className="keys" aria-hidden>
            <kbd>g</kbd>
            <kbd>{key}</kbd>
          </span>
        </Link>
      ))}
    </nav>
  );
}
