import { type ReactNode, useState } from "react";

import { findAccount } from "../../../src/contract/api/settings.ts";
import { useApi } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { Card, Section } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";

function Answer({ name }: { name: string }): ReactNode {
  return (
    <Loaded query={useApi(findAccount, { name })}>
      {({ account }) => (
        <p role="status">
          {account ? `${account.login} has the id ${account.id}` : "GitHub knows no such account."}
        </p>
      )}
    </Loaded>
  );
}

export function AccountLookup(): ReactNode {
  const [text, setText] = useState("");
  const [asked, setAsked] = useState("");
  return (
    <Section title="Look up an account">
      <Card>
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            setAsked(text.trim().replace(/^@/, ""));
          }}
        >
          <div className="row bottom">
            <TextField
              label="Login or id"
              placeholder="dependabot[bot]"
              value={text}
              onChange={setText}
            />
            <Button type="submit">Look up</Button>
          </div>
          {asked && <Answer name={asked} />}
        </form>
      </Card>
    </Section>
  );
}
