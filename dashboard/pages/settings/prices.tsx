import { type ReactNode, useState } from "react";
import type { z } from "zod";

import { updateSettings } from "../../../src/contract/api/settings.ts";
import { Price, type Settings } from "../../../src/contract/settings.ts";
import { useAction } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { plainMessages } from "../../ui/failure.ts";
import { TextField } from "../../ui/field.tsx";
import { formatPrice, humanize } from "../../ui/format.ts";
import { Overtaken } from "../../ui/overtaken.tsx";
import { Section } from "../../ui/page.tsx";
import { useMe } from "../../ui/session.ts";
import { Empty } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { numberOf } from "./field-values.ts";

const PARTS = Price.keyof().options;

function listed(price: Price): string {
  return PARTS.map(
    (part) => `${formatPrice(price[part])} for ${humanize(part).toLowerCase()}`,
  ).join(", ");
}

interface PriceDialogProps {
  prices: Settings["prices"];
  onClose: () => void;
}

/** Refused if the model's price is no longer the one in `seen`. */
function priceChange(
  seen: Settings["prices"],
  model: string,
  price: Price | null,
): z.input<typeof updateSettings.input> {
  return { prices: { [model]: price }, editedFrom: { [`prices.${model}`]: seen[model] ?? null } };
}

function PriceDialog({ prices, onClose }: PriceDialogProps): ReactNode {
  const [seen, setSeen] = useState(prices);
  const [model, setModel] = useState("");
  const [texts, setTexts] = useState<Record<string, string>>({});
  const save = useAction(updateSettings, {
    success: "Saved.",
    inlineError: true,
    onSuccess: onClose,
  });
  const price = Price.safeParse(
    Object.fromEntries(PARTS.map((part) => [part, numberOf(texts[part] ?? "")])),
    { error: plainMessages },
  );
  const name = model.trim();
  const current = prices[name];
  const isOvertaken =
    JSON.stringify(current) !== JSON.stringify(seen[name]) && !save.isPending && !save.isSuccess;
  function keepMine(): void {
    setSeen(prices);
    save.reset();
  }
  return (
    <FormDialog
      title="Set a model's price"
      submitLabel="Save"
      action={isOvertaken ? undefined : save}
      canSubmit={price.success && name !== "" && !isOvertaken}
      onSubmit={() => price.success && save.mutate(priceChange(seen, name, price.data))}
      onClose={onClose}
    >
      <TextField label="Model" value={model} onChange={setModel} mono autoFocus />
      {PARTS.map((part) => (
        <TextField
          key={part}
          label={humanize(part)}
          placeholder="Dollars per million tokens"
          inputMode="decimal"
          value={texts[part] ?? ""}
          error={texts[part] && price.error?.issues.find(({ path }) => path[0] === part)?.message}
          onChange={(text) => setTexts({ ...texts, [part]: text })}
        />
      ))}
      {isOvertaken && (
        <Overtaken keepLabel="Keep my values" onKeep={keepMine}>
          <p>
            While you were editing, someone{" "}
            {current ? `set this price to ${listed(current)}` : "removed this price"}.
          </p>
        </Overtaken>
      )}
    </FormDialog>
  );
}

type Row = [model: string, price: Price];

export function Prices({ prices }: { prices: Settings["prices"] }): ReactNode {
  const { isAdmin } = useMe();
  const [isAdding, setAdding] = useState(false);
  const remove = useAction(updateSettings, { success: "Price removed." });
  const rows = Object.entries(prices);
  const columns: Column<Row>[] = [
    { header: "Model", kind: "main", cell: ([model]) => model },
    ...PARTS.map((part): Column<Row> => ({
      header: humanize(part),
      kind: "number",
      cell: ([, price]) => formatPrice(price[part]),
    })),
    {
      header: "Actions",
      kind: "actions",
      cell: ([model]) => (
        <Button
          size="small"
          isDisabled={!isAdmin}
          onPress={() => remove.mutate(priceChange(prices, model, null))}
        >
          Remove
        </Button>
      ),
    },
  ];
  return (
    <Section
      title="Prices"
      description="Dollars per million tokens. These add to the built-in prices, or replace them."
      actions={isAdmin && <Button onPress={() => setAdding(true)}>Set a price</Button>}
    >
      {rows.length > 0 ? (
        <Table label="Prices" columns={columns} rows={rows} rowKey={([model]) => model} />
      ) : (
        <Empty title="The built-in prices apply" />
      )}
      {isAdding && <PriceDialog prices={prices} onClose={() => setAdding(false)} />}
    </Section>
  );
}
