import type { Message } from "@anthropic-ai/sdk/resources/messages";

import type { ModelRequest } from "../../model/model.ts";

/** Counts a review's calls, and the most that had to follow one another: what its reader waits for. */
export interface CallChain {
  /** 1 for a call that waited for no other. Ask before the call is made. */
  placeOf(request: ModelRequest): number;
  record(answer: Message, place: number): void;
  calls(): number;
  longest(): number;
}

/**
 * A call that returns tool results follows the call that asked for them, however far other
 * conversations have come meanwhile. Any other follows all that was answered before it.
 */
export function callChain(): CallChain {
  const placeOfToolUse = new Map<string, number>();
  let calls = 0;
  let longest = 0;
  return {
    placeOf({ messages }) {
      const content = messages.at(-1)?.content;
      const [first] = Array.isArray(content) ? content : [];
      const asker = first?.type === "tool_result" ? placeOfToolUse.get(first.tool_use_id) : null;
      return (asker ?? longest) + 1;
    },
    record({ content }, place) {
      for (const block of content) {
        if (block.type === "tool_use") placeOfToolUse.set(block.id, place);
      }
      calls += 1;
      longest = Math.max(longest, place);
    },
    calls: () => calls,
    longest: () => longest,
  };
}
