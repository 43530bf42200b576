import { MapPinned, Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";

import * as api from "../../../src/contract/api/profile.ts";
import { call, useAction, useApi, usePaged } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Section } from "../../ui/page.tsx";
import { Empty, Loaded, Notice } from "../../ui/states.tsx";
import { useTextDraft } from "../../ui/text-draft.ts";
import { BuiltProfile } from "./built-profile.tsx";
import { Clear } from "./clear.tsx";
import { RevisionEditor } from "./revision-editor.tsx";
import { History } from "./revision-history.tsx";
import { HISTORY_PAGE_SIZE, type Revisioned } from "./revisioned.ts";

import styles from "./skills.module.css";

type GlobProblems = NonNullable<api.RepositoryProfile["stale"]>;

const SAVED = {
  success: ({ revision }: api.RepositoryProfile) => `Saved as revision ${revision}.`,
  inlineError: true,
};

const OUTLINE = `# Repository profile

## Summary

What this repository is for.

## Critical paths

### \`src/billing/**\`

Why a mistake here hurts.

- A check to walk on every change here

## Risk paths

- Migrations: \`migrations/**\`

## Review rules

## Do not flag
`;

function useRevisioned(repo: string, profile: api.RepositoryProfile): Revisioned {
  const { markdown, revision, saved } = profile;
  const save = useAction(api.saveProfile, SAVED);
  const restore = useAction(api.restoreProfileRevision, SAVED);
  const listed = { repo, limit: HISTORY_PAGE_SIZE };
  return {
    id: `profile:${repo}`,
    label: `Profile of ${repo}`,
    markdown,
    saved,
    teamRules: [],
    maxChars: api.MAX_PROFILE_CHARS,
    history: usePaged(api.listProfileRevisions, listed, (page) => page.revisions),
    read: (wanted) => call(api.getProfileRevision, { repo, revision: wanted }),
    save: (edit) => save.mutateAsync({ repo, revision, ...edit }),
    restore: (wanted) => restore.mutateAsync({ repo, revision, restore: wanted }),
    clear: () => save.mutateAsync({ repo, revision, markdown: null }),
  };
}

function Problems({ globs, children }: { globs: GlobProblems; children: string }): ReactNode {
  if (globs.length === 0) return null;
  return (
    <Notice tone="warning">
      <strong>{children}</strong>
      {globs.map(({ glob, reason }, index) => (
        <p key={index}>
          <code>{glob}</code> {reason}
        </p>
      ))}
    </Notice>
  );
}

function ProfileEditor({
  repo,
  profile,
}: {
  repo: string;
  profile: api.RepositoryProfile;
}): ReactNode {
  const document = useRevisioned(repo, profile);
  const [isAsking, setAsking] = useState(false);
  const built = useTextDraft(`built-profile:${repo}`, null);
  const build = useAction(api.buildProfile, {
    onSuccess: ({ draft }) => built.edit(draft.markdown),
  });
  function startBuilding(): void {
    setAsking(false);
    build.mutate({ repo, save: false });
  }
  const isEmpty = profile.markdown === null;
  const buildButton = (
    <Button
      variant={isEmpty ? "primary" : undefined}
      icon={<Sparkles />}
      isPending={build.isPending}
      onPress={() => setAsking(true)}
    >
      {isEmpty ? "Build a profile" : "Build again"}
    </Button>
  );
  const actions = !isEmpty && (
    <>
      {buildButton}
      <Clear document={document}>Reviews then walk no checks and raise no risk banner.</Clear>
    </>
  );
  function empty(start: (text: string) => void): ReactNode {
    const choices = (
      <>
        {buildButton}
        <Button onPress={() => start(OUTLINE)}>Write one</Button>
      </>
    );
    return (
      <Empty title="No profile yet" icon={<MapPinned />} action={choices}>
        Standard and deep reviews walk the checks of each critical path that a change touches, and a
        risk path raises a banner.
      </Empty>
    );
  }
  return (
    <div className={styles.withSide}>
      <Section title={document.label} description="Where a mistake hurts most." actions={actions}>
        {built.isEdited && (
          <BuiltProfile document={document} built={built}>
            <Problems globs={build.data?.dropped ?? []}>Left out of the draft</Problems>
          </BuiltProfile>
        )}
        {profile.stale ? (
          <Problems globs={profile.stale}>Paths that no longer fit the default branch</Problems>
        ) : (
          <Notice>
            The repository's files could not be listed, so its paths were not checked.
          </Notice>
        )}
        <RevisionEditor document={document} empty={empty} />
      </Section>
      <div>
        <History document={document} />
      </div>
      {isAsking && (
        <FormDialog
          title="Build the profile?"
          submitLabel="Build"
          onSubmit={startBuilding}
          onClose={() => setAsking(false)}
        >
          <p>
            One model call drafts it from the tree, manifests, <code>CODEOWNERS</code>, CI files and
            recent changes. You see the draft first, and nothing is replaced until you save it.
          </p>
        </FormDialog>
      )}
    </div>
  );
}

export function Profile({ repo }: { repo: string }): ReactNode {
  const profile = useApi(api.getProfile, { repo });
  return <Loaded query={profile}>{(read) => <ProfileEditor repo={repo} profile={read} />}</Loaded>;
}
