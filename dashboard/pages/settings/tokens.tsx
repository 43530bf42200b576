import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";

import { type ApiToken, listTokens, revokeToken } from "../../../src/contract/api/access.ts";
import { useAction, usePaged } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { Section } from "../../ui/page.tsx";
import { Empty, Paged } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { NewToken } from "./new-token.tsx";

function Revoke({ token, onClose }: { token: ApiToken; onClose: () => void }): ReactNode {
  const revoke = useAction(revokeToken, {
    success: "Token revoked.",
    inlineError: true,
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Revoke “${token.name}”?`}
      submitLabel="Revoke"
      danger
      action={revoke}
      onSubmit={() => revoke.mutate({ id: token.id })}
      onClose={onClose}
    >
      <p>Whatever uses it stops working at once. This cannot be undone.</p>
    </FormDialog>
  );
}

export function Tokens(): ReactNode {
  const tokens = usePaged(listTokens, {}, (page) => page.tokens);
  const [isMaking, setMaking] = useState(false);
  const [revoking, setRevoking] = useState<ApiToken>();
  const columns: Column<ApiToken>[] = [
    { header: "Name", kind: "main", cell: ({ name }) => <span className="label">{name}</span> },
    {
      header: "Scopes",
      cell: ({ scopes }) => (
        <span className="row">
          {scopes.map((scope) => (
            <code key={scope}>{scope}</code>
          ))}
        </span>
      ),
    },
    { header: "Owner", cell: ({ owner }) => owner.login },
    { header: "Made", cell: ({ createdAt }) => <Time at={createdAt} /> },
    {
      header: "Last used",
      cell: ({ lastUsedAt }) => (lastUsedAt ? <Time at={lastUsedAt} /> : "Never"),
    },
    {
      header: "Actions",
      kind: "actions",
      cell: (token) => (
        <Button size="small" aria-label={`Revoke ${token.name}`} onPress={() => setRevoking(token)}>
          Revoke
        </Button>
      ),
    },
  ];
  const empty = (
    <Empty title="No tokens" icon={<KeyRound />}>
      Make one for <code>winnow login</code>, a script, or a coding agent at{" "}
      <code>{location.origin}/mcp</code>.
    </Empty>
  );
  return (
    <Section
      title="API tokens"
      description="A token acts as an agent, and can do no more than its owner."
      actions={
        <Button variant="primary" icon={<Plus />} onPress={() => setMaking(true)}>
          New token
        </Button>
      }
    >
      <Paged list={tokens} empty={empty}>
        {(rows) => (
          <Table label="API tokens" columns={columns} rows={rows} rowKey={({ id }) => id} />
        )}
      </Paged>
      {isMaking && <NewToken onClose={() => setMaking(false)} />}
      {revoking && <Revoke token={revoking} onClose={() => setRevoking(undefined)} />}
    </Section>
  );
}
