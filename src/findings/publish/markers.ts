/**
 * A marker is an HTML comment on the last line of a post. It tells a retry that the post exists.
 * Anyone can type one, so it counts only there, and only in what the App itself wrote.
 */
function marker(...parts: (string | number)[]): string {
  return `<!-- winnow:${parts.map((part) => encodeURIComponent(part)).join(":")} -->`;
}

export function reviewMarker(runId: string): string {
  return marker("review", runId);
}

export function findingMarker(runId: string, number: number): string {
  return marker("finding", number, runId);
}

export function fixedMarker(runId: string, number: number): string {
  return marker("fixed", number, runId);
}

export function descriptionMarker(runId: string): string {
  return marker("description", runId);
}

export function noticeMarker(key: string): string {
  return marker("notice", key);
}

/** What a review with no install knows of its pull request. `state` is Base64. */
function stateMarker(state: string): string {
  return `<!-- winnow:state:${state} -->`;
}

/**
 * Null unless the post is a review. Its state stands just above its marker, where no text of a
 * model can. The caller checks who wrote it.
 */
export function readReview(
  body: string,
): { text: string; state: string | null; runId: string } | null {
  const lines = body.trimEnd().split(/\r?\n/);
  const runId = /^<!-- winnow:review:([\w-]+) -->$/.exec(lines.at(-1) ?? "")?.[1];
  if (runId === undefined) return null;
  const state = /^<!-- winnow:state:(\S*) -->$/.exec(lines.at(-3) ?? "")?.[1] ?? null;
  return { text: lines.slice(0, state === null ? -2 : -4).join("\n"), state, runId };
}

export function markedReview(text: string, runId: string, state?: string): string {
  const body = state === undefined ? text : withMarker(text, stateMarker(state));
  return withMarker(body, reviewMarker(runId));
}

export function withMarker(body: string, mark: string): string {
  return `${body}\n\n${mark}`;
}

export function withoutMarker(marked: string): string {
  return marked.slice(0, marked.lastIndexOf("\n\n"));
}

/** Where a marker would be. */
export function lastLineOf(body: string): string {
  const text = body.trimEnd();
  return text.slice(text.lastIndexOf("\n") + 1);
}

/** The finding that a comment carries. The caller checks that the App wrote the comment. */
export function findingNumberIn(commentBody: string): number | null {
  const match = /^<!-- winnow:finding:(\d{1,9}):\S+ -->$/.exec(lastLineOf(commentBody));
  return match ? Number(match[1]) : null;
}
