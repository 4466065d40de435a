// Finds the traces, relative pronouns and links that PropBank joins to an argument's overt nodes.
import { nullElementOf, traceChain } from "../treebank/traces";
import { dominates, isEmpty, nodesOfSpan, type Span, type Tree, type TreeNode } from "../treebank/tree";
import { addressOf, pointerTo } from "./pointer";
import type { Argument, Link, Pointer } from "./proposition";
import { isWh } from "./resolve-line";
import { mergeSpans } from "./spans";

/** An argument's nodes. */
export interface Chain {
  readonly role: string;
  readonly overt: TreeNode[];
  /** The relative pronoun. */
  readonly reference: TreeNode | undefined;
  readonly nulls: TreeNode[];
  link?: Link;
}

const PREDICATE_PHRASE = /^(?:VP|UCP|ADJP|S|SQ|SINV)$/;
const DISPLACED = /^\*(?:ICH|RNR)\*$/;

function isSubject(node: TreeNode): boolean {
  return node.label.functionTags.includes("SBJ");
}

function sameWords(a: TreeNode, b: TreeNode): boolean {
  return a.firstWord === b.firstWord && a.endWord === b.endWord;
}

function last(nodes: readonly TreeNode[]): TreeNode {
  return nodes[nodes.length - 1];
}

function linkOf(label: string, a: TreeNode, b: TreeNode): Link {
  return { label, pointer: pointerTo(a.id < b.id ? [a, b] : [b, a], "*") };
}

/** A predicate's place in its tree. */
export class Site {
  /** The nodes that belong to some argument already. */
  readonly taken: TreeNode[] = [];
  /** The predicate's phrase, the verb phrases around it, and its clause. */
  private readonly spine: TreeNode[] = [];
  /** The trace chain of each null element that stands where an argument of the predicate can. */
  private readonly gaps: TreeNode[][];

  constructor(
    private readonly tree: Tree,
    private readonly predicate: TreeNode,
  ) {
    for (let node = predicate.parent; node; node = node.parent) {
      if (this.spine.length > 0 && !PREDICATE_PHRASE.test(node.label.category)) break;
      this.spine.push(node);
      if (node.children.some(isSubject)) break;
    }
    const places = this.spine
      .flatMap(({ children }) => children)
      .flatMap((node) => {
        const isSmallClause = node.label.category === "S" && node.children.length > 1;
        return !isEmpty(node) ? [] : isSmallClause ? node.children.filter((child) => !isSubject(child)) : [node];
      });
    this.gaps = places.map((node) => traceChain(tree, node));
  }

  /** The predicate by its tag, and a particle by its PRT. */
  relPointer(rel: readonly Span[]): Pointer {
    const words = mergeSpans(rel).flatMap(({ start, end }) => this.tree.words.slice(start, end));
    const nodes = words.map((node) =>
      node !== this.predicate && node.parent?.children.length === 1 ? node.parent : node,
    );
    return pointerTo(nodes.length > 0 ? nodes : [this.predicate], ",");
  }

  /** The highest nodes with these words, short of any that holds the trace of the predicate's own clause. */
  nodesOf(spans: readonly Span[]): TreeNode[] {
    return spans
      .flatMap((span) => nodesOfSpan(this.tree, span))
      .map((node) => {
        const inner = node.children.find((child) => sameWords(child, node));
        const holdsClause = (child: TreeNode): boolean =>
          isEmpty(child) && this.isDisplaced(child) && dominates(last(traceChain(this.tree, child)), this.predicate);
        return inner && node.children.some(holdsClause) ? inner : node;
      });
  }

  private isDisplaced(trace: TreeNode): boolean {
    return DISPLACED.test(nullElementOf(this.tree, trace)?.kind ?? "");
  }

  /** The argument with the traces whose indices lead to it, and with its relative pronoun. */
  chainOf({ role, spans }: Argument, pronoun: Argument | undefined): Chain {
    const isVerb = role === "ARGM-LVB" && spans.length === 1 && spans[0].end === spans[0].start + 1;
    const overt = isVerb ? this.tree.words.slice(spans[0].start, spans[0].end) : this.nodesOf(spans);
    const pronouns = pronoun ? this.nodesOf(pronoun.spans) : [];
    const reference = pronouns.length === 1 && pronouns[0].id > overt[0]?.id ? pronouns[0] : undefined;
    const nulls: TreeNode[] = [];
    for (const gap of this.gaps) {
      const at = overt.findIndex((node) => sameWords(node, last(gap)));
      if (at < 0 && last(gap) !== reference) continue;
      if (at >= 0) overt[at] = last(gap);
      nulls.push(...gap.slice(0, -1).filter((node) => !nulls.includes(node)));
    }
    this.taken.push(...nulls);
    const head = reference && overt.findLast((node) => node.id < reference.id);
    return { role, overt, reference, nulls, link: head && linkOf("LINK-SLC", head, reference) };
  }

  /**
   * Ties arguments to the null elements that no index leads from: a silent relative pronoun, the object of a reduced
   * relative, and an uncontrolled subject. The kinds go in that order, the surest first, and so do the nearer arguments.
   */
  link(chains: readonly Chain[]): void {
    const loose = chains.filter(({ overt, nulls, reference }) => overt.length > 0 && nulls.length === 0 && !reference);
    loose.sort((a, b) => b.overt[0].id - a.overt[0].id);
    for (const label of ["LINK-SLC", "LINK-PSV", "LINK-PRO"]) {
      for (const chain of loose) {
        if (chain.link) continue;
        const stranded = chain.overt.slice(1).flatMap((node) => this.chainsInside(node).map((inner) => inner.slice(1)));
        for (const gap of [...stranded, ...this.gaps]) {
          if (gap.length === 0 || !isEmpty(last(gap)) || gap.some((node) => this.taken.includes(node))) continue;
          const head = chain.overt.findLast((node) => node.id < last(gap).id) ?? chain.overt[0];
          if (this.linkLabel(head, last(gap), chain.role) !== label) continue;
          chain.nulls.push(...gap);
          this.taken.push(...gap);
          chain.link = linkOf(label, head, last(gap));
          break;
        }
      }
    }
  }

  private linkLabel(head: TreeNode, end: TreeNode, role: string): string | undefined {
    const isOutside = !this.spine.some((node) => dominates(node, head));
    if (isWh(end)) {
      let holder = head.parent;
      while (holder?.parent && holder.endWord === head.endWord && !dominates(holder, end)) holder = holder.parent;
      const modifies = holder && holder.label.category !== "VP" && head.id < end.id && dominates(holder, end);
      return isOutside && modifies ? "LINK-SLC" : undefined;
    }
    const kind = nullElementOf(this.tree, end)?.kind;
    if (kind === "*" && !isSubject(end)) {
      return !role.startsWith("ARGM") && (isOutside || isSubject(head)) ? "LINK-PSV" : undefined;
    }
    return isOutside && (kind === "*PRO*" || kind === "*") && !role.startsWith("ARGM") ? "LINK-PRO" : undefined;
  }

  /** The trace chain of each null element below the node. */
  private chainsInside(node: TreeNode): TreeNode[][] {
    const terminals = this.tree.terminals.slice(node.firstTerminal, node.endTerminal);
    return terminals.filter(isEmpty).map((terminal) => traceChain(this.tree, terminal));
  }

  pointerOf(chain: Chain): Pointer {
    const { overt, reference, nulls } = chain;
    const nodes = [...overt, ...nulls, ...(reference ? [reference] : [])].sort((a, b) => a.id - b.id);
    const joins = nodes.slice(1).map((node) => (overt.indexOf(node) > 0 ? this.joinOf(node, chain) : "*"));
    return { nodes: nodes.map(addressOf), joins };
  }

  /** `;` for a displaced piece, `*` for one that the rest was extracted, raised or dislocated from, and else `,`. */
  private joinOf(piece: TreeNode, { overt, reference }: Chain): Pointer["joins"][number] {
    const others = overt.filter((node) => node !== piece);
    const tracesTo = (holders: readonly TreeNode[], targets: readonly TreeNode[]): string[] =>
      holders
        .flatMap((holder) => this.chainsInside(holder))
        .filter((chain) => chain.some((node) => targets.includes(node)))
        .map(([trace]) => nullElementOf(this.tree, trace)?.kind ?? "");
    const kinds = tracesTo([piece], reference ? [] : others);
    if ([...kinds, ...tracesTo(others, [piece])].some((kind) => DISPLACED.test(kind))) return ";";
    const isRaised = kinds.includes("*") && this.predicate.label.text !== "VBN";
    return isRaised || kinds.includes("*T*") || overt.some(({ label }) => label.functionTags.includes("TPC"))
      ? "*"
      : ",";
  }
}
