import type { GuidanceGiven, GuidanceSource } from "../../contract/guidance.ts";
import { countOf } from "../../platform/text/lines.ts";
import { someOf } from "../some-of.ts";
import type { Placement } from "./piece.ts";

/** A source that might have been given, with why all or part of it does not apply. */
export interface Candidate extends GuidanceGiven {
  note?: string;
  /** It sets something, and so is in force without a word in the prompt. */
  isSetting?: boolean;
}

export interface Account {
  sources: GuidanceSource[];
  warnings: string[];
}

/** What the limit that a source met is called. */
export type Limits = Record<"context" | "library", string>;

/** A run's list is stored with it, so what was left out is listed only so far. */
const MAX_LEFT_OUT = 400;
const MAX_WARNED = 10;

function keyOf({ kind, name }: GuidanceGiven): string {
  return `${kind}:${name}`;
}

function isShort({ state }: Placement): boolean {
  return state === "cut" || state === "no_room";
}

function sourceOf(
  candidate: Candidate,
  placed: readonly Placement[],
  limits: Limits,
): GuidanceSource {
  const { kind, name, note = null, isSetting } = candidate;
  const chars = placed.reduce((sum, { kept }) => sum + kept.length, 0);
  const limit = limits[kind === "library" ? "library" : "context"];
  if (placed.some(isShort)) {
    if (chars === 0)
      return { kind, name, chars, state: "left_out", reason: `It did not fit ${limit}.` };
    const total = placed.reduce(
      (sum, it) => sum + (it.state === "repeat" ? 0 : it.piece.text.length),
      0,
    );
    const reason = `Only ${chars.toLocaleString("en-US")} of its ${countOf(total, "character")} fit ${limit}.`;
    return { kind, name, chars, state: "cut", reason };
  }
  const repeats = placed.find((it) => it.repeats && it.repeats !== name)?.repeats;
  if (chars > 0 || isSetting) {
    const reason = repeats ? `What repeats ${repeats} is given once.` : note;
    return { kind, name, chars, state: "read", reason };
  }
  return {
    kind,
    name,
    chars,
    state: "left_out",
    reason: repeats ? `It repeats ${repeats}.` : note,
  };
}

function titleOf({ kind, name }: GuidanceGiven): string {
  if (kind === "rule") return `The rule "${name}"`;
  if (kind === "library") return `The library skill ${name}`;
  return kind === "note" ? `The ${name} note` : name;
}

function warningsOf(short: readonly GuidanceSource[], limits: Limits): string[] {
  const isSkillLeftOut = ({ kind, state }: GuidanceSource): boolean =>
    kind === "library" && state === "left_out";
  const skills = short.filter(isSkillLeftOut).map(({ name }) => name);
  const others = short.filter((source) => !isSkillLeftOut(source));
  const warnings = others.slice(0, MAX_WARNED).map((source) => {
    const cut = source.kind === "library" ? "truncated" : "trimmed";
    const what = source.state === "cut" ? cut : "omitted";
    return `${titleOf(source)} was ${what} for length. ${source.reason}`;
  });
  if (others.length > MAX_WARNED) {
    warnings.push(
      `${countOf(others.length - MAX_WARNED, "more source")} did not fit ${limits.context}.`,
    );
  }
  if (skills.length > 0) {
    warnings.push(
      `${countOf(skills.length, "library skill")} did not fit ${limits.library}: ${someOf(skills)}.`,
    );
  }
  return warnings;
}

function bounded(
  sources: readonly GuidanceSource[],
  wasWanted: (source: GuidanceSource) => boolean,
): GuidanceSource[] {
  const leftOut = sources
    .filter(({ state }) => state === "left_out")
    .sort((a, b) => Number(wasWanted(b)) - Number(wasWanted(a)));
  const unlisted = Map.groupBy(leftOut.slice(MAX_LEFT_OUT), ({ kind }) => kind);
  return [
    ...sources.filter(({ state }) => state !== "left_out"),
    ...leftOut.slice(0, MAX_LEFT_OUT),
    ...Array.from(unlisted, ([kind, { length }]): GuidanceSource => {
      const reason = `This list holds ${MAX_LEFT_OUT} of what was left out.`;
      return { kind, name: `${length} more`, state: "left_out", reason, chars: 0 };
    }),
  ];
}

/** Says what became of every source, so that none is lost in silence. */
export function accountFor(
  candidates: readonly Candidate[],
  placements: readonly Placement[],
  limits: Limits,
): Account {
  const placed = Map.groupBy(placements, ({ piece }) => keyOf(piece.source));
  const all = new Map<string, Candidate>();
  for (const source of [...placements.map(({ piece }) => piece.source), ...candidates])
    all.set(keyOf(source), source);
  const placedOf = (source: GuidanceGiven): Placement[] => placed.get(keyOf(source)) ?? [];
  const sources = [...all.values()].map((it) => sourceOf(it, placedOf(it), limits));
  const short = sources.filter((source) =>
    placedOf(source).some((it) => isShort(it) && !it.piece.isOptional),
  );
  return {
    sources: bounded(sources, (source) => placed.has(keyOf(source))),
    warnings: warningsOf(short, limits),
  };
}
