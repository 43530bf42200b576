import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";

import { exportSarif } from "../../../src/contract/api/findings.ts";
import { pathTo } from "../../../src/contract/client.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ButtonAnchor } from "../../ui/link.tsx";
import { useRepos } from "../../ui/repo-picker.tsx";
import { Select } from "../../ui/select.tsx";

function SarifDialog({ names, onClose }: { names: string[]; onClose: () => void }): ReactNode {
  const [repo, setRepo] = useState(names[0] ?? "");
  return (
    <Dialog title="Export as SARIF" onClose={onClose}>
      <p className="muted">
        One repository’s latest 5,000 open and staged findings, for GitHub code scanning. The page’s
        other filters do not apply.
      </p>
      <Select
        label="Repository"
        options={names.map((name) => ({ value: name, label: name }))}
        value={repo}
        onChange={setRepo}
      />
      <div className="row end">
        <ButtonAnchor
          variant="primary"
          href={pathTo(exportSarif, { repo })}
          download={`${repo.replace("/", "-")}.sarif`}
        >
          <Download /> Download
        </ButtonAnchor>
      </div>
    </Dialog>
  );
}

export function SarifButton({ repo }: { repo: string | undefined }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const all = useRepos().data?.map((each) => each.repo) ?? [];
  if (all.length === 0) return null;
  return (
    <>
      <Button icon={<Download />} onPress={() => setOpen(true)}>
        Export SARIF
      </Button>
      {isOpen && <SarifDialog names={repo ? [repo] : all} onClose={() => setOpen(false)} />}
    </>
  );
}
