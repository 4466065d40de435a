// Gives the overt spans of columns and suggestions their pointers, by PropBank's conventions for traces and links.
import { type Span, spanOf, type Tree, type TreeNode } from "../treebank/tree";
import { Site } from "./chains";
import { nodeAtAddress, nodesOfPointer, pointerTo, printAddress, printPointer } from "./pointer";
import type { Argument, Link, Pointer, Proposition } from "./proposition";
import { mergeSpans, sameSpans } from "./spans";

/** A proposition as a .prop line has it. */
export interface Pointers {
  readonly rel: Pointer;
  /** In the order of `Proposition.args`. Absent for an `R-` role that is in its base's chain, and where no node fits. */
  readonly args: readonly (Pointer | undefined)[];
  readonly links: readonly Link[];
}

/** An argument keeps the pointer that it has for as long as that names its words. */
export function toPointers(tree: Tree, proposition: Proposition): Pointers {
  const { args, rel, relPointer } = proposition;
  const site = new Site(tree, tree.words[proposition.word]);
  const references = pairReferences(args);
  const pointers: (Pointer | undefined)[] = args.map(() => undefined);
  const links: Link[] = [];
  const folded = new Set<number>();
  const fresh: number[] = [];
  const abandoned: TreeNode[] = [];
  for (const [at, { role, pointer, spans }] of args.entries()) {
    if (role.startsWith("R-")) continue;
    const reference = references.get(at);
    if (pointer && names(tree, pointer, spans)) pointers[at] = pointer;
    else if (pointer && reference !== undefined && names(tree, pointer, [...spans, ...args[reference].spans])) {
      pointers[at] = pointer;
      folded.add(reference);
    } else if (spans.length > 0) fresh.push(at);
    if (pointer) (pointers[at] ? site.taken : abandoned).push(...nodesOfPointer(tree, pointer));
  }
  const chains = fresh.map((at) => site.chainOf(args[at], args[references.get(at) ?? -1]));
  site.link(chains);
  for (const [index, chain] of chains.entries()) {
    pointers[fresh[index]] = chain.overt.length > 0 ? site.pointerOf(chain) : undefined;
    if (chain.reference) folded.add(references.get(fresh[index]) ?? -1);
    if (chain.link) links.push(chain.link);
  }
  for (const [at, { role, spans, pointer }] of args.entries()) {
    if (!role.startsWith("R-") || folded.has(at)) continue;
    if (pointer && names(tree, pointer, spans)) pointers[at] = pointer;
    else if (spans.length > 0) pointers[at] = pointerTo(site.nodesOf(spans), ",");
  }
  const kept = (proposition.links ?? []).filter(({ pointer }) => {
    const nodes = nodesOfPointer(tree, pointer);
    return (
      !nodes.some((node) => abandoned.includes(node)) &&
      !links.some((link) => printPointer(link.pointer) === printPointer(pointer))
    );
  });
  return {
    rel: relPointer && names(tree, relPointer, rel) ? relPointer : site.relPointer(rel),
    args: pointers,
    links: [...kept, ...links],
  };
}

function names(tree: Tree, pointer: Pointer, spans: readonly Span[]): boolean {
  if (!pointer.nodes.every((address) => nodeAtAddress(tree, address))) return false;
  return sameSpans(mergeSpans(nodesOfPointer(tree, pointer).map(spanOf)), mergeSpans(spans));
}

/**
 * For each argument that has one, the position of its `R-` role. A reference belongs to the chain that holds its node
 * and, failing that, to the nearest argument before it that has its role.
 */
export function pairReferences(args: readonly Argument[]): Map<number, number> {
  const references = new Map<number, number>();
  for (const [at, { role, spans, pointer }] of args.entries()) {
    if (!role.startsWith("R-") || spans.length === 0) continue;
    const node = pointer && printAddress(pointer.nodes[0]);
    const distance = (base: number): number => {
      const gap = spans[0].start - args[base].spans[0].end;
      return gap >= 0 ? gap : 1e6 - gap;
    };
    const free = [...args.keys()]
      .filter((other) => !args[other].role.startsWith("R-") && args[other].spans.length > 0 && !references.has(other))
      .sort((a, b) => distance(a) - distance(b));
    const namesakes = free.filter((other) => args[other].role === role.slice(2));
    const holder = [...namesakes, ...free].find((other) =>
      args[other].pointer?.nodes.some((one) => printAddress(one) === node),
    );
    const base = holder ?? namesakes.at(0);
    if (base !== undefined) references.set(base, at);
  }
  return references;
}
