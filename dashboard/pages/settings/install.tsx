import type { ReactNode } from "react";
import type { z } from "zod";

import { listModels } from "../../../src/contract/api/runs.ts";
import { getSettings, updateSettings } from "../../../src/contract/api/settings.ts";
import { type Settings, SettingsChanges } from "../../../src/contract/settings.ts";
import { useAction, useApi } from "../../ui/api.ts";
import { Section } from "../../ui/page.tsx";
import { useMe } from "../../ui/session.ts";
import { Loaded, Notice } from "../../ui/states.tsx";
import { AccountLookup } from "./account-lookup.tsx";
import type { Field } from "./field-values.ts";
import * as fields from "./fields.ts";
import { Prices } from "./prices.tsx";
import { SettingsForm } from "./settings-form.tsx";

interface GroupProps {
  name: Exclude<keyof Settings, "prices">;
  title: string;
  description?: ReactNode;
  fields: Record<string, Field>;
  settings: Settings;
}

function Group({ name, fields, settings, ...heading }: GroupProps): ReactNode {
  const { isAdmin } = useMe();
  const save = useAction(updateSettings, { success: "Saved.", inlineError: true });
  const schema: z.ZodType = SettingsChanges.shape[name];
  return (
    <Section {...heading}>
      <SettingsForm
        prefix={`${name}.`}
        fields={fields}
        saved={settings[name]}
        schema={schema}
        canChange={() => isAdmin}
        action={save}
        onSave={(changes, editedFrom, onSuccess) =>
          save.mutate({ [name]: changes, editedFrom }, { onSuccess })
        }
      />
    </Section>
  );
}

function WithSettings({ children }: { children: (settings: Settings) => ReactNode }): ReactNode {
  const { isAdmin } = useMe();
  return (
    <>
      {!isAdmin && <Notice>Only an admin can change these settings.</Notice>}
      <Loaded query={useApi(getSettings, {})}>{children}</Loaded>
    </>
  );
}

export function InstallSettings(): ReactNode {
  const priced = useApi(listModels, {}).data?.models ?? [];
  return (
    <WithSettings>
      {(settings) => {
        const { reviewer, judge, drafter, fallback } = settings.models;
        const models = fields.modelFields([...priced, reviewer, judge, drafter, fallback]);
        return (
          <>
            <Group
              name="repository_defaults"
              title="Repository defaults"
              description="Each repository follows these, unless it sets its own."
              fields={fields.REPOSITORY}
              settings={settings}
            />
            <Group
              name="models"
              title="Models"
              description="To use one that is not listed, give it a price under Budget."
              fields={models}
              settings={settings}
            />
            <Group name="skills" title="Skill library" fields={fields.SKILLS} settings={settings} />
            <Group name="limits" title="Limits" fields={fields.LIMITS} settings={settings} />
            <Group name="jobs" title="Jobs" fields={fields.JOBS} settings={settings} />
          </>
        );
      }}
    </WithSettings>
  );
}

export function BudgetSettings(): ReactNode {
  return (
    <WithSettings>
      {(settings) => (
        <>
          <Group
            name="budget"
            title="Caps"
            description="A number left blank goes back to its default."
            fields={fields.BUDGET}
            settings={settings}
          />
          <Group
            name="pacer"
            title="Pacing"
            description="Triggers that arrive during the wait fold into one run."
            fields={fields.PACER}
            settings={settings}
          />
          <Prices prices={settings.prices} />
        </>
      )}
    </WithSettings>
  );
}

export function AccessSettings(): ReactNode {
  const { isAdmin } = useMe();
  const description = (
    <>
      The lists hold numeric GitHub ids, because a login can change hands. The variable{" "}
      <code>ADMIN_USER_IDS</code> names the admins.
    </>
  );
  return (
    <>
      <WithSettings>
        {(settings) => (
          <Group
            name="access"
            title="Who is trusted"
            description={description}
            fields={fields.ACCESS}
            settings={settings}
          />
        )}
      </WithSettings>
      {isAdmin && <AccountLookup />}
    </>
  );
}
