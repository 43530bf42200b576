import type { ReactNode } from "react";

import { getRepoSettings, updateRepoSettings } from "../../../src/contract/api/repositories.ts";
import { getSettings } from "../../../src/contract/api/settings.ts";
import { RepositorySettingsChanges } from "../../../src/contract/settings.ts";
import { useAction, useApi } from "../../ui/api.ts";
import { Section } from "../../ui/page.tsx";
import { RepoPicker, WithRepo } from "../../ui/repo-picker.tsx";
import { useMe } from "../../ui/session.ts";
import { Loaded } from "../../ui/states.tsx";
import { REPOSITORY } from "./fields.ts";
import { SettingsForm } from "./settings-form.tsx";

function RepositoryForm({ repo }: { repo: string }): ReactNode {
  const { isAdmin } = useMe();
  const defaults = useApi(getSettings, {}).data?.repository_defaults ?? {};
  const save = useAction(updateRepoSettings, { success: "Saved.", inlineError: true });
  return (
    <Loaded query={useApi(getRepoSettings, { repo })}>
      {(settings) => (
        <SettingsForm
          fields={REPOSITORY}
          saved={settings}
          schema={RepositorySettingsChanges}
          overrides={{ keys: settings.overridden, defaults }}
          canChange={(key) => isAdmin || key !== "gate"}
          action={save}
          onSave={(changes, editedFrom, onSuccess) =>
            save.mutate({ repo, ...changes, editedFrom }, { onSuccess })
          }
        />
      )}
    </Loaded>
  );
}

export function Repositories(): ReactNode {
  return (
    <Section
      title="Repository settings"
      description="A setting follows the install's default until it is changed here."
      actions={<RepoPicker required />}
    >
      <WithRepo>{(repo) => <RepositoryForm key={repo} repo={repo} />}</WithRepo>
    </Section>
  );
}
