// Completion in trees: categories, tags, function tags, null elements and the indices of traces.
import { CompletionItemKind } from "vscode-languageserver";
import { CATEGORIES, FUNCTION_TAGS, type Glossary, NULL_ELEMENTS, TAGS } from "../treebank/glossary";
import { type Label, parseLabel } from "../treebank/label";
import { type Choice, type Completion, textAround } from "./completion";
import type { Spot } from "./spot";
import { treeOf } from "./trees";
import { phraseOf } from "./word-hints";

/** Longer than any label. */
const LOOK_BACK = 100;
/** Capitals before a closing bracket are a word, in front of which its tag is being typed. */
const LABEL_REST = /^[A-Z$]+(?=[\s=]|-[A-Z\d]+[\s=-])/;

export function completeTree(spot: Spot): Completion | undefined {
  const { segment, offset } = spot;
  const before = segment.text.slice(Math.max(0, offset - LOOK_BACK), offset);
  const nullElement = /\(-NONE-\s+([^\s()]*)$/.exec(before)?.[1];
  if (nullElement !== undefined) {
    const index = /-(\d*)$/.exec(nullElement)?.[1];
    if (index !== undefined) return { typed: index, choices: indices(spot) };
    return { typed: nullElement, choices: choicesOf(CompletionItemKind.Constant, NULL_ELEMENTS) };
  }
  const label = /(?<!\\)\(([^\s()]*)$/.exec(before)?.[1];
  if (label === undefined) return undefined;
  const others = labelsAround(spot);
  const functionTag = /^[^-].*-([^-=]*)$/.exec(label)?.[1];
  if (functionTag !== undefined) {
    const present = parseLabel(label.slice(0, label.length - functionTag.length)).functionTags;
    const used = others.flatMap(({ functionTags }) => functionTags);
    const choices = withUsed(choicesOf(CompletionItemKind.Property, FUNCTION_TAGS), used);
    return {
      typed: functionTag,
      rest: LABEL_REST,
      choices: choices.filter((choice) => !present.includes(choice.label)),
    };
  }
  const [phrases, tags] = [
    choicesOf(CompletionItemKind.Class, CATEGORIES),
    choicesOf(CompletionItemKind.Keyword, TAGS),
  ];
  const hasWord = /^[^\s()]*[^\S\n]+[^\s()]/.test(segment.text.slice(offset, offset + LOOK_BACK));
  const used = others.map(({ category }) => category);
  return {
    typed: label,
    rest: LABEL_REST,
    choices: withUsed(hasWord ? [...tags, ...phrases] : [...phrases, ...tags], used),
  };
}

function choicesOf(kind: CompletionItemKind, glossary: Glossary): Choice[] {
  return Array.from(glossary, ([label, meaning]) => ({ label, meaning, kind }));
}

/** Treebanks of other languages have labels of their own, which must not be completed to English ones. */
function withUsed(choices: readonly Choice[], used: readonly string[]): Choice[] {
  const own = [...new Set(used)].filter((label) => choices.every((choice) => choice.label !== label));
  return [...choices, ...own.map((label) => ({ label, meaning: "used in this file", kind: CompletionItemKind.Text }))];
}

/** But for the one being typed. */
function labelsAround(spot: Spot): Label[] {
  const { before, after } = textAround(spot);
  const text = `${before.slice(0, before.lastIndexOf("("))} ${after}`;
  return [...new Set(text.match(/(?<=\()[^\s()]+/g))].map(parseLabel);
}

function indices({ segment }: Spot): Choice[] {
  const tree = treeOf(segment);
  return tree.nodes
    .filter(({ label }) => label.index !== undefined)
    .map((node) => ({
      label: String(node.label.index),
      meaning: `${node.label.text} ${phraseOf(tree, node)}`,
      kind: CompletionItemKind.Reference,
    }));
}
