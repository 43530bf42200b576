import { getRouteApi } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { Page } from "../../ui/page.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Tabs } from "../../ui/tabs.tsx";
import { Account } from "./account.tsx";
import { AuditLog } from "./audit-log.tsx";
import { Health } from "./health.tsx";
import { AccessSettings, BudgetSettings, InstallSettings } from "./install.tsx";
import { Repositories } from "./repositories.tsx";
import { Tokens } from "./tokens.tsx";

const route = getRouteApi("/settings");

export function SettingsPage(): ReactNode {
  const { tab, repo, action } = route.useSearch();
  const setSearch = useSetSearch<{ tab: typeof tab }>();
  return (
    <Page title="Settings">
      <Tabs
        label="Settings"
        value={tab}
        onChange={(tab) => setSearch({ tab })}
        tabs={[
          { id: "repositories", label: "Repositories", content: <Repositories /> },
          { id: "install", label: "Install", content: <InstallSettings /> },
          { id: "budget", label: "Budget", content: <BudgetSettings /> },
          { id: "access", label: "Access", content: <AccessSettings /> },
          { id: "tokens", label: "Tokens", content: <Tokens /> },
          { id: "account", label: "Your skill and key", content: <Account /> },
          { id: "health", label: "Health", content: <Health /> },
          { id: "audit", label: "Audit log", content: <AuditLog repo={repo} action={action} /> },
        ]}
      />
    </Page>
  );
}
