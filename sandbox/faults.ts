import { z } from "zod";

function isPattern(source: string): boolean {
  try {
    new RegExp(source);
    return true;
  } catch {
    return false;
  }
}

export const faultSchema = z.strictObject({
  method: z.string().toUpperCase().optional(),
  path: z.string().refine(isPattern, "not a regular expression").optional(),
  status: z.int().min(400).max(599),
  times: z.int().min(0),
  /** The request takes effect first, as when a gateway loses the answer. */
  afterEffect: z.boolean().optional(),
  headers: z.record(z.string(), z.string()).optional(),
  message: z.string().optional(),
});

export type InjectedFault = z.infer<typeof faultSchema>;

/** Failures that a stand-in owes to the next matching requests, oldest first. */
export interface FaultList {
  add(fault: InjectedFault): void;
  /** Uses up one failure for this request, if one is owed. */
  take(method: string, path: string): InjectedFault | undefined;
  /** Makes the next request whose path matches wait for `work`. */
  interrupt(path: RegExp, work: () => Promise<unknown>): void;
  /** Runs the interruption that this request is owed, if any. */
  interrupted(path: string): Promise<unknown> | undefined;
  clear(): void;
}

export function createFaultList(): FaultList {
  let faults: InjectedFault[] = [];
  const interruptions = new Map<RegExp, () => Promise<unknown>>();
  return {
    add(fault) {
      faults.push(faultSchema.parse(fault));
    },
    take(method, path) {
      const fault = faults.find(
        (candidate) =>
          candidate.times > 0 &&
          (candidate.method ?? method) === method &&
          new RegExp(candidate.path ?? "").test(path),
      );
      if (fault) fault.times -= 1;
      return fault;
    },
    interrupt(path, work) {
      interruptions.set(path, work);
    },
    interrupted(path) {
      const [pattern, work] = [...interruptions].find(([each]) => each.test(path)) ?? [];
      if (pattern) interruptions.delete(pattern);
      return work?.();
    },
    clear() {
      interruptions.clear();
      faults = [];
    },
  };
}
