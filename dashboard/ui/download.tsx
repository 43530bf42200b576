import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";

import { Button } from "./button.tsx";
import { toast } from "./toast.tsx";

const KEPT_MS = 60_000;

interface Props {
  /** It is written as CSV if it ends in `.csv`, and otherwise as JSON Lines. */
  fileName: string;
  read: () => Promise<object[]>;
  /** Said in place of saving an empty file. */
  whenEmpty: string;
  children: ReactNode;
}

async function fileOf(fileName: string, records: object[]): Promise<Blob> {
  if (fileName.endsWith(".csv")) {
    const { csvOf } = await import("./csv.ts");
    return new Blob([csvOf(records)], { type: "text/csv" });
  }
  const lines = records.map((record) => `${JSON.stringify(record)}\n`);
  return new Blob(lines, { type: "application/jsonl" });
}

async function save(fileName: string, records: object[]): Promise<void> {
  const href = URL.createObjectURL(await fileOf(fileName, records));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  // Safari reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** For an export that takes several requests, so that a link cannot give it. */
export function DownloadButton({ fileName, read, whenEmpty, children }: Props): ReactNode {
  const download = useMutation({
    mutationFn: read,
    onSuccess: (records) => (records.length > 0 ? save(fileName, records) : toast(whenEmpty)),
    onError: (error) => toast(error.message, "danger"),
  });
  return (
    <Button icon={<Download />} isPending={download.isPending} onPress={() => download.mutate()}>
      {children}
    </Button>
  );
}
