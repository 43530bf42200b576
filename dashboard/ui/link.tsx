import { createLink, Link } from "@tanstack/react-router";
import { ArrowUpRight } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

import type { ButtonLook } from "./button.tsx";

/** A plain `href` that looks like a button, such as a download. */
export function ButtonAnchor({
  variant,
  size,
  ...props
}: ButtonLook & ComponentProps<"a">): ReactNode {
  return <a {...props} className="button" data-variant={variant} data-size={size} />;
}

/** The router's `Link`, looking like a button. */
export const ButtonLink = createLink(ButtonAnchor);

export function ExternalLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <a href={href} target="_blank" rel="noreferrer" className="external">
      {children}
      <ArrowUpRight />
    </a>
  );
}

interface PullLinkProps {
  repo: string;
  number: number;
  /** A label such as F3. The page opens at that finding. */
  finding?: string | null;
  /** The id of the run that the page opens at. */
  run?: string;
  /** `owner/name#12` by default. */
  children?: ReactNode;
}

export function PullLink({ repo, number, finding, run, children }: PullLinkProps): ReactNode {
  const [owner = "", name = ""] = repo.split("/");
  return (
    <Link
      to="/pulls/$owner/$name/$number"
      params={{ owner, name, number: String(number) }}
      search={{ run }}
      hash={finding ?? undefined}
      className="plain"
    >
      {children ?? `${repo}#${number}${finding ? ` · ${finding}` : ""}`}
    </Link>
  );
}
