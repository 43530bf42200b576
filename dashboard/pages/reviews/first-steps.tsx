import { Link } from "@tanstack/react-router";
import { Circle, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";

import { plural } from "../../ui/format.ts";
import { Card, Section } from "../../ui/page.tsx";
import { useMe } from "../../ui/session.ts";

import styles from "./first-steps.module.css";

function Step({
  title,
  isDone,
  children,
}: {
  title: string;
  isDone?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={styles.step} data-done={isDone || undefined}>
      {isDone ? <CircleCheck role="img" aria-label="Done" /> : <Circle />}
      <div>
        <h3>{title}</h3>
        <p className="muted">{children}</p>
      </div>
    </div>
  );
}

export function FirstSteps({
  repo,
  installed,
}: {
  repo: string | undefined;
  installed: number;
}): ReactNode {
  const { dryRun, isAdmin } = useMe();
  return (
    <Section title="No run yet" description="What to do next.">
      <Card flush>
        <Step title="Install the GitHub App" isDone={installed > 0}>
          {installed > 0 ? (
            `It is on ${plural(installed, "repository", "repositories")} that you can see.`
          ) : (
            <>
              <code>winnow setup</code> opens the page on which you choose its repositories.
            </>
          )}
        </Step>
        <Step title="Get a first review">
          Open a pull request, or start a run here on one that is open already.
          {isAdmin && (
            <>
              {" "}
              If nothing appears, see the{" "}
              <Link to="/settings" search={{ tab: "health" }}>
                health checks
              </Link>
              .
            </>
          )}
        </Step>
        <Step title="Give it a memory">
          <Link to="/learning" search={{ repo, tab: "history" }}>
            Import past review threads
          </Link>
          , and{" "}
          <Link to="/guidance" search={{ repo }}>
            write down your rules
          </Link>
          . Both are optional.
        </Step>
        <Step title="Go live" isDone={!dryRun}>
          {dryRun ? (
            <>
              While <code>DRY_RUN</code> is on, reviews show only here, so you can judge them before
              your team sees one. Then run <code>echo 0 | npx wrangler secret put DRY_RUN</code>.
            </>
          ) : (
            <>
              <code>DRY_RUN</code> is off, so reviews are posted to GitHub.
            </>
          )}
        </Step>
      </Card>
    </Section>
  );
}
