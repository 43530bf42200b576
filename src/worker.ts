import { app } from "./api/app.ts";

export { PullRequest } from "./pull-request/object.ts";
export { SpendLedger } from "./spend/ledger-object.ts";

export default { fetch: app.fetch } satisfies ExportedHandler<Env>;
