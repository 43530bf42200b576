import { LibraryBig } from "lucide-react";
import { type ReactNode, useState } from "react";

import {
  getLibrarySkill,
  listLibrary,
  removeLibrarySkill,
} from "../../../src/contract/api/library.ts";
import { getSettings } from "../../../src/contract/api/settings.ts";
import type { LibraryEntry } from "../../../src/contract/guidance.ts";
import { useAction, useApi, usePaged } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog, FormDialog } from "../../ui/dialog.tsx";
import { formatCount, humanize } from "../../ui/format.ts";
import { ButtonLink } from "../../ui/link.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Section } from "../../ui/page.tsx";
import { useMe } from "../../ui/session.ts";
import { Empty, Loaded, Notice, Paged } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { UploadSkills } from "./upload-skills.tsx";

interface DialogProps {
  name: string;
  onClose: () => void;
}

function Read({ name, onClose }: DialogProps): ReactNode {
  const read = useApi(getLibrarySkill, { name });
  return (
    <Dialog title={name} wide onClose={onClose}>
      <Loaded query={read}>
        {({ skill }) => (
          <>
            <p className="muted">{skill.description}</p>
            {skill.oversized.length > 0 && (
              <Notice tone="warning">Too large to keep: {skill.oversized.join(", ")}</Notice>
            )}
            <Markdown>{skill.body}</Markdown>
            {skill.references.map(({ path, text }) => (
              <details key={path}>
                <summary className="mono">{path}</summary>
                <Markdown>{text}</Markdown>
              </details>
            ))}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

function Remove({ name, onClose }: DialogProps): ReactNode {
  const remove = useAction(removeLibrarySkill, {
    success: "Skill removed.",
    inlineError: true,
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Remove “${name}”?`}
      submitLabel="Remove"
      danger
      action={remove}
      onSubmit={() => remove.mutate({ name })}
      onClose={onClose}
    >
      <p>Reviews stop using it. To get it back, upload it again.</p>
    </FormDialog>
  );
}

function Use(): ReactNode {
  const skills = useApi(getSettings, {}).data?.skills;
  if (!skills) return null;
  const link = (
    <ButtonLink to="/settings" search={{ tab: "install" }} size="small">
      Library settings
    </ButtonLink>
  );
  const loading = skills.loading === "inline" ? "in the prompt" : "on demand";
  return (
    <Notice tone={skills.enabled ? "success" : "info"} action={link}>
      {skills.enabled
        ? `Reviews get these ${loading}, up to ${formatCount(skills.max_skills_tokens)} tokens.`
        : "The library is off, so reviews do not use it."}{" "}
      {skills.paths.length > 0 && `Only these folders count: ${skills.paths.join(", ")}. `}A
      repository can choose otherwise in <code>.winnow/config.toml</code>.
    </Notice>
  );
}

function Summary({ entry }: { entry: LibraryEntry }): ReactNode {
  return (
    <>
      <span className="label">{entry.name}</span>
      <p className="muted">{entry.description}</p>
    </>
  );
}

export function Library(): ReactNode {
  const { isAdmin } = useMe();
  const skills = usePaged(listLibrary, {}, (page) => page.skills);
  const [reading, setReading] = useState<string>();
  const [removing, setRemoving] = useState<string>();
  const columns: Column<LibraryEntry>[] = [
    { header: "Skill", kind: "main", cell: (entry) => <Summary entry={entry} /> },
    { header: "Folder", kind: "name", cell: ({ folder }) => folder && <code>{folder}</code> },
    { header: "Origin", cell: ({ origin }) => humanize(origin) },
    { header: "Characters", kind: "number", cell: ({ chars }) => formatCount(chars) },
    {
      header: "Actions",
      kind: "actions",
      cell: ({ name, origin }) => (
        <div className="row">
          {isAdmin && origin === "uploaded" && (
            <Button size="small" aria-label={`Remove ${name}`} onPress={() => setRemoving(name)}>
              Remove
            </Button>
          )}
          <Button size="small" aria-label={`Read ${name}`} onPress={() => setReading(name)}>
            Read
          </Button>
        </div>
      ),
    },
  ];
  const empty = (
    <Empty title="The library is empty" icon={<LibraryBig />}>
      An admin adds skills here, or with <code>winnow skills push</code>.
    </Empty>
  );
  return (
    <Section
      title="Library"
      description={`Install-wide skills in the Agent Skills format. A review gets those that fit its change.${isAdmin ? "" : " Only an admin adds or removes one."}`}
      actions={isAdmin && <UploadSkills />}
    >
      <Use />
      <Paged list={skills} empty={empty}>
        {(rows) => (
          <Table label="Library" columns={columns} rows={rows} rowKey={({ name }) => name} />
        )}
      </Paged>
      {reading && <Read name={reading} onClose={() => setReading(undefined)} />}
      {removing && <Remove name={removing} onClose={() => setRemoving(undefined)} />}
    </Section>
  );
}
