import { toast } from "../../ui/toast.tsx";

/** A save can leave reviews without room for some guidance. That stays on screen until dismissed. */
export function warnOfBudget({ warnings }: { warnings: string[] }): void {
  if (warnings.length > 0) toast(warnings.join(" "), "danger");
}
