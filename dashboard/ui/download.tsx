import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";

import { Button } from "./button.tsx";
import { toast } from "./toast.tsx";

const KEPT_MS = 60_000;

interface Props {
  fileName: string;
  /** The file's records. It is written as JSON Lines. */
  read: () => Promise<unknown[]>;
  /** Said in place of saving an empty file. */
  whenEmpty: string;
  children: ReactNode;
}

function save(fileName: string, records: unknown[]): void {
  const lines = records.map((record) => `${JSON.stringify(record)}\n`);
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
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
