import { type ReactNode, useState } from "react";

import { type GuidancePreview, previewGuidance } from "../../../src/contract/api/guidance.ts";
import { useApi } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { formatCount } from "../../ui/format.ts";
import { GuidanceSources } from "../../ui/guidance-sources.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Section } from "../../ui/page.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Bar } from "../../ui/stat.tsx";
import { Loaded, Notice } from "../../ui/states.tsx";
import { Patterns, Warnings } from "./policy.tsx";
import type { GuidanceSearch } from "./route.ts";

import styles from "./guidance.module.css";

/** A longer list stays out of the address, which a reload would send to the server. */
const MOST_CHARS_IN_URL = 2000;

function Block({ title, text }: { title: string; text: string }): ReactNode {
  if (text === "") return null;
  return (
    <Section title={title}>
      <pre>{text}</pre>
    </Section>
  );
}

function Packed({ preview }: { preview: GuidancePreview }): ReactNode {
  const { context, budgetChars, memory, skippedPaths, criticalPaths } = preview;
  const used = `${formatCount(context.length)} of ${formatCount(budgetChars)} characters, from ${preview.branch}`;
  return (
    <>
      <Warnings warnings={preview.warnings} />
      {preview.banners.map((banner) => (
        <Notice key={banner}>
          <Markdown>{banner}</Markdown>
        </Notice>
      ))}
      <Section
        title="Guidance given"
        description={`To a ${preview.effort} review of a small change.`}
      >
        <GuidanceSources sources={preview.sources} />
      </Section>
      <Section title="Repository context" description={used}>
        <Bar label="Share of the context budget" share={context.length / budgetChars} />
        {context ? <pre>{context}</pre> : <p className="muted">No rule or note applies.</p>}
      </Section>
      <Block title="From the profile" text={preview.profile} />
      <Block title="Memory for reviewers" text={memory.forReviewers} />
      <Block title="Memory for the judge" text={memory.forJudge} />
      {criticalPaths.length > 0 && (
        <Section title="Critical paths touched">
          <Patterns patterns={criticalPaths.map(({ glob }) => glob)} />
        </Section>
      )}
      {skippedPaths.length > 0 && (
        <Section title="Files that are not read">
          <Patterns patterns={skippedPaths} />
        </Section>
      )}
    </>
  );
}

interface Props {
  repo: string;
  paths?: string;
  branch?: string;
}

export function ContextPreview({ repo, paths = "", branch }: Props): ReactNode {
  const setSearch = useSetSearch<GuidanceSearch>();
  const [typedPaths, setTypedPaths] = useState(paths);
  const [typedBranch, setTypedBranch] = useState(branch ?? "");
  const [longList, setLongList] = useState<string>();
  const input = { repo, branch, paths: (longList ?? paths).split("\n") };
  const preview = useApi(previewGuidance, input, { keepPrevious: true });
  function show(): void {
    const fits = typedPaths.length <= MOST_CHARS_IN_URL;
    setLongList(fits ? undefined : typedPaths);
    setSearch({
      paths: (fits && typedPaths) || undefined,
      branch: typedBranch.trim() || undefined,
    });
  }
  return (
    <div className={styles.preview}>
      <Section
        title="Changed files"
        description="See what a review of them would be told. No model is called."
      >
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            show();
          }}
        >
          <TextField
            label="Paths, one a line"
            rows={6}
            placeholder={"src/billing/invoice.ts\ndocs/api.md"}
            value={typedPaths}
            onChange={setTypedPaths}
            mono
          />
          <TextField
            label="Base branch"
            placeholder="The default branch"
            value={typedBranch}
            onChange={setTypedBranch}
          />
          <div className="row">
            <Button type="submit" variant="primary" isPending={preview.isPlaceholderData}>
              Preview
            </Button>
          </div>
        </form>
      </Section>
      <div>
        <Loaded query={preview}>{(packed) => <Packed preview={packed} />}</Loaded>
      </div>
    </div>
  );
}
