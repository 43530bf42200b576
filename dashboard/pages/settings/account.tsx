import { type ReactNode, useState } from "react";

import { getSkill } from "../../../src/contract/api/skills.ts";
import {
  connectPersonalKey,
  getPersonalKey,
  removePersonalKey,
} from "../../../src/contract/api/spend.ts";
import { useAction, useApi } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { ButtonLink } from "../../ui/link.tsx";
import { Card, Section } from "../../ui/page.tsx";
import { Failed, Loaded } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";

function ConnectKey(): ReactNode {
  const [apiKey, setApiKey] = useState("");
  const connect = useAction(connectPersonalKey, { success: "Key connected.", inlineError: true });
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        connect.mutate({ apiKey });
      }}
    >
      <div className="row bottom">
        <div className="grow">
          <TextField
            label="Anthropic API key"
            type="password"
            value={apiKey}
            onChange={setApiKey}
            mono
          />
        </div>
        <Button type="submit" isDisabled={apiKey.trim() === ""} isPending={connect.isPending}>
          Connect
        </Button>
      </div>
      <Failed error={connect.error} />
    </form>
  );
}

function ConnectedKey({ since }: { since: string }): ReactNode {
  const remove = useAction(removePersonalKey, { success: "Key removed." });
  return (
    <div className="row spread">
      <p>
        You connected a key <Time at={since} />.
      </p>
      <Button isPending={remove.isPending} onPress={() => remove.mutate({})}>
        Remove key
      </Button>
    </div>
  );
}

export function Account(): ReactNode {
  const skill = useApi(getSkill, { target: "own" });
  const key = useApi(getPersonalKey, {});
  return (
    <>
      <Section
        title="Your review skill"
        description="Once you select it, it guides the reviews that you ask for, except on your own pull requests."
      >
        <Card>
          <Loaded query={skill}>
            {({ markdown, revision }) => (
              <div className="row spread">
                <p>{markdown === null ? "You have none." : `Yours is at revision ${revision}.`}</p>
                <ButtonLink to="/guidance" search={{ tab: "skill", target: "own" }}>
                  {markdown === null ? "Write your own" : "Edit your skill"}
                </ButtonLink>
              </div>
            )}
          </Loaded>
        </Card>
      </Section>
      <Section
        title="Your Anthropic key"
        description="It pays for the drafts that you ask for. It is stored encrypted, and never shown again."
      >
        <Card>
          <Loaded query={key}>
            {({ connectedAt }) =>
              connectedAt ? <ConnectedKey since={connectedAt} /> : <ConnectKey />
            }
          </Loaded>
        </Card>
      </Section>
    </>
  );
}
