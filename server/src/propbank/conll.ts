// Reads the sentences of .gold_conll and .gold_skel files, each with the tree that its parse bits spell.
import { parseTree } from "../treebank/parse";
import { isDamaged, type Tree } from "../treebank/tree";
import { type Block, ConllColumn, parseBlock } from "./block";
import type { Grid } from "./grid";
import { records } from "./records";
import type { Reading } from "./source";

/** What a skeleton has in place of each word. */
export const MASKED_WORD = "[WORD]";

export interface ConllSentence extends Reading {
  /** The first column. */
  readonly file: string;
  /** Its offsets are in its own `text`, which is not the file's. */
  readonly tree: Tree;
}

/** A word or tag as trees spell it. */
export function escapeBrackets(word: string): string {
  return word.includes("(") || word.includes(")") ? word.replaceAll("(", "-LRB-").replaceAll(")", "-RRB-") : word;
}

function bracketed(grid: Grid): string {
  let text = "";
  for (let row = 0; row < grid.rows; row++) {
    const tag = escapeBrackets(grid.cell(row, ConllColumn.tag)) || "XX";
    const word = escapeBrackets(grid.cell(row, ConllColumn.word)) || MASKED_WORD;
    // The space keeps a final backslash from escaping the bracket.
    const terminal = `(${tag} ${word}${word.endsWith("\\") ? " " : ""})`;
    const bit = grid.cell(row, ConllColumn.parse);
    const star = bit.indexOf("*");
    text += bit.length <= 1 || star < 0 ? terminal : bit.slice(0, star) + terminal + bit.slice(star + 1);
  }
  return grid.rows > 0 && grid.cell(0, ConllColumn.parse).startsWith("(") ? text : `(TOP${text})`;
}

/** A block that does not spell a sound tree with a word per row gets a problem. */
export function conllSentence(block: Block): ConllSentence {
  const { grid, propositions, sources } = block;
  const tree = parseTree(bracketed(grid));
  if (grid.rows === 0) return { file: "", tree, propositions, sources, problems: block.problems };
  const file = grid.cell(0, ConllColumn.file);
  if (!isDamaged(tree) && tree.words.length === grid.rows) {
    return { file, tree, propositions, sources, problems: block.problems };
  }
  const cause = tree.problems[0]?.message ?? "A row holds a null element.";
  const message = `The parse bits of this sentence do not make a tree. ${cause}`;
  const problem = { code: "annotation-syntax", message, ...grid.range(0, ConllColumn.parse) } as const;
  const fits = tree.words.length === grid.rows;
  const problems = [problem, ...block.problems];
  return { file, tree, propositions: fits ? propositions : [], sources: fits ? sources : [], problems };
}

export function* readConll(text: string): Generator<ConllSentence> {
  for (const { start, end, hasTree } of records("conll", text)) {
    if (hasTree) yield conllSentence(parseBlock("conll", text.slice(start, end)));
  }
}
