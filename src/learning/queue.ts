import { type AnswerMessage, sendAnswer } from "../findings/answers/send.ts";
import type { Install } from "../install/install.ts";
import { learn } from "./distil/job.ts";
import type { LearnMessage } from "./distil/request.ts";
import { importHistory, type ImportMessage } from "./history/import.ts";
import { recordMergeOutcomes } from "./outcomes/merge.ts";
import type { OutcomeMessage } from "./outcomes/request.ts";
import { continueReplay, type ReplayMessage } from "./replay/job.ts";
import { handleReply, type ReplyMessage } from "./replies/job.ts";
import { checkDispute } from "./verdicts/check-dispute.ts";
import { checkFixClaim } from "./verdicts/check-fix.ts";
import type { FixClaimMessage } from "./verdicts/claimed-fixes.ts";
import type { DisputeMessage } from "./verdicts/follow.ts";

export type LearningMessage =
  | AnswerMessage
  | DisputeMessage
  | FixClaimMessage
  | ImportMessage
  | LearnMessage
  | OutcomeMessage
  | ReplayMessage
  | ReplyMessage;

export function consumeLearning(install: Install, message: LearningMessage): Promise<void> {
  switch (message.kind) {
    case "dispute":
      return checkDispute(install, message);
    case "draft_learning":
      return learn(install, message);
    case "fix_claim":
      return checkFixClaim(install, message);
    case "import_history":
      return importHistory(install, message);
    case "pr_outcome":
      return recordMergeOutcomes(install, message);
    case "read_reply":
      return handleReply(install, message);
    case "replay":
      return continueReplay(install, message);
    case "reply":
      return sendAnswer(install, message);
  }
}
