import type { ReactNode } from "react";

import { Page } from "../../ui/page.tsx";

export function FindingsPage(): ReactNode {
  return <Page title="Findings">{null}</Page>;
}
