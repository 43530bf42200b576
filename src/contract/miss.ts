import { z } from "zod";

/** How a miss came to light: a later fix blamed it, it was reverted, or a person's comment. */
export const MissSource = z.enum(["fix", "revert", "reviewer"]);
export type MissSource = z.infer<typeof MissSource>;

/** Whether the review was `silent` on those lines, or what became of the finding that it raised. */
export const MissState = z.enum(["silent", "hidden", "rejected", "ignored"]);
export type MissState = z.infer<typeof MissState>;
