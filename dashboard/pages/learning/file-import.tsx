import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { FileTrigger } from "react-aria-components";

import { importRows, removeRows } from "../../../src/contract/api/history.ts";
import type { HistoryRow } from "../../../src/contract/history.ts";
import { call, queryClient } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { formatCount, plural } from "../../ui/format.ts";
import { Section } from "../../ui/page.tsx";
import { Select } from "../../ui/select.tsx";
import { Bar } from "../../ui/stat.tsx";
import { Failed, Notice } from "../../ui/states.tsx";
import { toast } from "../../ui/toast.tsx";
import { Checkbox } from "../../ui/toggles.tsx";
import { batchesOf, readHistoryFile } from "./history-file.ts";

interface DialogProps {
  name: string;
  rows: HistoryRow[];
  repos: string[];
  onClose: () => void;
}

function ImportDialog({ name, rows, repos, onClose }: DialogProps): ReactNode {
  const [repo, setRepo] = useState<string>();
  const [isUndo, setUndo] = useState(false);
  const [sent, setSent] = useState(0);
  const isStopped = useRef(false);
  const send = useMutation({
    async mutationFn() {
      let [changed, done] = [0, 0];
      for (const batch of batchesOf(rows)) {
        if (isStopped.current) break;
        const input = { repo, rows: batch };
        changed += isUndo
          ? (await call(removeRows, input)).removed
          : (await call(importRows, input)).imported;
        done += batch.length;
        setSent(done);
      }
      return { changed, done };
    },
    onSuccess({ changed, done }) {
      const result = isUndo
        ? `Removed ${plural(changed, "row")}.`
        : `Imported ${plural(changed, "row")}; ${formatCount(done - changed)} known already.`;
      toast(done < rows.length ? `${result} Stopped before the file’s end.` : result);
      if (!isStopped.current) onClose();
    },
    onSettled: () => void queryClient.invalidateQueries(),
  });
  function stop(): void {
    isStopped.current = true;
    onClose();
  }

  const installed = new Set(repos.map((each) => each.toLowerCase()));
  const stranger = rows.find((row) => !installed.has(row.repo.trim().toLowerCase()))?.repo;
  const destinations = [
    { value: undefined, label: "The repository that each row names" },
    ...repos.map((each) => ({ value: each, label: each })),
  ];
  const isHomeless = stranger !== undefined && repo === undefined;
  return (
    <FormDialog
      title={`Import ${name}`}
      submitLabel={`${isUndo ? "Remove" : "Import"} ${plural(rows.length, "row")}`}
      danger={isUndo}
      canSubmit={!isHomeless}
      onSubmit={() => send.mutate()}
      action={send}
      onClose={stop}
    >
      <Select
        label="File the rows under"
        options={destinations}
        value={repo}
        onChange={setRepo}
        isDisabled={send.isPending}
      />
      <Checkbox isSelected={isUndo} onChange={setUndo} isDisabled={send.isPending}>
        Undo an earlier import of this file instead
      </Checkbox>
      {isHomeless && (
        <Notice tone="warning">
          The file names {stranger}, which is not installed here. Choose a repository for its rows.
        </Notice>
      )}
      {!send.isIdle && (
        <div role="status">
          <Bar label="Rows sent" share={sent / rows.length} />
          {formatCount(sent)} of {plural(rows.length, "row")} sent. If it stops, send the file
          again: no row counts twice.
        </div>
      )}
    </FormDialog>
  );
}

export function FileImport({ repos }: { repos: string[] }): ReactNode {
  const read = useMutation({ mutationFn: (file: File) => readHistoryFile(file) });
  const choose = (
    <FileTrigger onSelect={(files) => files?.[0] && read.mutate(files[0])}>
      <Button icon={<Upload />} isPending={read.isPending}>
        Choose a file
      </Button>
    </FileTrigger>
  );
  return (
    <Section
      title="Import from a file"
      description={
        <>
          JSON Lines, oldest first. Each row has <code>repo</code>, <code>pr</code>,{" "}
          <code>body</code> and an <code>outcome</code> of kept, edited or dropped. A{" "}
          <code>note</code> says why.
        </>
      }
      actions={choose}
    >
      <Failed error={read.error} />
      {read.isSuccess && (
        <ImportDialog
          name={read.variables.name}
          rows={read.data}
          repos={repos}
          onClose={read.reset}
        />
      )}
    </Section>
  );
}
