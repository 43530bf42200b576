import { ScrollText } from "lucide-react";
import { type ReactNode, useState } from "react";

import * as api from "../../../src/contract/api/skills.ts";
import { MAX_SKILL_CHARS } from "../../../src/contract/guidance.ts";
import { call, useAction, useApi, usePaged } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Section } from "../../ui/page.tsx";
import { skillName } from "../../ui/skill-names.ts";
import { Empty } from "../../ui/states.tsx";
import { Clear } from "./clear.tsx";
import { LostRules } from "./lost-rules.tsx";
import { QuickAdd } from "./quick-add.tsx";
import { RevisionEditor } from "./revision-editor.tsx";
import { History } from "./revision-history.tsx";
import { HISTORY_PAGE_SIZE, type Revisioned } from "./revisioned.ts";

import styles from "./skills.module.css";

const SAVED = {
  success: ({ revision }: api.Skill) => `Saved as revision ${revision}.`,
  inlineError: true,
};

const TIER_WORDS = {
  team: {
    purpose: "The procedure of every review that no other skill covers.",
    without: "Without it, reviews follow the built-in procedure.",
  },
  own: {
    purpose: "Only you can read it.",
    without: "Without it, the reviews that you ask for follow the team default.",
  },
  override: {
    purpose: "It takes the place of every other skill in this repository.",
    without: "Without it, this repository follows the team default.",
  },
};

function useRevisioned({ target, markdown, revision, saved, teamRules }: api.Skill): Revisioned {
  const save = useAction(api.saveSkill, SAVED);
  const restore = useAction(api.restoreSkillRevision, SAVED);
  const clear = useAction(api.clearSkill, { success: "Cleared.", inlineError: true });
  const listed = { target, limit: HISTORY_PAGE_SIZE };
  return {
    id: `skill:${target}`,
    label: skillName(target),
    markdown,
    saved,
    teamRules,
    maxChars: MAX_SKILL_CHARS,
    history: usePaged(api.listSkillRevisions, listed, (page) => page.revisions),
    read: (wanted) => call(api.getSkillRevision, { target, revision: wanted }),
    save: (edit) => save.mutateAsync({ target, revision, ...edit }),
    restore: (wanted) => restore.mutateAsync({ target, revision, restore: wanted }),
    clear: () => clear.mutateAsync({ target, revision }),
  };
}

function RestoreBuiltIn({ skill, onClose }: { skill: api.Skill; onClose: () => void }): ReactNode {
  const { target, revision } = skill;
  const restore = useAction(api.restoreBuiltInSkill, { ...SAVED, onSuccess: onClose });
  const input = { target, revision, confirm: api.RESTORE_CONFIRMATION };
  return (
    <FormDialog
      title="Restore the built-in skill?"
      submitLabel="Restore"
      danger
      confirmation={api.RESTORE_CONFIRMATION}
      action={restore}
      onSubmit={() => restore.mutate(input)}
      onClose={onClose}
    >
      <p>
        The text that ships with Winnow becomes a new revision of “{skillName(target)}”. Every edit
        and team rule leaves the skill, and stays in its history.
      </p>
      <LostRules rules={skill.teamRules} />
    </FormDialog>
  );
}

function NoSkill({
  start,
  children,
}: {
  start: (text: string) => void;
  children: string;
}): ReactNode {
  const team = useApi(api.getSkill, { target: "team" }).data?.markdown;
  const actions = (
    <>
      {team && (
        <Button variant="primary" onPress={() => start(team)}>
          Start from the team default
        </Button>
      )}
      <Button onPress={() => start("")}>Start blank</Button>
    </>
  );
  return (
    <Empty title="No skill here" icon={<ScrollText />} action={actions}>
      {children}
    </Empty>
  );
}

export function SkillEditor({ skill }: { skill: api.Skill }): ReactNode {
  const { target } = skill;
  const document = useRevisioned(skill);
  const [isRestoring, setRestoring] = useState(false);
  const { purpose, without } =
    TIER_WORDS[target === "team" || target === "own" ? target : "override"];
  const actions = (
    <>
      <Button onPress={() => setRestoring(true)}>Restore built-in</Button>
      <Clear document={document}>{without}</Clear>
    </>
  );
  return (
    <div className={styles.withSide}>
      <Section title={document.label} description={purpose} actions={actions}>
        <RevisionEditor
          document={document}
          empty={(start) => <NoSkill start={start}>{without}</NoSkill>}
        />
      </Section>
      <div>
        <QuickAdd skill={skill} />
        <History document={document} />
      </div>
      {isRestoring && <RestoreBuiltIn skill={skill} onClose={() => setRestoring(false)} />}
    </div>
  );
}
