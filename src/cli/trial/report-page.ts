import { html, raw } from "hono/html";

import type { CaseResult } from "./result.ts";
import {
  caseHeading,
  caseNotes,
  caseRows,
  differences,
  figureRows,
  findingLine,
  headline,
  notesOn,
  type TrialReport,
} from "./wording.ts";

type Html = ReturnType<typeof html>;

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
.scroll { overflow-x: auto; margin: 1.5rem 0; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: 0.3rem 1.5rem 0.3rem 0; border-bottom: 1px solid #8884; text-align: left; }
section { margin: 1.5rem 0; padding-left: 1rem; border-left: 4px solid #8886; }
section.caught { border-color: #2da44e; }
section.missed { border-color: #cf222e; }
h3 { font-size: 1rem; }
summary { cursor: pointer; }
details p { white-space: pre-wrap; }
`;

function tableOf([heading = [], ...rows]: string[][]): Html {
  return html`<div class="scroll" tabindex="0">
    <table>
      <tr>
        ${heading.map((cell) => html`<th scope="col">${cell}</th>`)}
      </tr>
      ${rows.map(
        (row) =>
          html`<tr>
            ${row.map((cell) => html`<td>${cell}</td>`)}
          </tr>`,
      )}
    </table>
  </div>`;
}

function paragraphsOf(texts: string[]): Html[] {
  return texts.map((text) => html`<p>${text}</p>`);
}

function sectionOf(result: CaseResult): Html {
  const findings = result.review?.findings.map(
    (finding) =>
      html`<details>
        <summary>${findingLine(result, finding)}</summary>
        <p>${finding.body}</p>
      </details>`,
  );
  return html`<section class="${result.grade?.outcome}">
    <h3>${caseHeading(result)}</h3>
    ${paragraphsOf(caseNotes(result))} ${findings}
  </section>`;
}

/** One file that loads nothing and runs nothing, so that it can be sent to a colleague. */
export async function reportAsPage(report: TrialReport): Promise<string> {
  const page = await html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'"
        />
        <title>Winnow trial</title>
        ${raw(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <main>
          <h1>Winnow trial</h1>
          <h2>${headline(report.summary)}</h2>
          ${paragraphsOf(notesOn(report))} ${tableOf(figureRows(report))}
          ${paragraphsOf(differences(report))}
          <h2>The changes</h2>
          ${tableOf(caseRows(report))} ${report.cases.map(sectionOf)}
        </main>
      </body>
    </html>`;
  return page.toString();
}
