import { useMutation } from "@tanstack/react-query";
import { FolderUp } from "lucide-react";
import type { ReactNode } from "react";
import { FileTrigger } from "react-aria-components";

import {
  MAX_UPLOAD_BYTES,
  MAX_UPLOAD_FILES,
  uploadLibrary,
} from "../../../src/contract/api/library.ts";
import type { LibraryFile } from "../../../src/contract/guidance.ts";
import { useAction } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { formatCount, plural } from "../../ui/format.ts";
import { Failed, Notice } from "../../ui/states.tsx";

const FOREIGN_FOLDER = /\/(?:node_modules|\.git)\//;

/** Sizes are checked first, so that a folder picked by mistake is never read. */
async function readMarkdown(picked: File[]): Promise<LibraryFile[]> {
  const files = picked.filter(
    ({ name, webkitRelativePath }) =>
      /\.md$/i.test(name) && !FOREIGN_FOLDER.test(webkitRelativePath),
  );
  if (files.length === 0) throw new Error("That folder holds no SKILL.md.");
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  if (files.length > MAX_UPLOAD_FILES || bytes > MAX_UPLOAD_BYTES) {
    const limit = `${formatCount(MAX_UPLOAD_FILES)} Markdown files and ${MAX_UPLOAD_BYTES / 1e6} MB`;
    throw new Error(`An upload holds at most ${limit}. Upload this folder in parts.`);
  }
  return Promise.all(
    files.map(async (file) => ({ path: file.webkitRelativePath, text: await file.text() })),
  );
}

export function UploadSkills(): ReactNode {
  const send = useAction(uploadLibrary, { inlineError: true });
  const upload = useMutation({
    mutationFn: async (picked: File[]) => send.mutateAsync({ files: await readMarkdown(picked) }),
  });
  const { data, error } = upload;
  return (
    <>
      <FileTrigger acceptDirectory onSelect={(files) => files && upload.mutate([...files])}>
        <Button icon={<FolderUp />} isPending={upload.isPending}>
          Upload a folder
        </Button>
      </FileTrigger>
      {(data ?? error) && (
        <Dialog
          title={`Uploaded ${plural(data?.skills.length ?? 0, "skill")}`}
          onClose={upload.reset}
        >
          <Failed error={error} />
          {data?.skills.map(({ name, replaced }) => (
            <p key={name}>
              {replaced ? "Replaced" : "Added"} <strong>{name}</strong>
            </p>
          ))}
          {data?.skipped.map(({ path, cause }) => (
            <Notice key={path} tone="warning">
              Skipped <code>{path}</code>: {cause}
            </Notice>
          ))}
          {data?.warnings.map((warning) => (
            <Notice key={warning} tone="warning">
              {warning}
            </Notice>
          ))}
        </Dialog>
      )}
    </>
  );
}
