// Brings a companion along with an edit of its trees. Nothing is dropped: what cannot follow is set aside.
import { parseTree } from "../../treebank/parse";
import type { TextEdit } from "../../treebank/text-edit";
import { type PlacedRecord, parseRecord } from "../annotation";
import type { Style } from "../style";
import { Alignment, type TreeTexts } from "./alignment";
import type { SetAside } from "./aside";
import type { Occasion } from "./carry";
import { carryBlocks, editBlocks } from "./columns";
import { fitOf } from "./fit";
import { carryLines, editLines } from "./pointers";
import { Transfer } from "./transfer";

export interface CompanionFile {
  readonly format: "prop" | "props";
  /** Those that are about these trees, in the order of the file, which may serve other trees too. */
  readonly records: readonly PlacedRecord[];
  readonly style: Style;
  /** The file's length, and whether it is empty or ends with a line break. */
  readonly length: number;
  readonly endsLine: boolean;
}

export interface Followed {
  /** In offsets of the companion. */
  readonly edits: readonly TextEdit[];
  /** Everything of these trees that is aside after the edit. */
  readonly aside: readonly SetAside[];
}

/** `aside` is what earlier edits of these trees set aside. Whatever of it this edit makes room for comes back. */
export function follow(alignment: Alignment, companion: CompanionFile, aside: readonly SetAside[]): Followed {
  if (alignment.isIdentity() || fitsNewTrees(alignment, companion)) return { edits: [], aside };
  return carryAll(alignment, companion, aside, "return");
}

/** Puts what still fits of one entry back on the tree where it was, though its predicate may have been retyped. */
export function putBack(trees: TreeTexts, companion: CompanionFile, entry: SetAside): Followed {
  const alignment = new Alignment(trees, trees);
  if (entry.sentence < trees.length) alignment.reopen(entry.sentence);
  return carryAll(alignment, companion, [entry], "request");
}

function carryAll(
  alignment: Alignment,
  companion: CompanionFile,
  aside: readonly SetAside[],
  occasion: Occasion,
): Followed {
  const { records, style } = companion;
  const transfer = new Transfer(alignment, occasion);
  if (companion.format === "props") {
    const untouched = carryBlocks(records, alignment, transfer);
    const left = transfer.finish(aside, new Set(untouched.keys()));
    return { edits: editBlocks(records, alignment, transfer, untouched, style), aside: left };
  }
  const outcomes = carryLines(records, alignment, transfer);
  const left = transfer.finish(aside);
  return { edits: editLines(companion, outcomes, [...transfer.lines.values()].flat()), aside: left };
}

/** How many records are enough to tell. */
const SAMPLE = 40;

/**
 * Whether the companion is already about the new trees: it came with them from version control, or the edit puts back
 * a sentence whose loss had made it stale. Following would then put it out of step.
 */
function fitsNewTrees(
  { before, after }: Alignment,
  { format, records }: Pick<CompanionFile, "format" | "records">,
): boolean {
  const rank = { misfit: 0, possible: 1, named: 2 };
  let [seen, better, mended] = [0, 0, 0];
  for (const { text, tree: sentence } of records) {
    if (sentence === undefined || before.texts[sentence]?.text === after.texts[sentence]?.text) continue;
    const record = parseRecord(format, text);
    const [old, now] = [before, after].map(({ texts }) =>
      fitOf(record, texts[sentence] && parseTree(texts[sentence].text)),
    );
    if (rank[now] < rank[old]) return false;
    if (rank[now] > rank[old]) better++;
    if (old === "misfit" && now !== "misfit") mended++;
    if ((old !== "possible" || now !== "possible") && ++seen >= SAMPLE) break;
  }
  return mended > 0 && 2 * better > seen;
}
