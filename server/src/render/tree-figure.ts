// Decides what a drawing of a sentence's tree shows: its labels, words, roles, folds and traces.
import { nodesOfPointer } from "../propbank/pointer";
import type { Argument, Proposition } from "../propbank/proposition";
import { type PafNode, Portion } from "../srl/api";
import { antecedentOf } from "../treebank/traces";
import { isEmpty, nodesOfSpan, type Tree, type TreeNode, wordOf } from "../treebank/tree";
import { type Chip, chipWidth } from "./chip";
import { LABEL_HEIGHT, layOut } from "./layout";
import { PREDICATE_ROLE } from "./palette";
import { clip, FONT_SIZE, type Size, textWidth } from "./svg";

export interface TreeView {
  /** Its roles go on their nodes. */
  readonly proposition?: Proposition;
  /** The roles are the model's, not saved ones. */
  readonly suggested?: boolean;
  /** Suggestions less sure than this get a question mark. */
  readonly unsureBelow?: number;
  /** The selected argument's PAF, to light up. */
  readonly paf?: PafNode;
  /** A node's id. */
  readonly selected?: number;
  /** The ids of the phrases to draw as triangles. */
  readonly folded?: ReadonlySet<number>;
}

export interface TreeFigure {
  readonly node: TreeNode;
  readonly label: string;
  readonly chips: readonly Chip[];
  /** A terminal's word, or a folded phrase's words. An untagged word is its own label. */
  readonly lines: readonly string[];
  readonly folded: boolean;
  /** The `Portion` bits of the lit PAF. */
  readonly portions: number;
  readonly labelWidth: number;
  readonly chipsWidth: number;
  readonly width: number;
  readonly above: number;
  readonly below: number;
  readonly children: readonly TreeFigure[];
}

export const TREE_MARGIN = 10;
export const TREE_ROW_HEIGHT = 30;
const LABEL_PADDING = 4;
/** A panel has height to spare and no width, so a folded phrase is a narrow block. */
const FOLDED_LINES = 4;
const FOLDED_LINE_LENGTH = 13;
const MAX_WORD_LENGTH = 60;

export function figureOf(tree: Tree, view: TreeView): TreeFigure {
  const chips = chipsOf(tree, view);
  const portions = new Map<number, number>();
  const light = (paf: PafNode): void => {
    portions.set(paf.source.id, paf.portions);
    for (const child of paf.children) {
      // A PAF goes straight from a phrase to its head word, and the tree has the nodes between.
      for (let between = child.source.parent; between && between.id > paf.source.id; between = between.parent) {
        portions.set(between.id, child.portions & ~(Portion.predicate | Portion.head));
      }
      light(child);
    }
  };
  if (view.paf) light(view.paf);

  const build = (node: TreeNode): TreeFigure => {
    const folded = node.children.length > 0 && view.folded?.has(node.id) === true;
    const word = node.word === undefined ? undefined : clip(wordOf(node), MAX_WORD_LENGTH);
    const label = clip(node.label.text, MAX_WORD_LENGTH) || (word ?? "•");
    const lines = folded ? foldedLines(wordsBelow(tree, node)) : node.label.text && word ? [word] : [];
    const own = { chips: chips.get(node) ?? [], portions: portions.get(node.id) ?? 0 };
    const labelWidth = textWidth(label) + 2 * LABEL_PADDING;
    const chipsWidth = own.chips.reduce((sum, chip) => sum + chipWidth(chip), 0);
    // Room for bold, so that nothing moves when a word is lit.
    const width = Math.max(labelWidth, chipsWidth, ...lines.map((line) => textWidth(line, FONT_SIZE, !folded)));
    const above = own.chips.length > 0 ? LABEL_HEIGHT + 1 : 0;
    const below = Math.max(0, lines.length - 1) * LABEL_HEIGHT;
    const size = { labelWidth, chipsWidth, width, above, below };
    return { node, label, lines, folded, ...size, ...own, children: folded ? [] : node.children.map(build) };
  };
  const { root } = tree;
  const isWrapper = root.label.text === "" && root.children.length === 1;
  return build(isWrapper && view.selected !== root.id && !chips.has(root) ? root.children[0] : root);
}

/** The words wrapped. Of too many, the last line has only the last: both ends say what the phrase spans. */
function foldedLines(words: readonly string[]): string[] {
  const lines: string[] = [];
  const clipped = (word: string): string => clip(word, 2 * FOLDED_LINE_LENGTH);
  for (const word of words) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + word.length < FOLDED_LINE_LENGTH) lines[last] += ` ${word}`;
    else if (lines.length < FOLDED_LINES) lines.push(clipped(word));
    else return lines.with(last, `… ${clipped(words[words.length - 1])}`);
  }
  return lines;
}

/** The overt words, or the null elements of a node that has none. */
export function wordsBelow(tree: Tree, node: TreeNode): string[] {
  const terminals = isEmpty(node)
    ? tree.terminals.slice(node.firstTerminal, node.endTerminal)
    : tree.words.slice(node.firstWord, node.endWord);
  return terminals.map(wordOf);
}

function chipsOf(tree: Tree, { proposition, suggested, unsureBelow = 0 }: TreeView): Map<TreeNode, Chip[]> {
  const chips = new Map<TreeNode, Chip[]>();
  if (!proposition) return chips;
  const mark = (nodes: readonly TreeNode[], role: string, sign = ""): void => {
    for (const node of nodes)
      chips.set(node, [...(chips.get(node) ?? []), { role, caption: role + sign, saved: !suggested }]);
  };
  mark(
    proposition.rel.flatMap(({ start, end }) => tree.words.slice(start, end)),
    PREDICATE_ROLE,
  );
  for (const argument of proposition.args) {
    mark(
      nodesWithRole(tree, argument),
      argument.role,
      suggested && (argument.confidence ?? 1) < unsureBelow ? "?" : "",
    );
  }
  return chips;
}

/** The nodes that get the argument's chip. */
export function nodesWithRole(tree: Tree, { pointer, spans }: Argument): TreeNode[] {
  const named = pointer ? nodesOfPointer(tree, pointer) : [];
  return named.length > 0 ? named : spans.flatMap((span) => nodesOfSpan(tree, span));
}

export interface TraceLink {
  readonly trace: TreeNode;
  readonly antecedent: TreeNode;
}

/** The traces among these nodes whose antecedents are among them too. */
export function traceLinks(tree: Tree, shown: readonly TreeNode[]): TraceLink[] {
  const isShown = new Set(shown);
  return shown.flatMap((trace) => {
    const antecedent = trace.word === undefined ? undefined : antecedentOf(tree, trace);
    return antecedent && isShown.has(antecedent) ? { trace, antecedent } : [];
  });
}

/**
 * The phrases to fold so that the tree is no larger than `room`, or as small as it gets. Roles and the selection
 * stay in view, and the phrases nearest to the way down to them are the last to be folded.
 */
export function foldsToFit(tree: Tree, view: TreeView, room: Size): Set<number> {
  const open = new Set([tree.root, ...(tree.root.children.length === 1 ? tree.root.children : [])]);
  const holders = chipsOf(tree, view);
  for (const kept of [...holders.keys(), tree.nodes[view.selected ?? 0]]) {
    for (let above = kept?.parent; above; above = above.parent) open.add(above);
  }
  const distance: number[] = [];
  for (const node of tree.nodes) {
    distance[node.id] = open.has(node) ? 0 : distance[node.parent?.id ?? 0] + (holders.has(node) ? 0.5 : 1);
  }
  const candidates = tree.nodes
    .filter((node) => !open.has(node) && node.endTerminal - node.firstTerminal > 1)
    .map(({ id }) => id)
    .sort((a, b) => distance[b] - distance[a]);
  const sizeWith = (count: number): Size =>
    layOut(figureOf(tree, { ...view, folded: new Set(candidates.slice(0, count)) }), TREE_ROW_HEIGHT, 2 * TREE_MARGIN);
  // The way down to a deep predicate cannot be folded, and is no reason to fold everything beside it.
  const height = Math.max(room.height, sizeWith(candidates.length).height);
  let [low, high] = [0, candidates.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const size = sizeWith(middle);
    if (size.width <= room.width && size.height <= height) high = middle;
    else low = middle + 1;
  }
  return new Set(candidates.slice(0, low));
}
