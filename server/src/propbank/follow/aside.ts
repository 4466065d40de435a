// The file beside a companion that keeps annotation which could not follow its trees, one JSON object a line.
import * as v from "valibot";
import type { TextRange } from "../../treebank/problem";
import { type Tree, textOf, wordOf } from "../../treebank/tree";
import { nodesOfPointer } from "../pointer";
import { parsePointerLine } from "../pointer-line";
import { shapeOf } from "./alignment";
import { terminalsOf } from "./terminals";

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));

const Entry = v.object({
  /** The number of its tree in the file as it is now, or of the place where that tree was. */
  sentence: Count,
  reason: v.picklist(["sentence-removed", "tree-unfinished", "predicate-changed", "arguments-changed", "not-readable"]),
  /** The sentence, and the words of each role that is set aside: for people to read. */
  words: v.string(),
  roles: v.array(v.string()),
  /** The proposition as a pointer line on `tree`, whatever the companion's format; or a record that was not readable. */
  annotation: v.string(),
  /** Which of the line's pointers are set aside. Absent when the whole proposition is. */
  missing: v.optional(v.array(Count)),
  /** The line's position among those of its tree file, to put it back there. */
  row: v.optional(Count),
  tree: v.string(),
});

export type SetAside = v.InferOutput<typeof Entry>;

export interface AsideLine extends TextRange {
  readonly text: string;
  /** Absent for a line that cannot be read, which is kept as it is. */
  readonly entry: SetAside | undefined;
}

const SUFFIX = ".aside";

export function asideNameOf(companion: string): string {
  return companion + SUFFIX;
}

export function readAside(text: string): AsideLine[] {
  return Array.from(text.matchAll(/\S(?:[^\n]*\S)?/g), ({ 0: line, index }) => ({
    start: index,
    end: index + line.length,
    text: line,
    entry: parseEntry(line),
  }));
}

function parseEntry(line: string): SetAside | undefined {
  const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), Entry), line);
  return success ? output : undefined;
}

/** The file's text once `old` entries have given way to `entries`. When it is empty, the file is not needed. */
export function replaceEntries(
  lines: readonly AsideLine[],
  old: readonly SetAside[],
  entries: readonly SetAside[],
): string {
  const replaced = new Set(old);
  const kept = lines.filter(({ entry }) => !entry || !replaced.has(entry)).map(({ text }) => text);
  return [...kept, ...entries.map((entry) => JSON.stringify(entry))].map((line) => `${line}\n`).join("");
}

export function setAside(
  annotation: string,
  tree: Tree,
  place: Pick<SetAside, "sentence" | "reason" | "missing" | "row">,
): SetAside {
  const { sentence, reason, missing, row } = place;
  const items = reason === "not-readable" ? [] : parsePointerLine(annotation).items;
  const roles = items
    .filter((_, at) => missing?.includes(at) ?? true)
    .map(({ label, pointer }) => {
      const terminals = nodesOfPointer(tree, pointer).flatMap((node) => terminalsOf({ tree, node }));
      return `${label}: ${terminals.map(wordOf).join(" ")}`;
    });
  const words = textOf(tree, { start: 0, end: tree.words.length });
  return { sentence, reason, words, roles, annotation, missing, row, tree: shapeOf(tree.text) };
}
