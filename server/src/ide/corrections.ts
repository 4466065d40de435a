// An annotator's corrections to one proposition. Each gives a new proposition, or an InputError that says why not.
import { withRole } from "../propbank/edit";
import { addressOf, nodesOfPointer, pointerTo, printAddress } from "../propbank/pointer";
import type { Argument, Pointer, Proposition } from "../propbank/proposition";
import { isWh } from "../propbank/resolve-line";
import { isNumbered } from "../propbank/roles";
import { mergeSpans } from "../propbank/spans";
import { toPointers } from "../propbank/to-pointers";
import { InputError } from "../treebank/problem";
import { nullElementOf, traceChain } from "../treebank/traces";
import { dominates, isEmpty, nodesOfSpan, type Span, spanOf, type Tree, type TreeNode } from "../treebank/tree";

/** The overt nodes first, then the traces that its pointer names. */
export function nodesOf(tree: Tree, { spans, pointer }: Argument): TreeNode[] {
  const traces = ((pointer && nodesOfPointer(tree, pointer)) ?? []).filter(isEmpty);
  return [...spans.flatMap((span) => nodesOfSpan(tree, span)), ...traces];
}

/** Whether the nodes stand for the same thing: the same overt words, or the same null elements. */
export function coincide(a: TreeNode, b: TreeNode): boolean {
  if (isEmpty(a) || isEmpty(b)) return a.firstTerminal === b.firstTerminal && a.endTerminal === b.endTerminal;
  return a.firstWord === b.firstWord && a.endWord === b.endWord;
}

export function holds(tree: Tree, argument: Argument, node: TreeNode): boolean {
  return nodesOf(tree, argument).some((own) => coincide(own, node));
}

export function overlaps(a: readonly Span[], b: readonly Span[]): boolean {
  return a.some((x) => b.some((y) => x.start < y.end && y.start < x.end));
}

function without(spans: readonly Span[], cut: Span): Span[] {
  return spans
    .flatMap(({ start, end }) => [
      { start, end: Math.min(end, cut.start) },
      { start: Math.max(start, cut.end), end },
    ])
    .filter(({ start, end }) => start < end);
}

/** The proposition with these arguments. An `R-` role and a link go when what they refer to has gone. */
export function withArguments(proposition: Proposition, wanted: readonly Argument[]): Proposition {
  const has = (args: readonly Argument[], role: string): boolean => args.some((own) => own.role === role);
  const isOrphaned = ({ role }: Argument): boolean =>
    role.startsWith("R-") && has(proposition.args, role.slice(2)) && !has(wanted, role.slice(2));
  const args = wanted.filter((argument) => !isOrphaned(argument));
  const addresses = (own: readonly Argument[]): string[] =>
    own.flatMap(({ pointer }) => pointer?.nodes.map(printAddress) ?? []);
  const kept = addresses(args);
  const gone = addresses(proposition.args).filter((address) => !kept.includes(address));
  const links = proposition.links?.filter(
    ({ pointer }) => !pointer.nodes.some((at) => gone.includes(printAddress(at))),
  );
  return { ...proposition, args, links };
}

/** Arguments do not overlap and a numbered role is given once, so the others give way to this one. */
function withFirm(proposition: Proposition, firm: Argument, others: readonly Argument[]): Proposition {
  const isRival = ({ role, spans }: Argument): boolean =>
    overlaps(spans, firm.spans) || (role === firm.role && isNumbered(role.replace(/^R-/, "")));
  return withArguments(proposition, [...others.filter((other) => other !== firm && !isRival(other)), firm]);
}

function refuseThePredicate({ rel }: Proposition, node: TreeNode, role: string): void {
  // Quoted speech is the one argument that goes around its predicate.
  if (overlaps(rel, [spanOf(node)]) && !role.endsWith("-DSP")) {
    throw new InputError("This node holds the predicate. Select one of its arguments first.");
  }
}

/** PropBank points at the phrase of a trace or a relative pronoun, not at its tag. */
function phraseOf(node: TreeNode): TreeNode {
  return node.word !== undefined && node.parent && coincide(node.parent, node) ? node.parent : node;
}

function antecedentOf(tree: Tree, node: TreeNode): TreeNode {
  return traceChain(tree, node).at(-1) ?? node;
}

/** The phrase that a relative pronoun of the predicate's clause stands for. */
function relativeHead(tree: Tree, { word }: Proposition, pronoun: TreeNode): TreeNode | undefined {
  const clause = pronoun.parent;
  const phrase = clause?.parent;
  if (!isWh(pronoun) || !clause || phrase?.label.category !== "NP") return undefined;
  const [head] = phrase.children;
  return head !== clause && !isEmpty(head) && dominates(clause, tree.words[word]) ? head : undefined;
}

/** The role of a trace is its antecedent's, and that of a relative pronoun is its head's. */
export function setRole(tree: Tree, proposition: Proposition, selected: TreeNode, role: string): Proposition {
  if (role.startsWith("C-")) return joinPiece(tree, proposition, selected, role.slice(2));
  const { args } = proposition;
  const node = args.some((own) => holds(tree, own, selected)) ? selected : antecedentOf(tree, selected);
  const head = role.startsWith("R-") ? undefined : relativeHead(tree, proposition, phraseOf(node));
  if (head) {
    const headed = setRole(tree, proposition, head, role);
    return isEmpty(node) ? headed : setRole(tree, headed, node, `R-${role}`);
  }
  const at = args.findIndex((own) => holds(tree, own, node));
  if (at >= 0) {
    if (args[at].role === role) return proposition;
    const renamed = withRole(proposition, at, role).args;
    // The reference that changed with it must outlast the one that had its new name.
    const others = renamed.filter((own, index) => index !== at && (own !== args[index] || own.role !== `R-${role}`));
    return withFirm(proposition, { ...renamed[at], preposition: undefined }, others);
  }
  if (isEmpty(node)) {
    if (isNumbered(role) && args.some((own) => own.role === role)) return linkNode(tree, proposition, selected, role);
    return withFirm(
      proposition,
      { role, spans: [], pointer: chainPointer(traceChain(tree, phraseOf(selected))) },
      args,
    );
  }
  refuseThePredicate(proposition, node, role);
  return withFirm(proposition, { role, spans: [spanOf(node)] }, args);
}

/** Takes a trace out of its chain, a piece out of its argument, or else the argument around the node away. */
export function clearRole(tree: Tree, proposition: Proposition, node: TreeNode): Proposition {
  const { args } = proposition;
  const argument =
    args.find((own) => holds(tree, own, node)) ??
    args.find((own) => nodesOf(tree, own).some((outer) => dominates(outer, node) || holdsTrace(tree, outer, node)));
  if (!argument) throw new InputError("This node has no role.");
  const { pointer, spans } = argument;
  const piece = nodesOf(tree, argument).find((own) => coincide(own, node) || dominates(own, node));
  let rest: Argument | undefined;
  if (piece && !isEmpty(piece)) {
    const left = without(spans, spanOf(piece));
    rest = left.length > 0 ? { ...argument, spans: left, pointer: undefined } : undefined;
  } else if (piece && pointer && pointer.nodes.length > 1) {
    rest = { ...argument, pointer: pointerWithout(pointer, piece) };
  }
  // A pointer line has the relative pronoun in its base's chain, too.
  const isBase = (own: Argument): boolean => `R-${own.role}` === argument.role;
  const others = args
    .filter((own) => own !== argument)
    .map((own) => (isBase(own) ? { ...own, pointer: undefined } : own));
  return withArguments(proposition, rest ? [...others, rest] : others);
}

function holdsTrace(tree: Tree, antecedent: TreeNode, trace: TreeNode): boolean {
  return isEmpty(trace) && coincide(antecedent, antecedentOf(tree, trace));
}

function pointerWithout({ nodes, joins }: Pointer, node: TreeNode): Pointer {
  const at = nodes.map(printAddress).indexOf(printAddress(addressOf(node)));
  return { nodes: nodes.toSpliced(at, 1), joins: joins.toSpliced(Math.max(0, at - 1), 1) };
}

function chainPointer(nodes: readonly TreeNode[]): Pointer {
  return pointerTo(
    nodes.toSorted((a, b) => a.id - b.id),
    "*",
  );
}

/** The argument nearest to the node, of those with this role if one is given. */
function partnerOf(tree: Tree, { args }: Proposition, node: TreeNode, role: string | undefined): Argument {
  const distance = (argument: Argument): number =>
    Math.min(
      ...nodesOf(tree, argument).map((own) =>
        Math.max(own.firstTerminal - node.endTerminal, node.firstTerminal - own.endTerminal),
      ),
    );
  const [partner] = args
    .filter((own) => (role ? own.role === role : !own.role.startsWith("R-") && !holds(tree, own, node)))
    .sort((a, b) => distance(a) - distance(b));
  if (!partner) throw new InputError(`The predicate has no ${role ?? "other argument"} yet.`);
  return partner;
}

export function joinPiece(tree: Tree, proposition: Proposition, node: TreeNode, role?: string): Proposition {
  const phrase = phraseOf(node);
  if (isEmpty(node) || relativeHead(tree, proposition, phrase)) return linkNode(tree, proposition, phrase, role);
  const partner = partnerOf(tree, proposition, node, role);
  refuseThePredicate(proposition, node, partner.role);
  const joined = { ...partner, spans: mergeSpans([...partner.spans, spanOf(node)]), pointer: undefined };
  const others = proposition.args.filter((own) => own !== partner);
  return withFirm(proposition, joined, others);
}

/** The argument at the node as only the null elements of its chain. Undefined if it has none. */
function detach(tree: Tree, proposition: Proposition, node: TreeNode): Proposition | undefined {
  const at = proposition.args.findIndex((own) => holds(tree, own, node));
  const pointer = toPointers(tree, proposition).args[at];
  const nulls = pointer ? nodesOfPointer(tree, pointer).filter(isEmpty) : [];
  if (nulls.length === 0) return undefined;
  const { role } = proposition.args[at];
  const others = proposition.args.filter((own, index) => index !== at && own.role !== `R-${role}`);
  return withArguments(proposition, [...others, { role, spans: [], pointer: chainPointer(nulls) }]);
}

/**
 * Chains a null element to an argument, or an antecedent to an argument that is only a null element. An antecedent
 * that is in a chain is taken out of it.
 */
export function linkNode(tree: Tree, proposition: Proposition, node: TreeNode, role?: string): Proposition {
  const detached = isEmpty(node) ? undefined : detach(tree, proposition, node);
  if (detached) return detached;
  const partner = partnerOf(tree, proposition, node, role);
  if (!isEmpty(node) && partner.spans.length > 0) {
    if (isWh(node)) return setRole(tree, proposition, node, `R-${partner.role}`);
    throw new InputError("Select a trace or a relative pronoun to link. Two phrases are joined as pieces.");
  }
  refuseThePredicate(proposition, node, partner.role);
  const written = toPointers(tree, proposition);
  const pointer = written.args[proposition.args.indexOf(partner)] ?? { nodes: [], joins: [] };
  const known = nodesOfPointer(tree, pointer);
  const phrase = phraseOf(node);
  const chain = traceChain(tree, phrase);
  const added = chain.filter((own) => (own === phrase || isEmpty(own)) && !known.some((old) => coincide(old, own)));
  if (added.length === 0) throw new InputError(`This node is in the chain of ${partner.role} already.`);
  const nodes = [...known, ...added].sort((a, b) => a.id - b.id);
  const joins = nodes.slice(1).map((own) => pointer.joins[known.indexOf(own) - 1] ?? "*");
  const spans = mergeSpans([...partner.spans, spanOf(node)]);
  const others = proposition.args.filter((own) => own !== partner && !holds(tree, own, node));
  const linked = withFirm(proposition, { ...partner, spans, pointer: { nodes: nodes.map(addressOf), joins } }, others);
  // The links that came with the partner's chain are no longer derived, now that it has a pointer of its own.
  const implied = written.links.filter((link) =>
    nodesOfPointer(tree, link.pointer).every((own) => known.includes(own)),
  );
  const links = [...new Set([...(linked.links ?? []), ...implied])];
  const overt = nodes.find((own) => !isEmpty(own));
  const gap = antecedentOf(tree, isEmpty(node) ? phrase : (known.at(-1) ?? phrase));
  if (overt && isEmpty(gap)) links.push({ label: linkLabel(tree, gap), pointer: chainPointer([overt, gap]) });
  return { ...linked, links };
}

function linkLabel(tree: Tree, gap: TreeNode): string {
  if (isWh(gap)) return "LINK-SLC";
  const kind = nullElementOf(tree, gap)?.kind;
  if (kind === "*" && !gap.label.functionTags.includes("SBJ")) return "LINK-PSV";
  return kind === "*PRO*" || kind === "*" ? "LINK-PRO" : "LINK-PCR";
}

/** Makes the node part of the predicate or, if it is, takes it out. */
export function toggleParticle(tree: Tree, proposition: Proposition, node: TreeNode): Proposition {
  if (isEmpty(node) || dominates(node, tree.words[proposition.word]))
    throw new InputError("Select the particle first.");
  const span = spanOf(node);
  const rel = overlaps(proposition.rel, [span])
    ? without(proposition.rel, span)
    : mergeSpans([...proposition.rel, span]);
  const args = proposition.args.filter(({ spans }) => !overlaps(spans, [span]));
  return { ...withArguments(proposition, args), rel, relPointer: undefined };
}
