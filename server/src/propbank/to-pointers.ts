// Gives the overt spans of columns and suggestions their pointers, by PropBank's conventions for traces and links.
import { nullElementOf, traceChain } from "../treebank/traces";
import { dominates, isEmpty, nodesOfSpan, type Span, spanOf, type Tree, type TreeNode } from "../treebank/tree";
import { addressOf, nodeAtAddress, nodesOfPointer, pointerTo } from "./pointer";
import type { Argument, Link, Pointer, Proposition } from "./proposition";
import { isWh } from "./resolve-line";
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
  // Chains that the tree spells out go first, so that a guessed link takes only a trace that is left over.
  const chains = fresh.map((at) => site.chainOf(args[at], args[references.get(at) ?? -1]));
  for (const [index, at] of fresh.entries()) {
    const chain = chains[index];
    site.link(chain, args[at]);
    pointers[at] = chainPointer(chain);
    if (chain.reference) folded.add(references.get(at) ?? -1);
    if (chain.link) links.push(chain.link);
  }
  for (const [at, { role, spans }] of args.entries()) {
    if (role.startsWith("R-") && !folded.has(at) && spans.length > 0)
      pointers[at] = pointerTo(site.nodesOf(spans), ",");
  }
  const kept = (proposition.links ?? []).filter(({ pointer }) => {
    const nodes = nodesOfPointer(tree, pointer);
    return !nodes.some((node) => abandoned.includes(node)) && !links.some((link) => sameNodes(link.pointer, pointer));
  });
  return {
    rel: relPointer && names(tree, relPointer, rel) ? relPointer : site.relPointer(rel),
    args: pointers,
    links: [...kept, ...links],
  };
}

function sameNodes(a: Pointer, b: Pointer): boolean {
  return JSON.stringify(a.nodes) === JSON.stringify(b.nodes);
}

function names(tree: Tree, pointer: Pointer, spans: readonly Span[]): boolean {
  if (!pointer.nodes.every((address) => nodeAtAddress(tree, address))) return false;
  return sameSpans(mergeSpans(nodesOfPointer(tree, pointer).map(spanOf)), mergeSpans(spans));
}

/** For each argument that has one, the position of its `R-` role: that of the nearest base before it, if any. */
function pairReferences(args: readonly Argument[]): Map<number, number> {
  const references = new Map<number, number>();
  for (const [at, { role, spans }] of args.entries()) {
    if (!role.startsWith("R-") || spans.length === 0) continue;
    const distance = (base: number): number => {
      const gap = spans[0].start - args[base].spans[0].end;
      return gap >= 0 ? gap : 1e6 - gap;
    };
    const [base] = [...args.keys()]
      .filter((other) => args[other].role === role.slice(2) && args[other].spans.length > 0 && !references.has(other))
      .sort((a, b) => distance(a) - distance(b));
    if (base !== undefined) references.set(base, at);
  }
  return references;
}

/** An argument's nodes. */
interface Chain {
  readonly overt: TreeNode[];
  readonly reference: TreeNode | undefined;
  readonly nulls: TreeNode[];
  /** The pieces that an *ICH* or the like ties to the rest. */
  readonly moved: TreeNode[];
  link?: Link;
}

function chainPointer({ overt, reference, nulls, moved }: Chain): Pointer {
  const nodes = [...overt, ...nulls, ...(reference ? [reference] : [])].sort((a, b) => a.id - b.id);
  const joins = nodes.slice(1).map((node, at) => {
    if (!overt.includes(node) || node === overt[0]) return "*";
    return moved.includes(node) || moved.includes(nodes[at]) ? ";" : ",";
  });
  return { nodes: nodes.map(addressOf), joins };
}

function linkOf(label: string, nodes: readonly TreeNode[]): Link {
  return { label, pointer: pointerTo(nodes, "*") };
}

const VERB_GROUP = /^(VP|UCP|ADJP)$/;
const CLAUSE = /^(S|SQ|SINV)$/;

/** A predicate's place in its tree. */
class Site {
  /** The nodes that belong to some argument already. */
  readonly taken: TreeNode[] = [];
  /** The predicate's phrase, the verb phrases around it, and its clause. */
  private readonly spine: TreeNode[] = [];
  /** The chain of each null element that stands where an argument of the predicate can. */
  private readonly gaps: TreeNode[][];

  constructor(
    private readonly tree: Tree,
    private readonly predicate: TreeNode,
  ) {
    for (let node = predicate.parent; node; node = node.parent) {
      if (this.spine.length > 0 && !VERB_GROUP.test(node.label.category) && !CLAUSE.test(node.label.category)) break;
      this.spine.push(node);
      if (CLAUSE.test(node.label.category) && node.children.some((child) => child.label.functionTags.includes("SBJ")))
        break;
    }
    const places = tree.terminals.length === tree.words.length ? [] : this.spine.flatMap((node) => node.children);
    this.gaps = places.filter(isEmpty).map((node) => this.chainFrom(node));
  }

  private chainFrom(gap: TreeNode): TreeNode[] {
    return traceChain(this.tree, gap);
  }

  relPointer(rel: readonly Span[]): Pointer {
    const nodes = mergeSpans(rel).flatMap(({ start, end }) => this.tree.words.slice(start, end));
    const particle = (node: TreeNode): TreeNode =>
      node !== this.predicate && node.parent?.children.length === 1 ? node.parent : node;
    return pointerTo(nodes.length > 0 ? nodes.map(particle) : [this.predicate], ",");
  }

  nodesOf(spans: readonly Span[]): TreeNode[] {
    return spans.flatMap((span) => nodesOfSpan(this.tree, span)).map((node) => this.outsideSpine(node));
  }

  /** The highest node with some words may hold the predicate's own gaps too, and is then not the argument. */
  private outsideSpine(node: TreeNode): TreeNode {
    return node;
  }

  chainOf({ spans }: Argument, pronoun: Argument | undefined): Chain {
    const overt = this.nodesOf(spans);
    const pronouns = pronoun ? this.nodesOf(pronoun.spans) : [];
    const reference = pronouns.length === 1 && pronouns[0].id > overt[0].id ? pronouns[0] : undefined;
    const nulls: TreeNode[] = [];
    for (const gap of this.gaps) {
      const end = gap[gap.length - 1];
      const at = overt.findIndex((node) => !isEmpty(end) && sameSpans([spanOf(node)], [spanOf(end)]));
      if (at < 0 && end !== reference) continue;
      if (at >= 0) overt[at] = end;
      nulls.push(...gap.slice(0, -1).filter((node) => !nulls.includes(node)));
    }
    this.taken.push(...nulls);
    const moved = overt.filter(
      (node) => node.label.index !== undefined && overt.some((other) => this.holdsTraceOf(other, node)),
    );
    const head = overt.findLast((node) => reference && node.id < reference.id);
    return { overt, reference, nulls, moved, link: head && reference && linkOf("LINK-SLC", [head, reference]) };
  }

  private holdsTraceOf(holder: TreeNode, node: TreeNode): boolean {
    return this.tree.terminals.slice(holder.firstTerminal, holder.endTerminal).some((terminal) => {
      const trace = nullElementOf(this.tree, terminal);
      return trace?.index === node.label.index && /ICH|RNR/.test(trace?.kind ?? "");
    });
  }

  /** Ties an argument that lies outside the predicate's clause to the null element that stands for it there. */
  link(chain: Chain, { role }: Argument): void {
    const [head] = chain.overt;
    if (chain.nulls.length > 0 || chain.reference || this.spine.some((node) => dominates(node, head))) return;
    for (const gap of this.gaps) {
      const end = gap[gap.length - 1];
      if (!isEmpty(end) || gap.some((node) => this.taken.includes(node))) continue;
      const label = this.linkLabel(head, end, role);
      if (label === undefined) continue;
      chain.nulls.push(...gap);
      this.taken.push(...gap);
      chain.link = linkOf(
        label,
        [head, end].sort((a, b) => a.id - b.id),
      );
      return;
    }
  }

  private linkLabel(head: TreeNode, end: TreeNode, role: string): string | undefined {
    const modifies =
      head.parent !== undefined &&
      dominates(head.parent, end) &&
      head.parent.label.category !== "VP" &&
      head.id < end.id;
    if (isWh(end)) return modifies ? "LINK-SLC" : undefined;
    const kind = nullElementOf(this.tree, end)?.kind;
    if (kind === "*" && !end.label.functionTags.includes("SBJ")) return "LINK-PSV";
    return (kind === "*PRO*" || kind === "*") && !role.startsWith("ARGM") ? "LINK-PRO" : undefined;
  }
}
