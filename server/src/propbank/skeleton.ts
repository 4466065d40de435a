// Fills a .gold_skel sentence with its words, from a tree or from CoNLL-U.
import type { Tree } from "../treebank/tree";
import { type Block, ConllColumn, wordsOfRows } from "./block";
import { MASKED_WORD } from "./conll";
import { columnOf, withColumn } from "./edit-block";
import { wordField } from "./write-columns";

/** The forms of a CoNLL-U sentence's words. Multiword tokens (`1-2`) and empty nodes (`8.1`) are not words. */
export function conlluWords(sentence: string): string[] {
  // A form may hold spaces, so they part the fields only in a file that has lost its tabs.
  const row = sentence.includes("\t") ? /^\s*\d+\t([^\t\n]*)/gm : /^\s*\d+[^\S\n]+(\S+)/gm;
  return Array.from(sentence.matchAll(row), ([, form]) => form.trim());
}

/** The tree's words for so many rows, or all of them when the rows do not fit. */
export function treeWords(tree: Tree, rows: number): string[] {
  return (wordsOfRows(tree, rows) ?? [...tree.words.keys()]).map((word) => tree.words[word].word ?? "");
}

/** The block's text with a word for each `[WORD]`, and all else as it was. There must be a word for each row. */
export function fillSkeleton(block: Block, words: readonly string[]): string {
  const cells = columnOf(block.grid, ConllColumn.word).map((cell, row) =>
    cell === MASKED_WORD ? wordField(words[row]) : cell,
  );
  return withColumn(block, ConllColumn.word, cells);
}
