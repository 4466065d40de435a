// Finds where each terminal of some edited trees went, across splits and joins.
import { nullElementOf } from "../../treebank/traces";
import { isEmpty, type Tree, type TreeNode } from "../../treebank/tree";
import { certainKeyPairs, groupBy, uniquePairs } from "./sequence";

/** A node together with its tree. */
export interface Place {
  readonly sentence: number;
  readonly tree: Tree;
  readonly node: TreeNode;
}

export interface Sentence {
  readonly sentence: number;
  readonly tree: Tree;
}

const MOST = 0.6;
const NEARLY_ALL = 0.8;

/** The terminals of a run of old trees that are surely among those of a run of new ones. */
export class TerminalMap {
  private readonly targets = new Map<TreeNode, Place>();
  private readonly sources = new Map<TreeNode, Place>();

  constructor(before: readonly Sentence[], after: readonly Sentence[]) {
    const [old, now] = [before, after].map((side) => side.flatMap((sentence) => placesOf(sentence, "terminals")));
    const [oldContexts, newContexts] = [old, now].map((side) => side.map(contextOf));
    const pairs = certainKeyPairs(old.map(keyOf), now.map(keyOf), (i, j) =>
      oldContexts[i].reduce((worth, clue, index) => worth + (clue === newContexts[j][index] ? 1 : 0), 4),
    );
    for (const [i, j] of pairs) this.pair(old[i], now[j]);
    this.pairMovedPhrases(before, after);
    this.dropChanceMatches(before);
  }

  targetOf(terminal: TreeNode): Place | undefined {
    return this.targets.get(terminal);
  }

  sourceOf(terminal: TreeNode): Place | undefined {
    return this.sources.get(terminal);
  }

  private pair(source: Place, target: Place): void {
    this.targets.set(source.node, target);
    this.sources.set(target.node, source);
  }

  /** An alignment keeps the order, so a phrase that was cut and pasted looks removed here and added there. */
  private pairMovedPhrases(before: readonly Sentence[], after: readonly Sentence[]): void {
    const unpaired = (side: readonly Sentence[], paired: Map<TreeNode, Place>): Place[] =>
      side
        .flatMap((sentence) => placesOf(sentence, "nodes"))
        // Of nodes with the same terminals, the lowest stands for all.
        .filter(({ node }) => node.word === undefined && node.children.length > 0)
        .filter(({ node }) => node.children.length > 1 || node.children[0].word !== undefined)
        .filter((place) => terminalsOf(place).every((terminal) => !paired.has(terminal)));
    const moved = uniquePairs(unpaired(before, this.targets), unpaired(after, this.sources), (place) =>
      terminalsOf(place)
        .map(({ word }) => word)
        .join(" "),
    );
    for (const [source, target] of moved) {
      const [from, to] = [terminalsOf(source), terminalsOf(target)];
      if (from.some((node) => this.targets.has(node)) || to.some((node) => this.sources.has(node))) continue;
      for (const [index, node] of from.entries()) this.pair({ ...source, node }, { ...target, node: to[index] });
    }
  }

  /** Unrelated sentences share a few words. One became the other only if they share most of both, or nearly all of one. */
  private dropChanceMatches(before: readonly Sentence[]): void {
    for (const { tree } of before) {
      const paired = tree.terminals.filter((terminal) => this.targets.has(terminal));
      for (const [target, shared] of groupBy(paired, (terminal) => this.targets.get(terminal)?.tree)) {
        const words = shared.filter((terminal) => !isEmpty(terminal)).length;
        const lengths = [tree.words.length, target?.words.length ?? 0];
        if (words > 0 && (words > MOST * Math.max(...lengths) || words >= NEARLY_ALL * Math.min(...lengths))) continue;
        if (target && 2 * words >= tree.words.length && skeletonOf(tree) === skeletonOf(target)) continue;
        for (const terminal of shared) {
          this.sources.delete((this.targets.get(terminal) as Place).node);
          this.targets.delete(terminal);
        }
      }
    }
  }
}

export function terminalsOf({ tree, node }: Pick<Place, "tree" | "node">): TreeNode[] {
  return tree.terminals.slice(node.firstTerminal, node.endTerminal);
}

function placesOf({ sentence, tree }: Sentence, kind: "nodes" | "terminals"): Place[] {
  return tree[kind].map((node) => ({ sentence, tree, node }));
}

function skeletonOf(tree: Tree): string {
  return tree.nodes.map(({ label, children }) => `${label.text} ${children.length}`).join(" ");
}

/** A trace stays itself when its index is renamed. */
function keyOf({ tree, node }: Place): string {
  return isEmpty(node) ? ` ${nullElementOf(tree, node)?.kind}` : (node.word ?? "");
}

/** What tells a terminal from another with the same word: its tag, its neighbours, and the brackets around it. */
function contextOf({ tree, node: terminal }: Place): string[] {
  let opened = "";
  let closed = "";
  for (let node = terminal.parent; node; node = node.parent) {
    if (node.firstTerminal === terminal.firstTerminal) opened += `${node.label.text} `;
    if (node.endTerminal === terminal.endTerminal) closed += `${node.label.text} `;
    if (node.firstTerminal !== terminal.firstTerminal && node.endTerminal !== terminal.endTerminal) break;
  }
  const words = [-1, 0, 1].map((step) => tree.terminals[terminal.firstTerminal + step]?.word ?? "");
  const sisters = terminal.parent?.children ?? [];
  const phrase = `${sisters.length} ${sisters.at(0)?.word} ${sisters.at(-1)?.word}`;
  return [...words, phrase, terminal.label.text, terminal.parent?.label.text ?? "", opened, closed];
}
