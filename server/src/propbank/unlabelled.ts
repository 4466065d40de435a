// How much of a tree is left to annotate, judged by its tags alone.
import type { Tree, TreeNode } from "../treebank/tree";
import type { Proposition } from "./proposition";

/** An auxiliary has a verb phrase for a later sister, and PropBank passes over what a speaker has taken back. */
function isMainVerb(terminal: TreeNode): boolean {
  if (!terminal.label.text.startsWith("V")) return false;
  if (terminal.parent?.children.some(({ id, label }) => id > terminal.id && label.category === "VP")) return false;
  for (let above = terminal.parent; above; above = above.parent) if (above.label.category === "EDITED") return false;
  return true;
}

/** The number of main verbs without a proposition. */
export function unlabelledVerbs(tree: Tree, propositions: readonly Proposition[]): number {
  const isLabelled = (terminal: TreeNode): boolean => propositions.some(({ word }) => word === terminal.firstWord);
  return tree.words.filter((terminal) => isMainVerb(terminal) && !isLabelled(terminal)).length;
}
