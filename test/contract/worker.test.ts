import { expect, test } from "vitest";

import { useSandbox } from "../support/sandbox.ts";
import { checkRequest } from "./descriptions.ts";

const sandbox = useSandbox();

test("from sign-in to merge, the Worker asks only what GitHub describes", async () => {
  const repo = await sandbox.repo({ files: { "src/run.ts": "export {};\n" } });
  await sandbox.cookie("owner");
  const pull = await repo.openPull({
    files: { "src/run.ts": "export const run = (code) => eval(code);\n" },
  });
  await sandbox.settle();
  await pull.comment("@claude describe");
  await pull.push({ files: { "src/run.ts": "export const run = (text) => JSON.parse(text);\n" } });
  await sandbox.settle();
  await pull.merge();
  await sandbox.settle();

  // GraphQL has no OpenAPI description; the stand-in checks queries against its own schema.
  const requests = sandbox.github.log.filter(({ path }) => path !== "/graphql");
  const problems = requests.flatMap((request) =>
    checkRequest(request).map((problem) => `${request.method} ${request.path}: ${problem}`),
  );
  expect(problems).toEqual([]);
  expect(pull.reviews(), "reviews posted").not.toEqual([]);
});
