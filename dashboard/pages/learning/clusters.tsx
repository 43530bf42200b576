import type { ReactNode } from "react";

import { type Cluster, listClusters } from "../../../src/contract/api/suggestions.ts";
import { usePaged } from "../../ui/api.ts";
import { DecidedFindings } from "../../ui/backtest.tsx";
import { Badge, SeverityBadge } from "../../ui/badge.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Card, Section } from "../../ui/page.tsx";
import { Empty, Paged } from "../../ui/states.tsx";
import { Title } from "../../ui/title.tsx";

function ClusterCard({ cluster }: { cluster: Cluster }): ReactNode {
  const { gist, status, severity, folder, evidence, rule, suggested, dismissed, findings } =
    cluster;
  return (
    <Card>
      <div className="stack tight">
        <div className="row">
          <h3 className="grow">
            <Title>{gist}</Title>
          </h3>
          <SeverityBadge severity={severity} />
          {status === "promoted" ? (
            <Badge tone="accent">Promoted</Badge>
          ) : (
            <Badge>Rolling preference</Badge>
          )}
        </div>
        {rule && <Markdown>{`Covered by the rule: ${rule}`}</Markdown>}
        {suggested && <p className="muted">It is suggested as a rule, above.</p>}
        {dismissed && <p className="muted">{dismissed.by.login} dismissed its suggestion.</p>}
        <details>
          <summary className="muted">
            {evidence} {folder && <span className="mono">{folder}</span>}
          </summary>
          <DecidedFindings label={`Findings like: ${gist}`} findings={findings} />
        </details>
      </div>
    </Card>
  );
}

export function Clusters({ repo }: { repo: string | undefined }): ReactNode {
  const list = usePaged(listClusters, { repo, limit: 20 }, (page) => page.clusters);
  const empty = (
    <Empty title="No complaint has recurred yet">
      Dropped or edited findings that say much the same, in the same folder, are grouped here.
    </Empty>
  );
  return (
    <Section
      title="Repeated complaints"
      description="A rolling preference steers reviews while its decisions are recent. A promoted one is a rule, and stands."
    >
      <Paged list={list} empty={empty}>
        {(clusters) =>
          clusters.map((cluster) => <ClusterCard key={cluster.signature} cluster={cluster} />)
        }
      </Paged>
    </Section>
  );
}
