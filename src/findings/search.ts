import { and, or, type SQL, sql } from "drizzle-orm";

import { repositories } from "../install/repositories/tables.ts";
import { findings } from "./tables.ts";

// D1 binds at most 100 parameters and nests at most 100 deep, and a page repeats this filter thrice.
const MOST_WORDS = 8;
const MOST_FOLDED_LETTERS = 12;

const LABEL = /^f([1-9]\d{0,8})$/;
const PLACE = /^(.+?)(?::|#l)([1-9]\d{0,8})(?::\d+|-l?\d+)?$/;
const PULL =
  /^(?:https?:\/\/[^/]+\/)?([\w.-]+(?:\/[\w.-]+)?)?(?:#|\/pull\/)([1-9]\d{0,8})(?:[/?#].*)?$/;
const WRAPPING = /^["'`“‘(·]+|["'`”’),·]+$/g;

/** SQLite's `lower` knows only ASCII, so each other letter of the word is folded by name. */
function contains(text: SQL, word: string): SQL {
  const folds = [...new Set(word)].flatMap((letter) => {
    const capital = letter.toUpperCase();
    const isFolded = letter > "\x7f" && capital !== letter && capital.length === letter.length;
    return isFolded
      ? sql.raw(`char(${capital.codePointAt(0)}), char(${letter.codePointAt(0)})`)
      : [];
  });
  const folded = folds
    .slice(0, MOST_FOLDED_LETTERS)
    .reduce((inner, fold) => sql`replace(${inner}, ${fold})`, sql`lower(${text})`);
  // Not LIKE: D1 refuses a pattern over 50 bytes.
  return sql`instr(${folded}, ${word}) > 0`;
}

/** `name` is `owner/name`, or the name alone. */
function inRepository(name: string): SQL {
  const suffix = `/${name}`;
  return sql`+${findings.repositoryId} in (select ${repositories.id} from ${repositories}
    where substr('/' || ${repositories.lowerName}, ${sql.raw(`-${suffix.length}`)}) = ${suffix})`;
}

/** What a word stands for beside its own text: `F3`, `acme/shop#4`, `src/stock.ts:25`, `acme/shop`. */
function referredTo(word: string): SQL | undefined {
  const [, label] = LABEL.exec(word) ?? [];
  if (label) return sql`+${findings.number} = ${Number(label)}`;
  const [, repo, pull] = PULL.exec(word) ?? [];
  if (pull) {
    return and(
      sql`+${findings.pullNumber} = ${Number(pull)}`,
      repo ? inRepository(repo) : undefined,
    );
  }
  const [, path, line] = PLACE.exec(word) ?? [];
  if (path) {
    return and(
      contains(sql`${findings.path}`, path.replace(/^\.\//, "")),
      sql`${Number(line)} between ${findings.line} and coalesce(${findings.endLine}, ${findings.line})`,
    );
  }
  return /^[\w.-]+\/[\w.-]+$/.test(word) ? inRepository(word) : undefined;
}

/** Every word must fit, in any order and letter case. Of a long search, the longest words count. */
export function matchesSearch(search: string): SQL | undefined {
  const words = search
    .normalize()
    .toLowerCase()
    .split(/\s+/)
    .map((word) => word.replace(WRAPPING, ""))
    .filter(Boolean);
  const text = sql`${findings.title} || ' ' || ${findings.path}`;
  if (words.length === 0) return contains(text, search);
  const longest = [...new Set(words)].sort((a, b) => b.length - a.length).slice(0, MOST_WORDS);
  return and(...longest.map((word) => or(contains(text, word), referredTo(word))));
}
