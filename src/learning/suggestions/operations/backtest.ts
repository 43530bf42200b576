import * as api from "../../../contract/api/backtest.ts";
import { operation } from "../../../install/operations/operation.ts";
import { checkedScope } from "../../../platform/text/path-scope.ts";
import { isoTime } from "../../../platform/time.ts";
import { replayLatest } from "../../replay/install-log.ts";
import { backtest, readPast } from "../backtest.ts";
import { backtestView, openViewer } from "./view.ts";

export const runBacktest = operation(
  api.runBacktest,
  { scope: "read" },
  async ({ text, repo, scope }, context) => {
    const viewer = await openViewer(context, repo);
    const past = await readPast(context.db, viewer.repositoryIds);
    return backtestView(viewer, backtest(past, text, checkedScope(scope ?? null)));
  },
);

export const replayDecisions = operation(
  api.replayDecisions,
  { scope: "read" },
  async ({ repo }, context) => {
    const { repositoryIds } = await openViewer(context, repo);
    const { span, ...result } = await replayLatest(context.db, repositoryIds);
    return { ...result, from: span && isoTime(span.from), to: span && isoTime(span.to) };
  },
);
