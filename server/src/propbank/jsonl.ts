// Writes one JSON object per tree. docs/formats.md describes the fields.
import { type Span, type Tree, wordOf } from "../treebank/tree";
import { printPointer } from "./pointer";
import type { Proposition } from "./proposition";
import { toPointers } from "./to-pointers";

function pairs(spans: readonly Span[]): number[][] {
  return spans.map(({ start, end }) => [start, end]);
}

/** The line for a tree, with its line break. */
export function printJson(tree: Tree, number: number, propositions: readonly Proposition[], file: string): string {
  const objects = propositions.map((proposition) => {
    const { word, lemma, roleset, annotator, frameFile, inflection } = proposition;
    const pointers = toPointers(tree, proposition);
    const args = proposition.args.map(({ role, preposition, spans, confidence }, at) => ({
      role,
      preposition,
      spans: pairs(spans),
      pointer: pointers.args[at] ? printPointer(pointers.args[at]) : null,
      confidence: confidence === undefined ? null : Math.round(confidence * 1e4) / 1e4,
    }));
    return {
      word,
      lemma,
      roleset: roleset ?? null,
      rel: { spans: pairs(proposition.rel), pointer: printPointer(pointers.rel) },
      arguments: args,
      links: pointers.links.map(({ label, pointer }) => ({ label, pointer: printPointer(pointer) })),
      annotator,
      frameFile,
      inflection,
    };
  });
  return `${JSON.stringify({ file, sentence: number, tokens: tree.words.map(wordOf), propositions: objects })}\n`;
}
