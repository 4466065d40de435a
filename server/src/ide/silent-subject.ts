// Suggests a role for a subject that is only *PRO*. The model labels words, but pointer files annotate this too.
import type { Frames } from "../propbank/frames";
import { nodesOfPointer, pointerTo } from "../propbank/pointer";
import { isNumbered } from "../propbank/roles";
import { toPointers } from "../propbank/to-pointers";
import type { Suggestion } from "../srl/api";
import { nullElementOf, traceChain } from "../treebank/traces";
import { isEmpty, type Tree, type TreeNode } from "../treebank/tree";

/** About the share of such subjects in MASC's training files that have this role. */
const CONFIDENCE = 0.95;

function subjectOf(predicate: TreeNode): TreeNode | undefined {
  let phrase = predicate.parent;
  if (phrase?.label.category !== "VP") return undefined;
  while (phrase?.label.category === "VP") phrase = phrase.parent;
  return phrase?.children.find(({ label }) => label.functionTags.includes("SBJ"));
}

/** It gets the roleset's first role or, in a passive, ARG1: unless an overt argument has that role, or is linked to it. */
export function withSilentSubject(tree: Tree, suggestion: Suggestion, frames: Frames | undefined): Suggestion {
  const predicate = tree.words[suggestion.word];
  const subject = subjectOf(predicate);
  const chain = subject ? traceChain(tree, subject) : [];
  const end = chain.at(-1);
  if (!end || !chain.every(isEmpty) || nullElementOf(tree, end)?.kind !== "*PRO*") return suggestion;
  const object = predicate.parent?.children.find((node) => nullElementOf(tree, node)?.kind === "*");
  const passive = object && predicate.label.text === "VBN" ? [object] : [];
  const roles = frames?.roleset(suggestion.roleset)?.roles.map(({ role }) => role) ?? [];
  const role = passive.length > 0 ? "ARG1" : roles.filter(isNumbered).sort().at(0);
  if (!role || suggestion.args.some((own) => own.role === role)) return suggestion;
  const { args, rel } = toPointers(tree, suggestion);
  if (args.some((pointer) => pointer && nodesOfPointer(tree, pointer).includes(end))) return suggestion;
  const pointer = pointerTo(
    [...chain, ...passive].sort((a, b) => a.id - b.id),
    "*",
  );
  const silent = { role, spans: [], pointer, nodes: [], confidence: CONFIDENCE, runnersUp: [] };
  return { ...suggestion, relPointer: rel, args: [silent, ...suggestion.args] };
}
