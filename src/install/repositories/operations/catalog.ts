import type { Operation } from "../../operations/operation.ts";
import { listRepos } from "./list.ts";
import { getRepoSettings, updateRepoSettings } from "./settings.ts";

export const repositoriesOperations: Operation[] = [listRepos, getRepoSettings, updateRepoSettings];
