import type { ReactNode } from "react";

import { Page } from "../../ui/page.tsx";

export function LearningsPage(): ReactNode {
  return <Page title="Learnings">{null}</Page>;
}
