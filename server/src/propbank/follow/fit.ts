// Weighs the evidence that a record was written for a tree: lemmas against words, pointers against shapes.
import { lemmaCandidates } from "../../treebank/lemma";
import { isDamaged, isEmpty, type Tree, type TreeNode, wordOf } from "../../treebank/tree";
import { type AnnotationRecord, isBlock } from "../annotation";
import { type Block, wordsOfRows } from "../block";
import { MASKED_WORD } from "../conll";
import { nodeAtAddress } from "../pointer";
import type { PointerLine } from "../pointer-line";
import { lemmaOf } from "../roles";

/**
 * `named`: the shapes fit, and the word is a form of the lemma. `possible`: nothing speaks against it, as with the noun
 * "sale" under sell.01, or a misspelling. `misfit`: it cannot have been written for this tree.
 */
export type Fit = "named" | "possible" | "misfit";

/** Tags of words that are predicates only when the lemma says so. */
const CLOSED_CLASS = /^(?:[^A-Za-z]+|-[LR].B-|HYPH|NFP|PU|CODE|CC|CD|DT|EX|IN|POS|PRP\$?|TO|W(?:DT|P\$?|RB))$/;
const STEM_LENGTH = 4;

/** Whether the word is a form of the lemma of a `give_up.01`. With `loosely`, beginning as the lemma does is enough. */
export function namesLemma(target: string, terminal: TreeNode, loosely = false): boolean {
  const lemma = lemmaOf(target)
    .toLowerCase()
    .replace(/(?<=.)_.*/, "");
  const word = wordOf(terminal).toLowerCase();
  if (word === lemma || (loosely && lemma.length >= STEM_LENGTH && word.startsWith(lemma.slice(0, STEM_LENGTH))))
    return true;
  return [terminal.label.category, "VBD"].some((tag) => lemmaCandidates(word, tag).includes(lemma));
}

export function fitOfWord(targets: readonly string[], terminal: TreeNode | undefined): Fit {
  if (!terminal || isEmpty(terminal)) return "misfit";
  if (targets.some((target) => namesLemma(target, terminal, true))) return "named";
  return CLOSED_CLASS.test(terminal.label.category) && terminal.word !== MASKED_WORD ? "misfit" : "possible";
}

/** The roleset of a line, and the lemma before it, which differs in `like liken.02`. */
export function targetsOf({ header }: PointerLine): string[] {
  const { roleset, frameFile } = header?.fields ?? {};
  return [roleset?.text ?? [], frameFile?.text.replace(/-[a-z]$/, "") ?? []].flat();
}

export function fitOfLine(line: PointerLine, tree: Tree): Fit {
  if (!line.header) return "possible";
  // A pointer counts from its node's first terminal, so one that does not has lost its node.
  const resolves = line.items.every(({ pointer }) =>
    pointer.nodes.every((address) => nodeAtAddress(tree, address)?.firstTerminal === address.terminal),
  );
  return resolves ? fitOfWord(targetsOf(line), tree.terminals[line.header.terminal]) : "misfit";
}

/** A block without predicates is at best `possible`. */
export function fitOfBlock({ grid, propositions }: Block, tree: Tree): Fit {
  const words = grid.rows === tree.words.length ? undefined : wordsOfRows(tree, grid.rows);
  if (grid.rows !== tree.words.length && !words) return grid.rows === 0 ? "possible" : "misfit";
  const fits = propositions.map(({ word, lemma }) => fitOfWord([lemma], tree.words[words ? words[word] : word]));
  const count = (fit: Fit): number => fits.filter((other) => other === fit).length;
  // With the right number of rows, one odd predicate among sound ones is a mistyped lemma.
  return count("misfit") > count("named") ? "misfit" : count("named") > 0 ? "named" : "possible";
}

export function fitOf(record: AnnotationRecord, tree: Tree | undefined): Fit {
  if (!tree) return "misfit";
  return isBlock(record) ? fitOfBlock(record, tree) : fitOfLine(record, tree);
}

/** How a record fits the tree that it names. A half-typed tree is no evidence either way. */
export function fitAtHome(record: AnnotationRecord, tree: Tree | undefined): Fit {
  return tree && isDamaged(tree) ? "possible" : fitOf(record, tree);
}
