import { getRouteApi } from "@tanstack/react-router";
import { ListChecks } from "lucide-react";
import type { ReactNode } from "react";

import { listFindings } from "../../../src/contract/api/findings.ts";
import { useApi } from "../../ui/api.ts";
import { ButtonLink } from "../../ui/link.tsx";
import { Page } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Backlog } from "./backlog.tsx";
import { Filters } from "./filters.tsx";
import { PAGE_SIZE, Pager, useTrail } from "./pager.tsx";
import type { FindingsSearch } from "./route.ts";
import { SarifButton } from "./sarif-button.tsx";

const route = getRouteApi("/findings");

function NoFindings({ repo, status, severity, category, search }: FindingsSearch): ReactNode {
  const isNarrowed = Boolean(severity ?? category ?? search);
  if (status === "any" && !isNarrowed) {
    return (
      <Empty
        title="No findings yet"
        icon={<ListChecks />}
        action={
          <ButtonLink to="/" search={{ repo }}>
            Go to Reviews
          </ButtonLink>
        }
      >
        What each review finds is collected here.
      </Empty>
    );
  }
  const isDefault = !isNarrowed && status === undefined;
  return (
    <Empty
      title={isDefault ? "No open findings" : "No finding fits these filters"}
      icon={<ListChecks />}
      action={
        <ButtonLink to="/findings" search={{ repo, status: "any" }}>
          Show all findings
        </ButtonLink>
      }
    >
      {isDefault && "A finding is listed here until it is fixed or dismissed."}
    </Empty>
  );
}

export function FindingsPage(): ReactNode {
  const filters = route.useSearch();
  const { status = "standing", repo, severity, category, search } = filters;
  const trail = useTrail();
  const input = {
    repo,
    severity,
    category,
    search,
    status: status === "any" ? undefined : status,
    limit: PAGE_SIZE,
  };
  const page = useApi(listFindings, { ...input, cursor: trail.at(-1) }, { keepPrevious: true });
  const next = page.isPlaceholderData ? undefined : (page.data?.nextCursor ?? undefined);
  // Read ahead, so that turning the page waits for nothing.
  useApi(listFindings, { ...input, cursor: next }, { enabled: next !== undefined });

  return (
    <Page
      title="Findings"
      description="The backlog of all pull requests, newest first."
      actions={<SarifButton repo={repo} />}
    >
      <div className="stack" aria-busy={page.isPlaceholderData}>
        <Filters {...filters} />
        <Loaded query={page}>
          {({ findings }) => (
            <>
              {findings.length > 0 ? <Backlog findings={findings} /> : <NoFindings {...filters} />}
              <Pager shown={findings.length} next={next} />
            </>
          )}
        </Loaded>
      </div>
    </Page>
  );
}
