import { fullName, type PullScope, sameName } from "../hub.ts";
import type { CheckRun } from "../records.ts";
import { APP_ID } from "../store.ts";
import { authorize } from "./access.ts";
import type { Call } from "./call.ts";
import { actorNode, connection, PAGE, type Page } from "./graph-nodes.ts";

const DEFAULT_BRANCH = "main";
/** The id of GitHub Actions' App. */
const CI_APP_ID = 15_368;
const CLOSES =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+(?:([\w.-]+\/[\w.-]+)?#|https?:\/\/[^/\s]+\/([\w.-]+\/[\w.-]+)\/issues\/)(\d+)\b/gi;

export const PULL_CONTEXT_SCHEMA = `
  enum CheckRunType { ALL LATEST }
  enum CheckConclusionState {
    ACTION_REQUIRED CANCELLED FAILURE NEUTRAL SKIPPED STALE STARTUP_FAILURE SUCCESS TIMED_OUT
  }
  input CheckRunFilter { checkType: CheckRunType, conclusions: [CheckConclusionState!] }
  type App { databaseId: Int }
  type CheckRun { name: String!, title: String, summary: String }
  type CheckSuite { app: App, checkRuns(${PAGE}, filterBy: CheckRunFilter): CheckRunConnection }
  type Issue { number: Int!, title: String!, body: String!, repository: Repository! }
  type IssueComment { author: Actor, body: String!, createdAt: DateTime!, isMinimized: Boolean! }
  type PullRequestReview { author: Actor, body: String!, createdAt: DateTime!, isMinimized: Boolean! }
  type PullRequestCommit { commit: Commit! }
  extend type Commit { checkSuites(${PAGE}): CheckSuiteConnection }
  extend type PullRequest {
    closingIssuesReferences(${PAGE}): IssueConnection
    comments(${PAGE}): IssueCommentConnection!
    reviews(${PAGE}): PullRequestReviewConnection
    commits(${PAGE}): PullRequestCommitConnection!
  }
  ${["CheckRun", "CheckSuite", "Issue", "IssueComment", "PullRequestReview", "PullRequestCommit"]
    .map(
      (node) =>
        `type ${node}Connection { totalCount: Int!, pageInfo: PageInfo!, nodes: [${node}] }`,
    )
    .join("\n")}
`;

interface Filtered extends Page {
  filterBy?: { checkType?: string; conclusions?: string[] };
}

/** GitHub reads closing keywords only in a pull request to the default branch. */
function closedIssues({ hub, repo, pull }: PullScope): object[] {
  if (pull.baseRef !== DEFAULT_BRANCH) return [];
  const issues = Array.from((pull.body ?? "").matchAll(CLOSES)).flatMap(
    ([, short, linked, number]) => {
      const home = hub.state.repositories.find((it) =>
        sameName(fullName(it), short ?? linked ?? fullName(repo)),
      );
      const issue = home?.issues?.find((it) => String(it.number) === number);
      return issue ? [[issue, { ...issue, repository: { databaseId: home?.id } }] as const] : [];
    },
  );
  return [...new Map(issues).values()];
}

function suiteNode(appId: number, runs: CheckRun[]): object {
  return {
    app: { databaseId: appId },
    checkRuns({ filterBy = {}, ...page }: Filtered): object {
      const wanted = runs
        .filter(
          (run) =>
            filterBy.checkType !== "LATEST" ||
            runs.findLast(({ name }) => name === run.name) === run,
        )
        .filter(
          ({ conclusion }) =>
            filterBy.conclusions?.includes(conclusion?.toUpperCase() ?? "") ?? true,
        );
      return connection(wanted, ({ name, output }) => ({ name, ...output }))(page);
    },
  };
}

/** The fields of GraphQL's `PullRequest` that tell of its issues, its discussion and its checks. */
export function pullContextNode(call: Call, scope: PullScope): object {
  const { repo, pull } = scope;
  const said = (
    { user, body }: { user: string; body: string },
    createdAt: string | null,
  ): object => ({
    author: actorNode(scope, user),
    body,
    createdAt,
    isMinimized: false,
  });
  const commitNode = (oid: string): object => ({
    oid,
    checkSuites(page: Page): object {
      authorize(call, repo, "checks", "read");
      const on = (runs: CheckRun[] = []): CheckRun[] =>
        runs.filter(({ headSha }) => headSha === oid);
      const suites = [suiteNode(APP_ID, on(repo.checkRuns)), suiteNode(CI_APP_ID, on(repo.ciRuns))];
      return connection(suites, (suite) => suite)(page);
    },
  });
  return {
    closingIssuesReferences(page: Page): object {
      authorize(call, repo, "issues", "read");
      return connection(closedIssues(scope), (issue) => issue)(page);
    },
    comments: connection(pull.issueComments, (comment) => said(comment, comment.createdAt)),
    reviews: connection(
      pull.reviews.filter(({ state }) => state !== "PENDING"),
      (review) => said(review, review.submittedAt),
    ),
    commits: connection(pull.commits, (oid) => ({ commit: commitNode(oid) })),
  };
}
