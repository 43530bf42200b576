import type { FindingContent } from "../../contract/finding-content.ts";
import type { CodeSource } from "../../platform/code/source.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { collapseSpace, splitLines } from "../../platform/text/lines.ts";

// Only flat statements are checked here. "`user` is undefined when the cache is cold" is about a
// value, and is left to the judge, as is every wording that these patterns do not know.

const MAX_CLAIM_CHARS = 2000;
const MAX_DECLARATION_CHARS = 400;
const CONDITIONAL =
  /\b(?:when|whenever|if|unless|may|might|can|could|until|before|after|yet|while|because|case|scope|branch)\b/i;

const NAME = String.raw`(?<![\w$./@-])\x60?([\w$][\w$./-]{0,100})(?:\(\))?\x60?`;
const NOT_DECLARED = new RegExp(
  String.raw`${NAME} (?:is|was) (?:(?:not|never) (?:defined|declared|imported)|undeclared)(?! (?:on|for|as|from|with)\b)`,
);
const UNDEFINED = new RegExp(
  String.raw`${NAME} is undefined(?! (?:on|for)\b)|[Uu]ndefined (?:function|helper) ${NAME}`,
);
const NONEXISTENT = new RegExp(String.raw`${NAME} does(?: not|n't) exist(?! (?:on|in|for|at)\b)`);

interface AbsenceClaim {
  name: string;
  /** Where the name is said to be absent from. */
  scope: "file" | "repository";
}

function claimIn(sentence: string, quote: string): AbsenceClaim | null {
  if (CONDITIONAL.test(sentence)) return null;
  const undeclared = NOT_DECLARED.exec(sentence)?.[1];
  if (undeclared && quote.includes(undeclared)) return { name: undeclared, scope: "file" };
  const [, subject, object] = UNDEFINED.exec(sentence) ?? [];
  const called = subject ?? object;
  if (called && quote.includes(`${called}(`)) return { name: called, scope: "file" };
  const missing = NONEXISTENT.exec(sentence)?.[1];
  const isUsed = missing && quote.includes(/[./]/.test(missing) ? missing : `${missing}(`);
  return isUsed ? { name: missing, scope: "repository" } : null;
}

/** Top-level declarations only: one inside a block may well be out of reach. */
function declarationOf(name: string): (line: string) => boolean {
  const word = String.raw`${name.replace(/[$.]/g, "\\$&")}(?![\w$])`;
  const pattern = new RegExp(
    String.raw`^(?:(?:export|default|async|pub|public|static|abstract|declare) )*(?:function\*?|def|fn|func|fun|class|struct|enum|interface|type|const|let|var|val) ${word}` +
      String.raw`|^${word} ?=(?!=)` +
      String.raw`|^(?:from \S+ )?import (?:[^"']*[ {,])?${word}(?! as )`,
  );
  return (line) => pattern.test(line.slice(0, MAX_DECLARATION_CHARS));
}

async function contradiction(
  { name, scope }: AbsenceClaim,
  path: string,
  files: readonly ChangedFile[],
  code: CodeSource,
): Promise<string | null> {
  if (scope === "repository" && /[./]/.test(name)) {
    const sibling = path.slice(0, path.lastIndexOf("/") + 1) + name;
    const file = files.find((each) => each.path === name || each.path === sibling);
    return file && file.status !== "removed" ? `${file.path} is part of this change` : null;
  }
  const declares = declarationOf(name);
  const content = await code.readFile(path);
  if (content.kind !== "text") return "the file could not be read to confirm that";
  const index = splitLines(content.text).findIndex(declares);
  if (index !== -1) return `line ${index + 1} declares it`;
  if (scope === "file") return null;

  const { matches, stoppedAt } = await code.search({ text: name });
  const found = matches.find(({ text }) => declares(text) && !/^(?:from|import) /.test(text));
  if (found) return `${found.path} declares it on line ${found.line}`;
  return stoppedAt === "byte_budget" ? "no complete search confirms that" : null;
}

/** Why the finding's claim that something is absent does not hold up. Null if it does, or has none. */
export async function refuteAbsence(
  finding: FindingContent,
  files: readonly ChangedFile[],
  code: CodeSource,
): Promise<string | null> {
  const text = collapseSpace(`${finding.title}. ${finding.body}`.slice(0, MAX_CLAIM_CHARS));
  const claim = text
    .split(/[.!?] /)
    .map((sentence) => claimIn(sentence, finding.quote))
    .find((each) => each !== null);
  if (!claim) return null;
  const reason = await contradiction(claim, finding.path, files, code);
  return reason && `It says that ${claim.name} is absent, but ${reason}.`;
}
