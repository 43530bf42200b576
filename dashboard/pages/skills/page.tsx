import type { ReactNode } from "react";

import { Page } from "../../ui/page.tsx";

export function SkillsPage(): ReactNode {
  return <Page title="Skills">{null}</Page>;
}
