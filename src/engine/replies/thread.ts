import { shorten } from "../../platform/text/lines.ts";
import { fencedRecords, paragraphs, section } from "../prompts/listing.ts";

export interface Remark {
  author: string;
  body: string;
}

/** A comment, with what was said before it. */
export interface Exchange {
  earlier: Remark[];
  reply: Remark;
}

const MAX_EARLIER = 8;
const MAX_EARLIER_CHARS = 800;
const MAX_REPLY_CHARS = 4000;

/** Winnow's own name in `Remark.author`. No login holds a space, so nobody can pose as it. */
export const REVIEW_BOT = "the review bot";

export function exchangeSections({ earlier, reply }: Exchange): string {
  const before = earlier
    .slice(-MAX_EARLIER)
    .map(({ author, body }) => ({ author, body: shorten(body, MAX_EARLIER_CHARS) }));
  const latest = { author: reply.author, body: shorten(reply.body, MAX_REPLY_CHARS) };
  return paragraphs(
    section("Earlier in the thread", before.length > 0 ? fencedRecords("thread", before) : ""),
    section("The reply", fencedRecords("reply", [latest])),
  );
}
