// Finds the blocks of a column file that no longer stand opposite their trees.
import type { PlacedRecord } from "../propbank/annotation";
import { type Block, parseBlock } from "../propbank/block";
import { type Fit, fitAtHome } from "../propbank/follow/fit";
import { certainKeyPairs, type Gap, gapsBetween, type Pair, range } from "../propbank/follow/sequence";
import { blankBlock, lineBreakOf, spliceBlocks } from "../propbank/follow/splice";
import { plural } from "../propbank/source";
import type { TextEdit } from "../treebank/text-edit";
import { isDamaged, type Tree } from "../treebank/tree";
import type { StaleCause, TreeList } from "./stale";

const WORTH: Readonly<Record<Fit, number>> = { named: 8, possible: 2, misfit: 0 };

export function staleBlocks(
  format: "props" | "conll",
  records: readonly PlacedRecord[],
  trees: TreeList,
  fits: readonly Fit[],
): StaleCause[] {
  // A companion that was only just made is empty, and nothing in it can be wrong.
  if (records.length === 0 || (records.length === trees.length && !fits.includes("misfit"))) return [];
  const parsed: Block[] = [];
  const blockAt = (at: number): Block => {
    parsed[at] ??= parseBlock(format, records[at].text);
    return parsed[at];
  };
  const treeAt = (sentence: number): Tree => trees.at(sentence) as Tree;
  const worth = (block: number, sentence: number): number =>
    WORTH[block === sentence ? fits[block] : fitAtHome(blockAt(block), treeAt(sentence))];
  const whole: Gap = { start: [0, 0], end: [records.length, trees.length] };
  // Blocks without predicates fit any tree of their length, so only those that name their words are surely in place.
  const pairs = range(0, records.length)
    .filter((at) => fits[at] === "named")
    .map((at): Pair => [at, at]);
  for (const { start, end } of gapsBetween(pairs.slice(), whole)) {
    const [own, sentences] = [range(start[0], end[0]), range(start[1], end[1])];
    if (own.length === sentences.length && own.every((at) => fits[at] !== "misfit")) continue;
    const rows = own.map((at) => `${blockAt(at).grid.rows}`);
    const words = sentences.map((sentence) => `${Math.max(1, treeAt(sentence).words.length)}`);
    // Staying in place breaks ties, so that like blocks are not taken to have moved.
    const score = (i: number, j: number): number => worth(own[i], sentences[j]) * (i === j ? 3 : 2);
    for (const [i, j] of certainKeyPairs(rows, words, score)) pairs.push([own[i], sentences[j]]);
  }
  pairs.sort((a, b) => a[0] - b[0]);
  const gaps: Gap[] = [];
  let start: Pair = whole.start;
  for (const end of [...pairs, whole.end]) {
    const isSound =
      end[0] - start[0] === end[1] - start[1] &&
      range(0, end[0] - start[0]).every((at) => worth(start[0] + at, start[1] + at) > 0);
    if (!isSound) gaps.push({ start, end });
    start = [end[0] + 1, end[1] + 1];
  }
  return gaps.map((gap, at) => {
    // Until the next gap, the blocks after this one are out of step by as much as its end is.
    const last = gap.end[0] === gap.end[1] ? gap.end[0] : (gaps[at + 1]?.start[0] ?? records.length);
    const place = Math.min(gap.start[0], records.length - 1);
    const row = blockAt(place).grid.rows > 0 ? blockAt(place).grid.rowRange(0) : { start: 0, end: 1 };
    const repair = format === "props" ? repairOf(gap, records, treeAt) : [];
    return {
      code: "stale-annotation",
      message:
        describe(gap, records.length, blockAt, treeAt) +
        (repair.length > 0 ? "" : " It cannot be realigned with certainty."),
      start: records[place].offset + row.start,
      end: records[place].offset + row.end,
      records: records.slice(gap.start[0], last),
      repair,
    };
  });
}

function describe(
  { start, end }: Gap,
  count: number,
  blockAt: (at: number) => Block,
  treeAt: (sentence: number) => Tree,
): string {
  const [own, trees] = [end[0] - start[0], end[1] - start[1]];
  if (own === 0) {
    const where = start[0] === count ? "after this last one" : "before this one";
    return `The annotation lacks ${plural(trees, "block")} ${where}, from tree ${start[1]} on.`;
  }
  if (trees === 0) return `From here, the annotation has ${plural(own, "block")} for which there is no tree.`;
  if (own > 1 || trees > 1) {
    return `From here, ${plural(own, "block")} of annotation cannot be paired with ${plural(trees, "tree")}, from tree ${start[1]} on.`;
  }
  const [rows, words] = [blockAt(start[0]).grid.rows, treeAt(start[1]).words.length];
  if (rows === words) return `The predicates of this block are not the words of tree ${start[1]}.`;
  return `This block has ${plural(rows, "row")}, but tree ${start[1]} has ${plural(words, "word")}.`;
}

/** Blocks without annotation can be replaced by any others. One with annotation is never removed. */
function repairOf(
  { start, end }: Gap,
  records: readonly PlacedRecord[],
  treeAt: (sentence: number) => Tree,
): TextEdit[] {
  const own = records.slice(start[0], end[0]);
  const trees = range(start[1], end[1]).map(treeAt);
  if (own.some(({ text }) => /[^\s*-]/.test(text)) || trees.some(isDamaged)) return [];
  const blanks = trees.map((tree) => blankBlock(tree.words.length, lineBreakOf(records)));
  return [spliceBlocks(records, start[0], end[0], blanks)];
}
