import type { ReactNode } from "react";

import { Page } from "../../ui/page.tsx";

export function KnowledgePage(): ReactNode {
  return <Page title="Knowledge">{null}</Page>;
}
