import { type ReactNode, useState } from "react";

import { createToken, Scope } from "../../../src/contract/api/access.ts";
import { useAction } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { CopyButton } from "../../ui/copy-button.tsx";
import { Dialog, FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { useMe } from "../../ui/session.ts";
import { Checkbox } from "../../ui/toggles.tsx";

const SCOPE_HELP: Record<Scope, string> = {
  read: "Read all that you can see",
  "reviews:write": "Start runs, rate findings, add learnings",
  "repos:write": "Change knowledge and repository settings",
  admin: "Change the install's settings",
};

export function NewToken({ onClose }: { onClose: () => void }): ReactNode {
  const me = useMe();
  const [name, setName] = useState("");
  const [scopes, setScopes] = useState<Scope[]>(["read"]);
  const create = useAction(createToken, { inlineError: true });

  if (create.data) {
    return (
      <Dialog title="Copy your token" onClose={onClose}>
        <p>
          It is shown only this once. Give it to the command line or an agent as{" "}
          <code>WINNOW_TOKEN</code>.
        </p>
        <TextField label="Token" hideLabel value={create.data.token} isReadOnly mono autoFocus />
        <div className="row end">
          <CopyButton text={create.data.token} />
          <Button variant="primary" onPress={onClose}>
            Done
          </Button>
        </div>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title="New token"
      submitLabel="Make token"
      action={create}
      canSubmit={name.trim() !== "" && scopes.length > 0}
      onSubmit={() => create.mutate({ name, scopes })}
      onClose={onClose}
    >
      <TextField
        label="Name"
        placeholder="What will use it"
        value={name}
        onChange={setName}
        maxLength={100}
        autoFocus
      />
      <div role="group" aria-label="Scopes" className="stack tight">
        <span className="label">Scopes</span>
        {Scope.options
          .filter((scope) => me.scopes.includes(scope))
          .map((scope) => (
            <Checkbox
              key={scope}
              isSelected={scopes.includes(scope)}
              onChange={(isOn) =>
                setScopes(isOn ? [...scopes, scope] : scopes.filter((other) => other !== scope))
              }
            >
              <span>
                <code>{scope}</code> <span className="muted">{SCOPE_HELP[scope]}</span>
              </span>
            </Checkbox>
          ))}
      </div>
    </FormDialog>
  );
}
