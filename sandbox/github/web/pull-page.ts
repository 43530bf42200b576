import { html } from "hono/html";

import { patchOf, rowsOf, type DiffRow, type FileDiff } from "../git/diff.ts";
import { fullName, submittedComments, threadOf, type PullScope } from "../hub.ts";
import type { CheckRun, IssueComment, Pull, ReviewComment } from "../records.ts";
import { page, type Html } from "./layout.ts";
import { renderMarkdown } from "./markdown.ts";

const FILES_SHOWN = 300;
const EMOJI = {
  "+1": "👍",
  "-1": "👎",
  laugh: "😄",
  confused: "😕",
  heart: "❤️",
  hooray: "🎉",
  rocket: "🚀",
  eyes: "👀",
};

/** Every form posts back to the page's own address, which names the `viewer`. */
interface View extends PullScope {
  viewer: string;
}

export function stateOf(pull: Pull): string {
  if (pull.merge) return "Merged";
  if (pull.state === "closed") return "Closed";
  return pull.draft ? "Draft" : "Open";
}

function post(
  anchor: string,
  author: { user: string; time: string; verb: string },
  content: Html,
): Html {
  return html`<article class="box" id="${anchor}">
    <header>
      <b>${author.user}</b>
      <span class="muted"
        >${author.verb} ${author.time.replace("T", " ").replace("Z", " UTC")}</span
      >
    </header>
    ${content}
  </article>`;
}

function reactionButtons({ viewer }: View, comment: IssueComment): Html {
  const buttons = Object.entries(EMOJI).map(([content, emoji]) => {
    const given = comment.reactions.filter((reaction) => reaction.content === content);
    if (given.length === 0 && content !== "+1" && content !== "-1") return "";
    const mine = given.some(({ user }) => user === viewer);
    return html`<button
      name="${mine ? "unreact" : "react"}"
      value="${content}"
      aria-pressed="${String(mine)}"
    >
      ${emoji} ${given.length}
    </button>`;
  });
  return html`<form method="post" class="row pad">
    <input type="hidden" name="commentId" value="${comment.id}" />${buttons}
  </form>`;
}

function commentBox(view: View, anchor: string, comment: IssueComment, replaced?: string[]): Html {
  const author = { user: comment.user, time: comment.createdAt, verb: "commented" };
  return post(
    anchor + comment.id,
    author,
    html`${renderMarkdown(comment.body, replaced)}${reactionButtons(view, comment)}`,
  );
}

function threadBox(view: View, first: ReviewComment): Html {
  const { line, startLine } = first.original;
  const replaced = rowsOf(first.diffHunk)
    .filter(({ RIGHT }) => RIGHT !== undefined && RIGHT >= (startLine ?? line ?? 0))
    .map(({ text }) => text.slice(1));
  const applicable =
    view.pull.state === "open" && first.line !== null && /^`{3,}suggestion/m.test(first.body);
  return html`<section class="box thread">
    ${first.outdated ? html`<div class="pad muted">Outdated · <code>${first.path}:${line}</code></div>` : ""}
    ${threadOf(view.pull, first).map((comment) => commentBox(view, "discussion_r", comment, replaced))}
    <form method="post" class="row pad">
      <input type="hidden" name="commentId" value="${first.id}" />
      <textarea name="body" rows="1" required aria-label="Reply" placeholder="Reply"></textarea>
      <button name="do" value="reply">Reply</button>
      ${applicable ? html`<button name="do" value="applySuggestion" formnovalidate>Commit suggestion</button>` : ""}
      ${
        first.resolvedBy
          ? html`<button name="do" value="unresolveThread" formnovalidate>
              Unresolve (resolved by ${first.resolvedBy})
            </button>`
          : html`<button name="do" value="resolveThread" formnovalidate>Resolve</button>`
      }
    </form>
  </section>`;
}

function diffRow(view: View, row: DiffRow, threads: ReviewComment[]): Html {
  const code = html`<td class="code">${row.text}</td>`;
  return html`<tr class="${row.kind}">
      <td class="number">${row.LEFT}</td>
      <td class="number">${row.RIGHT}</td>
      ${code}
    </tr>
    ${threads.map(
      (first) =>
        html`<tr>
          <td colspan="3">${threadBox(view, first)}</td>
        </tr>`,
    )}`;
}

function fileBox(view: View, file: FileDiff, threads: ReviewComment[]): Html {
  const rows = rowsOf(patchOf(file)).map((row, index) =>
    diffRow(
      view,
      row,
      threads.filter(({ position }) => position === index),
    ),
  );
  return html`<section class="box">
    <header class="row spread">
      <code>${file.previousPath && `${file.previousPath} → `}${file.path}</code>
      <span class="muted">${file.status} · +${file.additions} −${file.deletions}</span>
    </header>
    ${
      rows.length > 0
        ? html`<table class="diff">
            <colgroup>
              <col width="48" />
              <col width="48" />
              <col />
            </colgroup>
            ${rows}
          </table>`
        : html`<div class="pad muted">No lines to show: binary, too large or unchanged.</div>`
    }
  </section>`;
}

function timeline(view: View): Html[] {
  const { pull } = view;
  const reviews = pull.reviews.flatMap(({ id, user, body, submittedAt: time, implicit }) =>
    time && !implicit
      ? [
          {
            id,
            box: post(
              `pullrequestreview-${id}`,
              { user, time, verb: "reviewed" },
              renderMarkdown(body),
            ),
          },
        ]
      : [],
  );
  const comments = pull.issueComments.map((comment) => ({
    id: comment.id,
    box: commentBox(view, "issuecomment-", comment),
  }));
  return [...reviews, ...comments]
    .toSorted((one, other) => one.id - other.id)
    .map(({ box }) => box);
}

function checkBox({ name, status, conclusion, output }: CheckRun): Html {
  return html`<section class="box">
    <header>
      <b>Check: ${name}</b> <span class="tag">${conclusion ?? status}</span> ${output.title}
    </header>
    ${renderMarkdown(output.summary ?? "")}
  </section>`;
}

function heading({ hub, repo, pull, viewer }: View): Html {
  const people = hub.state.accounts
    .filter(({ type }) => type === "User")
    .map(({ login }) =>
      login === viewer ? html`<b>${login}</b>` : html`<a href="?as=${login}">${login}</a>`,
    );
  return html`<div class="row spread muted">
      <span>${fullName(repo)}</span>
      <nav class="row">Act as: ${people}</nav>
    </div>
    <h1>${pull.title} <span class="muted">#${pull.number}</span></h1>
    <p class="row">
      <span class="state ${stateOf(pull)}">${stateOf(pull)}</span>
      <span
        ><b>${pull.user}</b> proposes <code>${pull.headRef}</code> for <code>${pull.baseRef}</code>,
        at <code>${pull.headSha.slice(0, 7)}</code></span
      >
      ${pull.labels.map((label) => html`<span class="tag">${label}</span>`)}
    </p>`;
}

export function pullPage(view: View, allFiles: FileDiff[]): Html {
  const { repo, pull, viewer } = view;
  const files = allFiles.slice(0, FILES_SHOWN);
  const threads = submittedComments(pull).filter(({ inReplyTo }) => inReplyTo === null);
  const offDiff = threads.filter(
    ({ position, path }) => position === null || !files.some((file) => file.path === path),
  );
  const checks = new Map(
    repo.checkRuns.filter(({ headSha }) => headSha === pull.headSha).map((run) => [run.name, run]),
  );
  const next = pull.draft ? ["markReady", "Ready for review"] : ["merge", "Merge"];
  return page(
    `${pull.title} #${pull.number}`,
    html`${heading(view)}
      ${post("description", { user: pull.user, time: pull.createdAt, verb: "opened this" }, renderMarkdown(pull.body || "*No description.*"))}
      ${timeline(view)} ${[...checks.values()].map(checkBox)}
      <form method="post" class="row">
        <textarea
          name="body"
          rows="2"
          required
          aria-label="Comment"
          placeholder="Comment as ${viewer}"
        ></textarea>
        <button name="do" value="comment">Comment</button>
        ${pull.state === "open" ? html`<button class="primary" name="do" value="${next[0]}" formnovalidate>${next[1]}</button>` : ""}
      </form>
      <p class="muted">Reload to see new answers.</p>
      <h2>
        Files changed
        (${files.length < allFiles.length ? `first ${files.length} of ` : ""}${allFiles.length})
      </h2>
      ${files.map((file) =>
        fileBox(
          view,
          file,
          threads.filter(({ path }) => path === file.path),
        ),
      )}
      ${offDiff.length > 0 ? html`<h2>Other threads</h2>` : ""}
      ${offDiff.map((first) => threadBox(view, first))}`,
  );
}
