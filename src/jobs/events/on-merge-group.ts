import type { Settings } from "../../contract/settings.ts";
import type { Repository } from "../../repositories/store.ts";
import type { Install } from "../install.ts";

export async function onMergeGroup(
  _install: Install,
  _settings: Settings,
  _repository: Repository,
  _headSha: string,
): Promise<void> {}
