import { type ReactNode, useState } from "react";

import { getPolicy } from "../../../src/contract/api/guidance.ts";
import type { Policy } from "../../../src/contract/guidance.ts";
import { useApi } from "../../ui/api.ts";
import { SeverityBadge } from "../../ui/badge.tsx";
import { TextField } from "../../ui/field.tsx";
import { formatCount } from "../../ui/format.ts";
import { ButtonLink } from "../../ui/link.tsx";
import { Section } from "../../ui/page.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Loaded, Notice } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Title } from "../../ui/title.tsx";
import type { GuidanceSearch } from "./route.ts";

import styles from "./guidance.module.css";

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  return warnings.map((warning, index) => (
    <Notice key={index} tone="warning">
      <Title>{warning}</Title>
    </Notice>
  ));
}

export function Patterns({ patterns }: { patterns: string[] }): ReactNode {
  return (
    <div className="row">
      {patterns.map((pattern, index) => (
        <code key={index}>{pattern}</code>
      ))}
    </div>
  );
}

interface Part {
  key: keyof Policy;
  label: string;
  value: (policy: Policy) => ReactNode;
  /** Where the value comes from when the file is silent. */
  otherwise: "Repository settings" | "Default";
}

const PARTS: Part[] = [
  {
    key: "minSeverity",
    label: "Lowest severity",
    value: ({ minSeverity }) => <SeverityBadge severity={minSeverity} />,
    otherwise: "Repository settings",
  },
  {
    key: "maxFindings",
    label: "Most findings",
    value: ({ maxFindings }) => formatCount(maxFindings),
    otherwise: "Repository settings",
  },
  {
    key: "maxNits",
    label: "Most nits",
    value: ({ maxNits }) => formatCount(maxNits),
    otherwise: "Default",
  },
  {
    key: "skip",
    label: "Files skipped",
    value: ({ skip }) =>
      skip.length > 0 ? <Patterns patterns={skip} /> : "Only the built-in list",
    otherwise: "Default",
  },
  {
    key: "focus",
    label: "Focus",
    value: ({ focus }) => focus.join("; ") || "Nothing in particular",
    otherwise: "Default",
  },
  {
    key: "blockOn",
    label: "A gate fails on",
    value: ({ blockOn }) => (
      <div className="row">
        {blockOn.length === 0 && "Nothing"}
        {blockOn.map((severity) => (
          <SeverityBadge key={severity} severity={severity} />
        ))}
      </div>
    ),
    otherwise: "Default",
  },
];

export function BranchFilter({ branch = "" }: { branch?: string }): ReactNode {
  const setSearch = useSetSearch<GuidanceSearch>();
  const [typed, setTyped] = useState(branch);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        setSearch({ branch: typed.trim() || undefined });
      }}
    >
      <TextField
        label="Base branch"
        hideLabel
        placeholder="The default branch"
        value={typed}
        onChange={setTyped}
      />
    </form>
  );
}

export function PolicyInForce({ repo, branch }: { repo: string; branch?: string }): ReactNode {
  const inForce = useApi(getPolicy, { repo, branch });
  return (
    <Section
      title="Policy in force"
      description="What is reported. Learning never changes it, and it hides no security or critical finding in a file that was read."
      actions={
        <ButtonLink to="/settings" search={{ tab: "repositories", repo }}>
          Repository settings
        </ButtonLink>
      }
    >
      <Loaded query={inForce}>
        {({ policy, file, setByFile, warnings, branch }) => (
          <>
            <Warnings warnings={warnings} />
            <Table
              label="Policy"
              rows={PARTS}
              rowKey={({ key }) => key}
              columns={[
                {
                  header: "Part",
                  kind: "main",
                  cell: ({ label, value }) => (
                    <div className={styles.part}>
                      <span className="label">{label}</span>
                      <div>{value(policy)}</div>
                    </div>
                  ),
                },
                {
                  header: "Set by",
                  cell: ({ key, otherwise }) =>
                    setByFile.includes(key) ? (
                      <code>{file}</code>
                    ) : (
                      <span className="muted">{otherwise}</span>
                    ),
                },
              ]}
            />
            <p className="muted">
              To change it, {file ? "edit" : "add"} <code>{file ?? ".winnow/config.toml"}</code> on{" "}
              <code>{branch}</code>. <code>winnow config check</code> finds mistakes in it.
            </p>
          </>
        )}
      </Loaded>
    </Section>
  );
}
