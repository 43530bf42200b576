import { Lightbulb, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { z } from "zod";

import {
  listSuggestions,
  restoreSuggestion,
  type Suggestion,
} from "../../../src/contract/api/suggestions.ts";
import { useAction, usePaged } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { plural } from "../../ui/format.ts";
import { ButtonLink } from "../../ui/link.tsx";
import { Card, Section } from "../../ui/page.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Empty, Notice, Paged } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";
import { Switch } from "../../ui/toggles.tsx";
import { Evidence } from "./evidence.tsx";
import { ProposedRule } from "./proposed-rule.tsx";
import type { SkillsSearch } from "./route.ts";

import styles from "./skills.module.css";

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

interface ListProps {
  repo: string | undefined;
  status: "open" | "dismissed";
  empty: ReactNode;
  /** What can be done with one, beside its evidence. */
  children: (suggestion: Suggestion) => ReactNode;
}

function SuggestionList({ repo, status, empty, children }: ListProps): ReactNode {
  const list = usePaged(
    listSuggestions,
    { repo, status, limit: PAGE_SIZE },
    (page) => page.suggestions,
    { poll: (shown) => (shown?.some(({ drafting }) => drafting) ? DRAFT_POLL_MS : false) },
  );
  return (
    <Paged list={list} empty={empty}>
      {(suggestions) =>
        suggestions.map((suggestion) => (
          <Card key={suggestion.signature} flush>
            <article className={styles.suggestion} aria-label={suggestion.gist}>
              <Evidence suggestion={suggestion} />
              {children(suggestion)}
            </article>
          </Card>
        ))
      }
    </Paged>
  );
}

function NoSuggestions({ overview }: { overview: Overview | undefined }): ReactNode {
  const edit = (
    <ButtonLink from="/skills" search={(search) => ({ ...search, tab: "skill" })}>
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
  const setSearch = useSetSearch<SkillsSearch>();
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
        <SuggestionList repo={repo} status="open" empty={<NoSuggestions overview={overview} />}>
          {(suggestion) => (
            <ProposedRule suggestion={suggestion} canDraft={!overview?.missingKey} />
          )}
        </SuggestionList>
      </Section>
      {showsDismissed && (
        <Section title="Dismissed" description="These stay dismissed however often they recur.">
          <SuggestionList repo={repo} status="dismissed" empty={<Empty title="None dismissed" />}>
            {(suggestion) => <Dismissal suggestion={suggestion} />}
          </SuggestionList>
        </Section>
      )}
    </>
  );
}
