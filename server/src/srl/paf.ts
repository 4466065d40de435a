// Zhou et al. 2011, section 3: the predicate-argument structure (PAF) with the predicate's subcategorisation.
import { wordOf } from "../treebank/tree";
import { type PafNode, Portion } from "./api";
import type { Constituent } from "./sentence";
import type { Site } from "./site";

export interface PafTree extends PafNode {
  readonly constituent: Constituent;
  readonly children: readonly PafTree[];
}

/** The differentiated PAF + SubCat. Deeper than `argumentDepth` in the argument, a phrase keeps only its head word. */
export function pafOf(site: Site, argument: Constituent, argumentDepth = Number.POSITIVE_INFINITY): PafTree {
  const { terminal } = site;
  const holder = terminal.parent;
  const portionsOf = (node: Constituent): number => {
    const sister = holder && node.depth > holder.depth && holder.children.find((child) => child.contains(node));
    return (
      (node === terminal ? Portion.predicate : 0) |
      (argument.contains(node) ? Portion.argument : 0) |
      (node === argument.headTerminal ? Portion.head : 0) |
      (node.contains(terminal) || node.contains(argument) ? Portion.path : 0) |
      (node === holder || (sister && (node === sister || node === sister.headTerminal)) ? Portion.subcat : 0)
    );
  };
  const childrenOf = (node: Constituent): readonly Constituent[] => {
    if (node.isTerminal || node === holder) return node.children;
    if (argument.contains(node))
      return node.depth - argument.depth < argumentDepth ? node.children : [node.headTerminal];
    const onPath = node.children.filter((child) => child.contains(terminal) || child.contains(argument));
    const showsHead = node.parent === holder && !onPath.some((child) => child.contains(node.headTerminal));
    return showsHead ? [...onPath, node.headTerminal].sort((a, b) => a.start - b.start) : onPath;
  };
  const build = (constituent: Constituent): PafTree => ({
    category: constituent.category,
    portions: portionsOf(constituent),
    word: constituent.isTerminal ? wordOf(constituent.node) : undefined,
    children: childrenOf(constituent).map(build),
    source: constituent.node,
    constituent,
  });
  return build(site.levelOf(argument).ancestor);
}
