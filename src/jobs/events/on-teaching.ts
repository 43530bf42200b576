import type { CommentEvent } from "../../webhook/event.ts";
import type { PullScope } from "../pull-scope.ts";

/** `/feedback` and `/remember` in a trusted person's comment. */
export async function onTeaching(
  _scope: PullScope,
  _event: CommentEvent,
  _body: string,
): Promise<void> {}
