import * as api from "../../../contract/api/suppression.ts";
import { operation } from "../../../install/operations/operation.ts";
import { applySuppression } from "../suppression.ts";

/** No account has this id. */
const NO_AUTHOR = -1;

export const checkSuppression = operation(
  api.checkSuppression,
  { scope: "read" },
  async ({ repo, findings, authorId = NO_AUTHOR, blockOn }, context) => {
    const { id } = await context.repository(repo);
    return { hidings: await applySuppression(context.db, id, findings, { authorId, blockOn }) };
  },
);
