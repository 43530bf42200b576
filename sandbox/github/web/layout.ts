import { html, raw } from "hono/html";

export type Html = ReturnType<typeof html>;

const STYLE = `
:root { color-scheme: light dark; --line: light-dark(#d1d9e0, #3d444d); --soft: light-dark(#f6f8fa, #151b23);
  --muted: light-dark(#59636e, #9198a1); --page: light-dark(#fff, #0d1117); --accent: light-dark(#0860ca, #4493f8);
  --added: light-dark(#dafbe1, #12261e); --deleted: light-dark(#ffebe9, #25171c); --hunk: light-dark(#ddf4ff, #121d2f); }
* { box-sizing: border-box; }
body { margin: 0; font: 14px/1.5 system-ui, sans-serif; background: var(--page); }
body > header { padding: 10px 24px; background: #24292f; color: #fff; }
body > header a { color: inherit; font-weight: 600; }
main { max-width: 1040px; margin: 0 auto; padding: 16px 24px 64px; }
h1 { font-size: 26px; font-weight: 500; margin: 8px 0; overflow-wrap: anywhere; }
h2 { font-size: 18px; margin: 28px 0 8px; }
a { color: var(--accent); }
code, pre, .diff { font: 12px/20px ui-monospace, monospace; }
code { background: var(--soft); padding: 2px 4px; border-radius: 4px; }
pre { background: var(--soft); padding: 10px; border-radius: 6px; overflow: auto; }
button, select, textarea, input { font: inherit; color: inherit; border: 1px solid var(--line); border-radius: 6px; background: var(--soft); padding: 3px 10px; }
button { cursor: pointer; }
button[aria-pressed="true"] { border-color: var(--accent); background: var(--hunk); }
button.primary { background: #1f883d; border-color: #1f883d; color: #fff; font-weight: 600; }
textarea { flex: 1; background: var(--page); resize: vertical; }
.row { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; }
.spread { justify-content: space-between; }
.muted { color: var(--muted); }
.tag { border: 1px solid var(--line); border-radius: 2em; padding: 0 8px; font-size: 12px; }
.state { padding: 3px 12px; border-radius: 2em; color: #fff; background: #59636e; font-weight: 600; }
.Open { background: #1f883d; } .Merged { background: #8250df; } .Closed { background: #cf222e; }
.box { border: 1px solid var(--line); border-radius: 6px; margin: 12px 0; overflow: hidden; background: var(--page); }
.box > header { background: var(--soft); padding: 7px 12px; }
.pad { padding: 8px 12px; }
.markdown { padding: 0 12px; overflow-wrap: anywhere; }
.markdown :is(h3, h4, h5, h6) { font-size: 16px; font-weight: 600; margin: 14px 0 6px; }
.markdown li > p { margin: 2px 0; }
.markdown details { margin: 8px 0; }
.markdown table { border-collapse: collapse; margin: 12px 0; }
.markdown :is(td, th) { border: 1px solid var(--line); padding: 4px 10px; text-align: left; }
.markdown blockquote { margin-left: 0; padding-left: 12px; border-left: 3px solid var(--line); color: var(--muted); }
.diff { width: 100%; border-collapse: collapse; table-layout: fixed; }
.diff .number { text-align: right; padding-right: 8px; color: var(--muted); vertical-align: top; user-select: none; }
.code { white-space: pre-wrap; overflow-wrap: anywhere; padding-left: 8px; font: 12px/20px ui-monospace, monospace; tab-size: 4; }
.added { background: var(--added); } .deleted { background: var(--deleted); } .hunk { background: var(--hunk); color: var(--muted); }
.thread { font: 14px/1.5 system-ui, sans-serif; max-width: 820px; margin: 10px 12px; }
.thread > .box { border: 0; border-radius: 0; margin: 0; }
`;

export function page(title: string, content: Html): Html {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · Stand-in GitHub</title>
        <style>${raw(STYLE)}</style>
      </head>
      <body>
        <header>
          <a href="/">Stand-in GitHub</a> · This runs on your machine. It is not GitHub, and its
          users are not real.
        </header>
        <main>${content}</main>
      </body>
    </html>`;
}
