import { Hono } from "hono";
import { html } from "hono/html";
import { z } from "zod";

import type { Actions, PullRef } from "../actions/inputs.ts";
import { parseRequest } from "../api/call.ts";
import { diffCommits } from "../git/diff.ts";
import { readBlob, readTree } from "../git/objects.ts";
import { unlessMissing } from "../git/run.ts";
import {
  fullName,
  getAccount,
  getComment,
  getPull,
  getRepo,
  isReviewComment,
  type Hub,
} from "../hub.ts";
import { REACTIONS, type Repository } from "../records.ts";
import { found } from "../refusal.ts";
import { page, type Html } from "./layout.ts";
import { pullPage, stateOf } from "./pull-page.ts";

const PULL_PATH = "/:owner/:name/pull/:number{[0-9]+}";

const commentId = z.coerce.number();
const pullForm = z.union([
  z.object({ do: z.literal("comment"), body: z.string() }),
  z.object({ do: z.literal("reply"), body: z.string(), commentId }),
  z.object({ do: z.enum(["merge", "markReady"]) }),
  z.object({ do: z.enum(["applySuggestion", "resolveThread", "unresolveThread"]), commentId }),
  z.object({ react: z.enum(REACTIONS), commentId }),
  z.object({ unreact: z.enum(REACTIONS), commentId }),
]);

function submit(
  actions: Actions,
  on: PullRef & { user: string },
  form: z.output<typeof pullForm>,
): Promise<unknown> {
  if ("react" in form)
    return actions.react({ ...on, commentId: form.commentId, content: form.react });
  if ("unreact" in form)
    return actions.unreact({ ...on, commentId: form.commentId, content: form.unreact });
  if (form.do === "comment") return actions.comment({ ...on, body: form.body });
  if (form.do === "reply")
    return actions.comment({ ...on, body: form.body, replyTo: form.commentId });
  if ("commentId" in form) return actions[form.do]({ ...on, commentId: form.commentId });
  return actions[form.do](on);
}

function pullList(repos: Repository[]): Html {
  const lists = repos.map((repo) => {
    const rows = repo.pulls.toReversed().map(
      (pull) =>
        html`<div class="pad row spread">
          <a href="/${fullName(repo)}/pull/${pull.number}">#${pull.number} ${pull.title}</a>
          <span class="muted">${pull.user} · ${stateOf(pull)}</span>
        </div>`,
    );
    return html`<section class="box">
      <header><b>${fullName(repo)}</b></header>
      ${rows}
    </section>`;
  });
  return page(
    "Pull requests",
    html`<h1>Pull requests</h1>
      ${repos.length > 0 ? lists : html`<p>There is no repository yet.</p>`}`,
  );
}

function filePage(path: string, text: string): Html {
  const rows = text.split("\n").map((line, index) => {
    const code = html`<td class="code">${line}</td>`;
    return html`<tr id="L${index + 1}">
      <td class="number" width="56">${index + 1}</td>
      ${code}
    </tr>`;
  });
  return page(
    path,
    html`<section class="box">
      <header><code>${path}</code></header>
      <table class="diff">
        ${rows}
      </table>
    </section>`,
  );
}

export function pullRoutes(hub: Hub, actions: Actions): Hono {
  const routes = new Hono();
  routes.get("/", (c) => c.html(pullList(hub.state.repositories)));
  routes.get("/:owner/:name", (c) =>
    c.html(pullList([getRepo(hub, `${c.req.param("owner")}/${c.req.param("name")}`)])),
  );

  // Where a review's permalinks lead.
  routes.get("/:owner/:name/blob/:sha{[0-9a-f]+}/:path{.+}", async (c) => {
    const { owner, name, sha, path } = c.req.param();
    const git = hub.git(getRepo(hub, `${owner}/${name}`));
    const entry = found(
      (await unlessMissing(readTree(git, sha)))?.get(path),
      `No ${path} at ${sha}.`,
    );
    return c.html(filePage(path, found(await unlessMissing(readBlob(git, entry.sha))).toString()));
  });

  routes.get(PULL_PATH, async (c) => {
    const { owner, name, number } = c.req.param();
    const scope = getPull(hub, { repo: `${owner}/${name}`, number: Number(number) });
    const viewer = getAccount(hub, c.req.query("as") ?? "owner").login;
    const files = await diffCommits(hub.git(scope.repo), scope.pull.mergeBase, scope.pull.headSha);
    return c.html(pullPage({ ...scope, viewer }, files));
  });

  routes.post(PULL_PATH, async (c) => {
    const { owner, name, number } = c.req.param();
    const on = {
      repo: `${owner}/${name}`,
      number: Number(number),
      user: c.req.query("as") ?? "owner",
    };
    const form = parseRequest(pullForm, await c.req.parseBody());
    await submit(actions, on, form);
    if (!("commentId" in form)) return c.redirect(c.req.url, 303);
    const { comment } = getComment(hub, { ...on, commentId: form.commentId });
    return c.redirect(
      `${c.req.url}#${isReviewComment(comment) ? "discussion_r" : "issuecomment-"}${comment.id}`,
      303,
    );
  });
  return routes;
}
