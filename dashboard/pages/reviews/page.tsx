import { getRouteApi } from "@tanstack/react-router";
import { Play } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";

import { Button } from "../../ui/button.tsx";
import { Page } from "../../ui/page.tsx";
import { RepoPicker, useRepos } from "../../ui/repo-picker.tsx";
import { Loaded } from "../../ui/states.tsx";
import { RunLists } from "./run-lists.tsx";

// This is the first page, so what most visits never open loads on demand.
const StartRun = lazy(async () => ({ default: (await import("./start-run.tsx")).StartRun }));
const FirstSteps = lazy(async () => ({ default: (await import("./first-steps.tsx")).FirstSteps }));

const route = getRouteApi("/");

export function ReviewsPage(): ReactNode {
  const { repo } = route.useSearch();
  const repos = useRepos();
  const [isStarting, setStarting] = useState(false);
  const installed =
    repos.data?.filter(({ isRemoved }) => !isRemoved).map((each) => each.repo) ?? [];
  const actions = (
    <>
      <RepoPicker />
      {installed.length > 0 && (
        <Button variant="primary" icon={<Play />} onPress={() => setStarting(true)}>
          Start a run
        </Button>
      )}
    </>
  );
  const firstSteps = (
    <Suspense>
      <Loaded query={repos}>{() => <FirstSteps repo={repo} installed={installed.length} />}</Loaded>
    </Suspense>
  );
  return (
    <Page title="Reviews" actions={actions}>
      <RunLists empty={firstSteps} />
      {isStarting && (
        <Suspense>
          <StartRun repos={installed} preferred={repo} onClose={() => setStarting(false)} />
        </Suspense>
      )}
    </Page>
  );
}
