import type { Health, HealthCheck } from "../../contract/api/health.ts";
import { oneLine } from "../terminal.ts";

function describeProblem({ group, name, status, message, fix }: HealthCheck): string[] {
  const line = `${status.padEnd(8)}${oneLine(`${group}, ${name}: ${message}`)}`;
  return fix ? [line, `        Fix: ${oneLine(fix)}`] : [line];
}

/** A line for the checks that each group passed, and the cause and fix of every other. */
export function describeChecks({ checks }: Health): string {
  const lines = [...Map.groupBy(checks, ({ group }) => group)].flatMap(([group, members]) => {
    const problems = members.filter(({ status }) => status !== "ok");
    const passed = members.length - problems.length;
    const count = passed > 0 ? [`ok      ${group}: ${passed} of ${members.length}`] : [];
    return [...count, ...problems.flatMap(describeProblem)];
  });
  return lines.join("\n");
}
