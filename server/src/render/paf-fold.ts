// Shortens a PAF tree for display: deep phrases become triangles, and the middle of a long path a gap.
import { type PafNode, Portion } from "../srl/api";
import { wordOf } from "../treebank/tree";
import { abridge, clip } from "./svg";

export const PORTIONS = [
  { name: "predicate", bit: Portion.predicate, mark: "1" },
  { name: "argument", bit: Portion.argument, mark: "2" },
  { name: "head", bit: Portion.head, mark: "3" },
  { name: "path", bit: Portion.path, mark: "4" },
  { name: "subcat", bit: Portion.subcat, mark: "5" },
] as const;

export interface ShownNode {
  readonly label: string;
  readonly portions: number;
  /** A terminal's word, or a folded phrase's words. */
  readonly words: string | undefined;
  /** The argument's head word, if it is among the words of a folded phrase. */
  readonly head?: string;
  readonly folded: boolean;
  readonly children: readonly ShownNode[];
}

export interface Detail {
  /** How many levels of the argument are shown below its top node. */
  readonly argumentDepth: number;
  /** How many nodes in a row may be shown that are on the path and in no other portion. */
  readonly pathLength: number;
  /** In characters. */
  readonly wordsLength: number;
}

const MAX_LABEL_LENGTH = 16;

export function marksOf(portions: number): string {
  return PORTIONS.map(({ bit, mark }) => (portions & bit ? mark : "")).join("");
}

export function foldPaf(node: PafNode, detail: Detail, argumentDepth = 0): ShownNode {
  const shown = {
    label: clip(node.category, MAX_LABEL_LENGTH),
    portions: node.portions,
    words: undefined,
    folded: false,
  };
  const inArgument = (node.portions & Portion.argument) !== 0;
  if (node.children.length === 0 || (inArgument && argumentDepth >= detail.argumentDepth)) {
    const terminals = terminalsOf(node);
    const head = terminals.findIndex(({ portions }) => portions & Portion.head);
    const words = abridge(terminals.map(shownWord), detail.wordsLength, Math.max(head, 0));
    const folded = node.children.length > 0;
    return {
      ...shown,
      words,
      head: folded && head >= 0 ? shownWord(terminals[head]) : undefined,
      folded,
      children: [],
    };
  }
  const run = [node];
  for (let last = node; isBarePath(last) && isBarePath(last.children[0]); last = last.children[0])
    run.push(last.children[0]);
  if (run.length > detail.pathLength) {
    const below = foldPaf(run[run.length - 1].children[0], detail);
    const label = abridge(
      run.map(({ category }) => category),
      detail.wordsLength,
    ).replace(/(?<!…) (?!…)/g, "›");
    return { ...shown, label, children: [below] };
  }
  return {
    ...shown,
    children: node.children.map((child) => foldPaf(child, detail, inArgument ? argumentDepth + 1 : 0)),
  };
}

function isBarePath(node: PafNode): boolean {
  return node.portions === Portion.path && node.children.length === 1;
}

function terminalsOf(node: PafNode): PafNode[] {
  return node.children.length === 0 ? [node] : node.children.flatMap(terminalsOf);
}

/** The kernel may see a word in lower case, but the reader should see it as it is written. */
function shownWord({ source, word }: PafNode): string {
  return source.word === undefined ? (word ?? "") : wordOf(source);
}
