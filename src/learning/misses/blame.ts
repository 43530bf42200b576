import { typedLines } from "../../platform/text/comment-lines.ts";
import { collapseSpace, shorten } from "../../platform/text/lines.ts";

type Change =
  /** Lower case, and often abbreviated. */
  | { kind: "commit"; id: string }
  /** `repo` is the `owner/name` that the message gave, in lower case. It may be another one. */
  | { kind: "pull"; number: number; repo: string | null };

/** An earlier change that a message holds responsible for a fault. */
export type Blame = Change & {
  isRevert: boolean;
  /** The words that say so. */
  evidence: string;
};

const MAX_MESSAGE_CHARS = 65_536;
const MAX_EVIDENCE_CHARS = 200;

const REPO = String.raw`[\w.-]{1,100}/[\w.-]{1,100}`;
const SITE = String.raw`https?://[\w.:-]{1,100}`;
/** A short id needs a digit, or "facade" would be one. */
const ID = String.raw`(?:(?=[a-f]{0,39}\d)[\da-f]{6,40}|[a-f]{8,40})\b`;
const COMMIT = String.raw`(?:${SITE}/${REPO}/commit/|\b)${ID}`;
const PULL = String.raw`(?:${SITE}/${REPO}/pull/|(?:\b${REPO})?#|\bGH-|\b(?:PR|pull request) #?)\d{1,9}\b`;
const NOUN = String.raw`(?:(?:the )?(?:commits?|changes?|PRs?|pull requests?)(?: in)? )?\(?`;
const CHANGE = `${NOUN}(?:${COMMIT}|${PULL})`;

function listOf(item: string): string {
  return `(?<changes>${item}(?:(?:, and|,| and) ${item}){0,9})`;
}

function phrase(source: string): RegExp {
  return new RegExp(source, "gi");
}

const REVERTS = [
  phrase(String.raw`\brevert(?:s|ed|ing)?:?(?: of)? ${listOf(CHANGE)}`),
  phrase(String.raw`^revert:? "[^"]{0,300}\((?<changes>#\d{1,9})\)"`),
];

const ACCUSATIONS = [
  // "Fixes #12" closes an issue, so after this word only a commit is blamed.
  phrase(String.raw`\bfix(?:es|ed)?:? ${listOf(NOUN + COMMIT)}`),
  phrase(
    String.raw`\b(?:regress(?:ions?|ed)|broken?|breakage|fallout|caused|bisected)[ -](?:(?!fixed|solved|resolved|mended)\w+ ){0,2}?(?:in|by|from|since|of|with|after|to):? ${listOf(CHANGE)}`,
  ),
  phrase(
    String.raw`\b(?:(?:bug|crash|leak|typo|mistake) (?:from|since)|regression:) ${listOf(CHANGE)}`,
  ),
  phrase(
    String.raw`(?<changes>${CHANGE})\)?,? (?:which |that )?(?:\w+ly )?(?:broke|regressed|caused|(?:introduced|added) (?:an?|the|this) (?:\w+ )?(?:bug|regression|crash|leak|race))\b`,
  ),
];

/** Features are introduced too, so this counts only where the message speaks of a fault. */
const INTRODUCED = phrase(String.raw`\bintroduced[ -](?:in|by|with):? ${listOf(CHANGE)}`);
const FAULT =
  /\b(?:(?:hot|bug)?fix|bug|regress|crash|break|broke|fail|error|leak|panic|wrong|incorrect|problem|issue|race|typo|mistake)|(?:^|[.\n] ?)(?:(?:this|it) was )?introduced\b/i;
const DENIAL = /(?:\bnot|n't|\bnever|\bno) (?:\w+ ){0,2}$/i;
/** Undoing a revert clears the change that was reverted, and accuses nothing. */
const REAPPLIED = /^(?:revert:? "revert|reapply ")/i;
/** The title of another commit, as git quotes it. What that title blames is not this message's claim. */
const QUOTED_TITLE = /(?<=^revert:? )"[^"]{0,300}"|\("[^"]{0,300}"\)/gi;

const NAMED = phrase(`(?<pull>${PULL})|${COMMIT}`);
const NAMED_REPO = new RegExp(`(${REPO})(?:#|/pull/)\\d+$`);

function changesIn(list: string): Change[] {
  return [...list.matchAll(NAMED)].map(({ 0: text, groups }): Change => {
    const name = text.toLowerCase();
    if (!groups?.pull) return { kind: "commit", id: name.slice(name.lastIndexOf("/") + 1) };
    const repo = NAMED_REPO.exec(name)?.[1] ?? null;
    return { kind: "pull", number: Number(/\d+$/.exec(name)?.[0]), repo };
  });
}

function blamedBy(patterns: RegExp[], text: string, isRevert: boolean): Blame[] {
  return patterns
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .filter(({ index }) => !DENIAL.test(text.slice(Math.max(0, index - 40), index)))
    .flatMap(({ 0: words, groups }) => {
      const evidence = shorten(words, MAX_EVIDENCE_CHARS);
      return changesIn(groups?.changes ?? "").map((change) => ({ ...change, isRevert, evidence }));
    });
}

const LINK = /\[([^\][]{0,200})\]\(([^()\s]{0,300})\)/g;

/** Without quotations, code blocks, HTML and unticked boxes, which hold templates and others' notes. */
function statedIn(message: string): string {
  // Git indents the messages that it squashes, and those are no code.
  return typedLines(message.replace(/^[ \t]+/gm, ""))
    .filter((line) => !line.startsWith("[ ]"))
    .join("\n")
    .replace(LINK, (_, label: string, url: string) =>
      /\/(?:pull|commit)\//.test(url) ? url : label,
    );
}

/**
 * The changes that a commit message, or a pull request's title and body, blames or reverts, each
 * once. Whether they exist is for the caller to find out.
 */
export function readBlame(message: string): Blame[] {
  const opening = message.slice(0, MAX_MESSAGE_CHARS);
  // Most of a history names no change, and is spared the parser.
  if (opening.search(NAMED) === -1) return [];
  const stated = statedIn(opening);
  const text = collapseSpace(stated.replace(/[`*]/g, ""));
  if (REAPPLIED.test(text)) return [];
  const ownWords = collapseSpace(text.replace(QUOTED_TITLE, ""));
  const accusations = FAULT.test(stated) ? [...ACCUSATIONS, INTRODUCED] : ACCUSATIONS;
  const blames = [...blamedBy(REVERTS, text, true), ...blamedBy(accusations, ownWords, false)];
  const byChange = Map.groupBy(blames, (blame) =>
    blame.kind === "pull" ? blame.number : blame.id,
  );
  return [...byChange.values()].flatMap((same) => same.slice(0, 1));
}
