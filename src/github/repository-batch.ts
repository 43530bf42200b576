import { z } from "zod";

import type { GitHubApi, GitHubApp } from "./app.ts";
import { hasStatus } from "./fault.ts";
import { sendQuery } from "./graphql.ts";
import type { RepositoryFacts } from "./installations.ts";

export type InstalledRepository = Pick<RepositoryFacts, "id" | "name" | "installationId">;

/** The same fields, asked of each repository. */
interface Question<Answer> {
  fields: string;
  /** The query's variables, all of them text. */
  variables?: Record<string, string>;
  answer: z.ZodType<Answer>;
}

const BATCH_SIZE = 100;

const Nodes = z.record(z.string(), z.looseObject({ databaseId: z.number() }).nullable());

async function askBatch<Answer>(
  api: GitHubApi,
  batch: readonly InstalledRepository[],
  { fields, variables = {}, answer }: Question<Answer>,
): Promise<[number, Answer][]> {
  const declared = Object.keys(variables).map((name) => `$${name}: String!`);
  const selections = batch.map(({ id, name }) => {
    const [owner, repo] = name.split("/").map((part) => JSON.stringify(part));
    return `r${id}: repository(owner: ${owner}, name: ${repo}) { databaseId ${fields} }`;
  });
  const head = declared.length > 0 ? `query(${declared.join(", ")})` : "query";
  const query = `${head} { ${selections.join(" ")} }`;
  const nodes = Nodes.parse((await sendQuery(api, query, variables, ["FORBIDDEN"])).data);
  return batch.flatMap(({ id }): [number, Answer][] => {
    const node = nodes[`r${id}`];
    // A name can pass to another repository; an id cannot.
    const parsed = node?.databaseId === id ? answer.safeParse(node) : undefined;
    return parsed?.success ? [[id, parsed.data]] : [];
  });
}

/** Costs one request for 100 repositories. One that GitHub would not speak of has no answer. */
export async function askRepositories<Answer>(
  github: GitHubApp,
  repositories: readonly InstalledRepository[],
  question: Question<Answer>,
): Promise<Map<number, Answer>> {
  const answers: [number, Answer][] = [];
  for (const [id, own] of Map.groupBy(repositories, ({ installationId }) => installationId)) {
    for (let start = 0; start < own.length; start += BATCH_SIZE) {
      const batch = own.slice(start, start + BATCH_SIZE);
      try {
        answers.push(...(await askBatch(github.installation(id), batch, question)));
      } catch (error) {
        // The installation was suspended or deleted.
        if (!hasStatus(error, 403, 404)) throw error;
      }
    }
  }
  return new Map(answers);
}

/** Whether each is private at this moment, by its id. */
export function readPrivacy(
  github: GitHubApp,
  repositories: readonly InstalledRepository[],
): Promise<Map<number, boolean>> {
  const answer = z.object({ isPrivate: z.boolean() }).transform(({ isPrivate }) => isPrivate);
  return askRepositories(github, repositories, { fields: "isPrivate", answer });
}
