// Tregex's relations. Each offers the related nodes in Tregex's order, which decides what a name is bound to.
import type { NodePredicate } from "./description";
import { headChild } from "./heads";
import { NONE, type Nodes } from "./nodes";
import type { NodeRoles } from "./roles";

type Visit = (node: number) => boolean;

/** Visits the nodes related to `node` until one is accepted, and says whether one was. */
export type Relation = (nodes: Nodes, node: number, visit: Visit, roles: NodeRoles) => boolean;

/** Leads from a node to at most one other. */
type Move = (nodes: Nodes, node: number) => number;

const self: Move = (_, node) => node;
const parent: Move = (nodes, node) => nodes.parents[node];
const firstChild: Move = (nodes, node) => nodes.firstChild(node);
const lastChild: Move = (nodes, node) => nodes.lastChild(node);
const onlyChild: Move = (nodes, node) => nodes.onlyChild(node);
const nextSister: Move = (nodes, node) => nodes.nextSister(node);
const previousSister: Move = (nodes, node) => nodes.previousSister(node);

/** The highest node that begins where this one ends. */
const following: Move = (nodes, node) => (nodes.ends[node] < nodes.count ? nodes.ends[node] : NONE);

/** The highest node that ends where this one begins. */
const preceding: Move = (nodes, node) => {
  let top = node;
  while (top > 0 && nodes.parents[top] === top - 1) top--;
  return nodes.previousSister(top);
};

/** To the parent, from the child that `down` leads to. */
function reverse(down: Move): Move {
  return (nodes, node) => (node > 0 && down(nodes, nodes.parents[node]) === node ? nodes.parents[node] : NONE);
}

function once(move: Move): Relation {
  return (nodes, node, visit) => {
    const other = move(nodes, node);
    return other !== NONE && visit(other);
  };
}

function repeated(first: Move, next: Move = first): Relation {
  return (nodes, node, visit) => {
    for (let other = first(nodes, node); other !== NONE; other = next(nodes, other)) if (visit(other)) return true;
    return false;
  };
}

function visitRange(start: number, end: number, visit: Visit): boolean {
  for (let node = start; node < end; node++) if (visit(node)) return true;
  return false;
}

/** The node `start` and its later sisters before `end`. */
function visitSisters(nodes: Nodes, start: number, end: number, visit: Visit): boolean {
  for (let node = start; node < end; node = nodes.ends[node]) if (visit(node)) return true;
  return false;
}

const children = (nodes: Nodes, node: number, visit: Visit): boolean =>
  visitSisters(nodes, node + 1, nodes.ends[node], visit);

const earlierSisters = (nodes: Nodes, node: number, visit: Visit): boolean =>
  node > 0 && visitSisters(nodes, nodes.parents[node] + 1, node, visit);

const laterSisters: Relation = (nodes, node, visit) => {
  if (node === 0) return false;
  for (let other = nodes.lastChild(nodes.parents[node]); other !== node; other = nodes.previousSister(other)) {
    if (visit(other)) return true;
  }
  return false;
};

const sisters: Relation = (nodes, node, visit) =>
  earlierSisters(nodes, node, visit) ||
  (node > 0 && visitSisters(nodes, nodes.ends[node], nodes.ends[nodes.parents[node]], visit));

/** The node's ancestors below the root, from the top down, and then the node. */
function pathTo(nodes: Nodes, node: number): number[] {
  const path: number[] = [];
  for (let step = node; step > 0; step = nodes.parents[step]) path.push(step);
  return path.reverse();
}

const allFollowing: Relation = (nodes, node, visit) =>
  pathTo(nodes, node).some((step) => visitRange(nodes.ends[step], nodes.ends[nodes.parents[step]], visit));

const allPreceding: Relation = (nodes, node, visit) =>
  pathTo(nodes, node).some((step) => {
    for (let other = nodes.previousSister(step); other !== NONE; other = nodes.previousSister(other)) {
      if (visitRange(other, nodes.ends[other], visit)) return true;
    }
    return false;
  });

const leaves: Relation = (nodes, node, visit) =>
  visitRange(node + 1, nodes.ends[node], (other) => nodes.isLeaf(other) && visit(other));

const TABLE: Readonly<Record<string, Relation>> = {
  "==": once(self),
  ":": (nodes, _, visit) => visitRange(0, nodes.count, visit),
  "<": children,
  "<=": (nodes, node, visit) => visit(node) || children(nodes, node, visit),
  "<<": (nodes, node, visit) => visitRange(node + 1, nodes.ends[node], visit),
  "<<<": leaves,
  ">": once(parent),
  ">>": repeated(parent),
  "<,": once(firstChild),
  ">,": once(reverse(firstChild)),
  "<<,": repeated(firstChild),
  ">>,": repeated(reverse(firstChild)),
  "<- <`": once(lastChild),
  ">- >`": once(reverse(lastChild)),
  "<<- <<`": repeated(lastChild),
  ">>- >>`": repeated(reverse(lastChild)),
  "<:": once(onlyChild),
  ">:": once(reverse(onlyChild)),
  "<<:": repeated(onlyChild),
  ">>:": repeated(reverse(onlyChild)),
  "<#": once(headChild),
  ">#": once(reverse(headChild)),
  "<<#": repeated(headChild),
  ">>#": repeated(reverse(headChild)),
  ".": repeated(following, firstChild),
  ",": repeated(preceding, lastChild),
  "..": allFollowing,
  ",,": allPreceding,
  $: sisters,
  "$+ $.": once(nextSister),
  "$- $,": once(previousSister),
  "$++ $..": laterSisters,
  "$-- $,,": earlierSisters,
};

export const RELATIONS: ReadonlyMap<string, Relation> = new Map(
  Object.entries(TABLE).flatMap(([symbols, relation]) => symbols.split(" ").map((symbol) => [symbol, relation])),
);

/** Counts from 1, or from -1 at the end. */
function pick(nodes: readonly number[], position: number): number {
  return nodes.at(position > 0 ? position - 1 : position) ?? NONE;
}

export function nthChild(position: number): Relation {
  return once((nodes, node) => pick(nodes.children(node), position));
}

/** Unlike `<<<`, this takes a leaf as its own first leaf. */
function nthLeaf(position: number): Relation {
  return once((nodes, node) => {
    const found: number[] = [];
    for (let other = node; other < nodes.ends[node]; other++) if (nodes.isLeaf(other)) found.push(other);
    return pick(found, position);
  });
}

/** The relations that take a position, as in `<2` and `>-1`. */
export const NUMBERED_RELATIONS: ReadonlyMap<string, (position: number) => Relation> = new Map([
  ["<", nthChild],
  [">", (position) => once(reverse((nodes, node) => pick(nodes.children(node), position)))],
  ["<<<", nthLeaf],
]);

function downThrough(passes: NodePredicate): Relation {
  return (nodes, node, visit) => {
    for (let other = node + 1; other < nodes.ends[node]; other = passes(nodes, other) ? other + 1 : nodes.ends[other]) {
      if (visit(other)) return true;
    }
    return false;
  };
}

/** In both directions Tregex descends from each neighbour by first children, and offers the last found first. */
function acrossThrough(neighbour: Move, passes: NodePredicate): Relation {
  return (nodes, node, visit) => {
    const found = new Set<number>();
    const pending = [neighbour(nodes, node)];
    for (let other = pending.pop(); other !== undefined; other = pending.pop()) {
      if (other === NONE || found.has(other)) continue;
      found.add(other);
      pending.push(nodes.firstChild(other));
      if (passes(nodes, other)) pending.push(neighbour(nodes, other));
    }
    return [...found].reverse().some((other) => visit(other));
  };
}

/** The relations through an unbroken chain of nodes of some description, as in `<+(VP)`. */
export const CHAIN_RELATIONS: ReadonlyMap<string, (passes: NodePredicate) => Relation> = new Map([
  ["<+", downThrough],
  [">+", (passes) => repeated(parent, (nodes, node) => (passes(nodes, node) ? nodes.parents[node] : NONE))],
  [".+", (passes) => acrossThrough(following, passes)],
  [",+", (passes) => acrossThrough(preceding, passes)],
]);
