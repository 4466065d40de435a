// Brings set-aside annotation back, once its constituents are in the trees again.
import { parseTree } from "../../treebank/parse";
import { applyEdits, type TextEdit } from "../../treebank/text-edit";
import { dominates, isDamaged, type TreeNode } from "../../treebank/tree";
import { nodesOfPointer } from "../pointer";
import { isLink, lineKey, type PointerItem, parsePointerLine } from "../pointer-line";
import { isNumbered } from "../roles";
import { type Alignment, wordsOf } from "./alignment";
import type { SetAside } from "./aside";
import { type Carried, carryLine, type Occasion, overlap } from "./carry";
import { groupBy } from "./sequence";
import { type Sentence, TerminalMap } from "./terminals";

/** A proposition on a new tree, as a pointer line. */
export interface Line {
  text: string;
  /** Which of the companion's records it came from, or, if it comes back from aside, where it once stood. */
  readonly row: number | undefined;
  readonly isRestored?: boolean;
}

/** Finds the edited trees to which entries may return. */
export class Homecoming {
  private byWords: Map<string, number[]> | undefined;

  constructor(
    private readonly alignment: Alignment,
    private readonly occasion: Occasion,
  ) {}

  /** The entry's proposition on the new trees, if this edit has brought its tree or its predicate back. */
  carry(entry: SetAside): Carried | undefined {
    if (entry.reason === "not-readable") return undefined;
    const { after } = this.alignment;
    const targets = entry.reason === "sentence-removed" ? [] : this.alignment.targetsOf(entry.sentence);
    const followed = this.carryTo(entry, targets);
    if (followed || entry.missing) return followed;
    // Once its own tree is gone, nothing but the very same words will do.
    this.byWords ??= groupBy(this.alignment.changed(), (sentence) => after.words(sentence));
    const same = this.byWords.get(wordsOf(parseTree(entry.tree))) ?? [];
    return this.carryTo(entry, same.length > 1 ? same.filter((at) => at === entry.sentence) : same);
  }

  private carryTo(entry: SetAside, targets: readonly number[]): Carried | undefined {
    const carried = carryEntry(entry, this.alignment.after.sentences(targets), this.occasion);
    return carried && !isDamaged(carried.tree) ? carried : undefined;
  }
}

export function carryEntry(entry: SetAside, targets: readonly Sentence[], occasion: Occasion): Carried | undefined {
  if (targets.length === 0) return undefined;
  const tree = parseTree(entry.tree);
  return carryLine(entry.annotation, tree, new TerminalMap([{ sentence: 0, tree }], targets), occasion);
}

/**
 * Adds what can return to `lines`, those of its tree, and gives what must stay aside. Annotation made in the meantime
 * is never replaced.
 */
export function restore(entry: SetAside, carried: Carried, lines: Line[]): SetAside | undefined {
  const { terminal, fields } = parsePointerLine(carried.text).header ?? {};
  const rivals = lines.filter(({ text }) => lineKey(text)?.terminal === terminal);
  const own = rivals.find(({ text }) => parsePointerLine(text).header?.fields.roleset.text === fields?.roleset.text);
  const stay = (missing: readonly number[]): SetAside | undefined =>
    missing.length === 0 ? undefined : withMissing(entry, carried.sentence, missing);
  if (entry.missing) return own ? stay(restoreItems(entry.missing, carried, own)) : entry;
  if (own && itemsOf(own.text) === itemsOf(carried.text)) return stay(carried.lost);
  // Two pointer lines may share a predicate, as a `.DP` does. Two columns cannot.
  if (rivals.some(({ isRestored }) => !isRestored || entry.row === undefined))
    return { ...entry, sentence: carried.sentence, reason: "predicate-changed" };
  lines.push({ text: carried.text, row: entry.row, isRestored: true });
  return stay(carried.lost);
}

function withMissing(entry: SetAside, sentence: number, missing: readonly number[]): SetAside {
  const roles = entry.roles.filter((_, at) => missing.includes(entry.missing ? entry.missing[at] : at));
  return { ...entry, sentence, reason: "arguments-changed", roles, missing: [...missing], row: undefined };
}

function itemsOf(text: string): string {
  const written = parsePointerLine(text).items.map(({ source }) => text.slice(source.start, source.end));
  return written.sort().join(" ");
}

/** Returns the items that stay aside. */
function restoreItems(missing: readonly number[], carried: Carried, line: Line): number[] {
  return missing.filter((index) => {
    const written = carried.items[index];
    if (written === undefined || carried.lost.includes(index)) return true;
    const edit = placeItem(carried, index, line.text);
    if (edit) line.text = applyEdits(line.text, [edit]);
    return !edit;
  });
}

function placeItem(carried: Carried, index: number, text: string): TextEdit | undefined {
  const written = carried.items[index] ?? "";
  const writtenOf = ({ source }: PointerItem, line: string): string => line.slice(source.start, source.end);
  const own = parsePointerLine(carried.text).items.find((item) => writtenOf(item, carried.text) === written);
  if (!own) return undefined;
  const { items } = parsePointerLine(text);
  const nodesOf = ({ pointer }: PointerItem): TreeNode[] => nodesOfPointer(carried.tree, pointer);
  const nodes = nodesOf(own);
  // What was left of the argument when it lost a piece or a trace.
  const rest = items.find(
    (item) => item.label === own.label && nodesOf(item).every((part) => nodes.some((node) => dominates(node, part))),
  );
  if (rest) return { ...rest.source, text: written };
  const newer = items.filter((item) => !isLink(item) && !carried.items.includes(writtenOf(item, text)));
  const isTaken = (item: PointerItem): boolean =>
    (item.label === own.label && isNumbered(own.label)) || overlap(nodesOf(item), nodes);
  if (!isLink(own) && newer.some(isTaken)) return undefined;
  const next = items.at(index);
  if (next) return { start: next.source.start, end: next.source.start, text: `${written} ` };
  const end = text.trimEnd().length;
  return { start: end, end, text: ` ${written}` };
}
