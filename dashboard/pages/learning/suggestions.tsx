import { Lightbulb, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { z } from "zod";

import {
  listSuggestions,
  restoreSuggestion,
  type Suggestion,
} from "../../../src/contract/api/suggestions.ts";
import { type PagedList, useAction, usePaged } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { plural } from "../../ui/format.ts";
import { ButtonLink } from "../../ui/link.tsx";
import { Section } from "../../ui/page.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Empty, Notice, Paged } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";
import { Switch } from "../../ui/toggles.tsx";
import { OpenSuggestion, SuggestionCard } from "./open-suggestion.tsx";
import type { LearningSearch } from "./route.ts";

type Overview = z.output<typeof listSuggestions.output>;

const PAGE_SIZE = 20;
const DRAFT_POLL_MS = 2000;

function Dismissal({ suggestion }: { suggestion: Suggestion }): ReactNode {
  const { signature, dismissed } = suggestion;
  const restore = useAction(restoreSuggestion, { success: "It is suggested again." });
  return (
    <div className="stack">
      {dismissed && (
        <p className="muted">
          Dismissed by {dismissed.by.login} <Time at={dismissed.at} />
          {dismissed.note ? `: ${dismissed.note}` : "."}
        </p>
      )}
      <div className="row">
        <Button
          icon={<Undo2 />}
          isPending={restore.isPending}
          onPress={() => restore.mutate({ signature })}
        >
          Undo dismissal
        </Button>
      </div>
    </div>
  );
}

function useSuggestions(
  repo: string | undefined,
  status: "open" | "dismissed",
): PagedList<Suggestion> {
  return usePaged(listSuggestions, { repo, status, limit: PAGE_SIZE }, (page) => page.suggestions, {
    poll: (shown) => (shown?.some(({ drafting }) => drafting) ? DRAFT_POLL_MS : false),
  });
}

/** The list, and in their old places those that have left it since it was first shown. */
function useEverListed(listed: Suggestion[] = []): Suggestion[] {
  const [seen, setSeen] = useState<Suggestion[]>([]);
  const all = [...new Map([...seen, ...listed].map((one) => [one.signature, one])).values()];
  if (all.some((one, index) => one !== seen[index])) setSeen(all);
  return all;
}

function Open({ repo, overview }: Omit<Props, "showsDismissed">): ReactNode {
  const list = useSuggestions(repo, "open");
  const listed = new Set(list.data?.map(({ signature }) => signature));
  return (
    <>
      {useEverListed(list.data).map((suggestion) => (
        <OpenSuggestion
          key={suggestion.signature}
          suggestion={suggestion}
          canDraft={!overview?.missingKey}
          isGone={!listed.has(suggestion.signature)}
        />
      ))}
      <Paged list={list} empty={<NoSuggestions repo={repo} overview={overview} />}>
        {() => null}
      </Paged>
    </>
  );
}

function Dismissed({ repo }: { repo: string | undefined }): ReactNode {
  return (
    <Section title="Dismissed" description="These stay dismissed however often they recur.">
      <Paged list={useSuggestions(repo, "dismissed")} empty={<Empty title="None dismissed" />}>
        {(suggestions) =>
          suggestions.map((suggestion) => (
            <SuggestionCard key={suggestion.signature} suggestion={suggestion}>
              <Dismissal suggestion={suggestion} />
            </SuggestionCard>
          ))
        }
      </Paged>
    </Section>
  );
}

function NoSuggestions({ repo, overview }: Omit<Props, "showsDismissed">): ReactNode {
  const edit = (
    <ButtonLink to="/guidance" search={{ repo, tab: "skill" }}>
      Write a rule yourself
    </ButtonLink>
  );
  return (
    <Empty title="Nothing to suggest" icon={<Lightbulb />} action={edit}>
      {overview &&
        `A rule is suggested once your team has dropped or edited the same complaint ${plural(overview.minFindings, "time")}, on ${plural(overview.minPullRequests, "pull request")} or more.`}
    </Empty>
  );
}

interface Props {
  repo: string | undefined;
  overview: Overview | undefined;
  showsDismissed: boolean;
}

export function Suggestions({ repo, overview, showsDismissed }: Props): ReactNode {
  const setSearch = useSetSearch<LearningSearch>();
  const toggle = (showsDismissed || Boolean(overview?.dismissed)) && (
    <Switch
      isSelected={showsDismissed}
      onChange={(on) => setSearch({ dismissed: on || undefined })}
    >
      Show dismissed <span className="count">{overview?.dismissed}</span>
    </Switch>
  );
  const connect = (
    <ButtonLink to="/settings" search={{ tab: "account" }} size="small">
      Connect a key
    </ButtonLink>
  );
  return (
    <>
      <Section
        title="Suggested rules"
        description="Complaints that your team keeps dropping or rewording. None becomes a rule until you accept it."
        actions={toggle}
      >
        {overview?.missingKey && overview.open > 0 && (
          <Notice action={connect}>
            {overview.missingKey} You can still write a rule yourself.
          </Notice>
        )}
        <Open repo={repo} overview={overview} />
      </Section>
      {showsDismissed && <Dismissed repo={repo} />}
    </>
  );
}
