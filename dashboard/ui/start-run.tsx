import { type ReactNode, useState } from "react";
import type { z } from "zod";

import { startRun } from "../../src/contract/api/runs.ts";
import { hasStatus, useAction } from "./api.ts";
import { Notice } from "./states.tsx";

type Input = z.input<typeof startRun.input>;

interface RunStarter {
  /** For the `FormDialog`. */
  dialog: { submitLabel: string; action: { isPending: boolean; error: Error | null } };
  warning: ReactNode;
  start: (input: Input) => void;
}

/** A merged or closed pull request is run only on a second press, after a warning. */
export function useStartRun(
  pull: { repo: string; number: number | undefined },
  options: { success?: string; onSuccess: (started: { runId: string }) => void },
): RunStarter {
  const [warned, setWarned] = useState<{ input: Input; message: string }>();
  const action = useAction(startRun, { ...options, inlineError: true });
  const isWarned = warned?.input.repo === pull.repo && warned.input.number === pull.number;
  const isNotOpen = (error: unknown): boolean => hasStatus(error, 409) && error.code === "not_open";
  return {
    dialog: {
      submitLabel: isWarned ? "Start anyway" : "Start",
      action: { isPending: action.isPending, error: isNotOpen(action.error) ? null : action.error },
    },
    warning: isWarned && (
      <div role="alert">
        <Notice tone="warning">{warned.message} A run on it is paid for like any other.</Notice>
      </div>
    ),
    start: (input) =>
      action.mutate(
        { ...input, onlyIfOpen: !isWarned },
        { onError: (error) => isNotOpen(error) && setWarned({ input, message: error.message }) },
      ),
  };
}
