import type { Repository } from "../../repositories/store.ts";
import type { AdvisoryEvent, ThreadEvent } from "../../webhook/event.ts";
import type { Install } from "../install.ts";
import type { PullScope } from "../pull-scope.ts";

export async function onMerged(_scope: PullScope): Promise<void> {}

export async function onThread(_scope: PullScope, _event: ThreadEvent): Promise<void> {}

export async function onAdvisory(
  _install: Install,
  _repository: Repository,
  _event: AdvisoryEvent,
): Promise<void> {}
