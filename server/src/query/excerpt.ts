// A match as it is shown: marked in its sentence, or as a subtree on one line.
import type { TextRange } from "../treebank/problem";
import { isEmpty, type Tree, textOf, wordOf } from "../treebank/tree";
import type { MatchedNode } from "./query";

/** Three parts that make up the sentence when they are joined without spaces. */
export interface MarkedSentence {
  readonly before: string;
  readonly match: string;
  readonly after: string;
}

/** The offsets in `Tree.text`. */
export function rangeOf({ node, isWord }: MatchedNode): TextRange {
  const start = isWord ? node.wordStart : node.start;
  return { start, end: isWord ? start + (node.word?.length ?? 0) : node.end };
}

export function subtreeOf(tree: Tree, matched: MatchedNode): string {
  const { start, end } = rangeOf(matched);
  return tree.text.slice(start, end).replace(/[\t\r\n ]{2,}|[\t\r\n]/g, " ");
}

/** Where each word starts in the sentence's text, and where one more would. */
export function wordStarts({ words }: Tree): number[] {
  const starts = [0];
  for (let at = 0; at < words.length; at++) starts.push(starts[at] + wordOf(words[at]).length + 1);
  return starts;
}

/** Marks any number of one tree's matches. Null elements are left out, unless the match has nothing else. */
export function sentenceMarker(tree: Tree): (matched: MatchedNode) => MarkedSentence {
  const sentence = textOf(tree, { start: 0, end: tree.words.length });
  const starts = wordStarts(tree);
  return ({ node }) => {
    const [start, end] = [starts[node.firstWord], starts[node.endWord] - 1];
    if (!isEmpty(node)) {
      return { before: sentence.slice(0, start), match: sentence.slice(start, end), after: sentence.slice(end) };
    }
    return {
      before: start === 0 ? "" : `${sentence.slice(0, start - 1)} `,
      match: tree.terminals.slice(node.firstTerminal, node.endTerminal).map(wordOf).join(" "),
      after: start < sentence.length ? ` ${sentence.slice(start)}` : "",
    };
  };
}
