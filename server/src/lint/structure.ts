// Rules about where arguments, links and predicates lie.
import type { Argument, NodeAddress, Pointer, Proposition } from "../propbank/proposition";
import type { Span } from "../treebank/tree";
import { nameOf, nodeOf, replacing } from "./describe";
import type { Fault, Fix, Sentence } from "./finding";
import { isDuplicated, sameArgument } from "./roles";

function overlap(some: readonly Span[], others: readonly Span[]): boolean {
  for (const a of some) for (const b of others) if (a.start < b.end && b.start < a.end) return true;
  return false;
}

/** Direct speech surrounds the clause that reports it, and an *ICH* piece may lie inside another argument. */
function mayOverlap({ role, pointer }: Argument): boolean {
  return role.endsWith("-DSP") || (pointer?.joins.includes(";") ?? false);
}

/** Columns write an *ICH* piece as they write any other, so there only the first piece is surely none. */
function surePieces({ spans, pointer }: Argument): readonly Span[] {
  return pointer || spans.length < 2 ? spans : spans.slice(0, 1);
}

export function checkOverlaps({ tree, propositions }: Sentence, at: number, faults: Fault[]): void {
  const proposition = propositions[at];
  const { args, word } = proposition;
  const holdsPredicate = ({ spans }: Argument): boolean => spans.some(({ start, end }) => start <= word && word < end);
  args.forEach((current, argument) => {
    const holds = holdsPredicate(current);
    // The same role twice is another rule's, and an argument that holds its predicate is reported only for that.
    const earlier = args.findIndex(
      (other, index) =>
        index < argument &&
        overlap(surePieces(other), surePieces(current)) &&
        !(other.role === current.role && /^ARG\d/.test(other.role)) &&
        !mayOverlap(other) &&
        !holdsPredicate(other),
    );
    if ((!holds && earlier < 0) || mayOverlap(current)) return;
    const what = holds ? "holds its own predicate" : `overlaps its ${args[earlier].role}`;
    faults.push({
      code: "overlapping-arguments",
      message: `${current.role} of ${nameOf(proposition)} ${what}.`,
      place: { proposition: at, argument },
      node: nodeOf(tree, current),
      related: holds
        ? []
        : [{ place: { proposition: at, argument: earlier }, message: `The ${args[earlier].role} that it overlaps.` }],
    });
  });
}

function names(pointer: Pointer | undefined, { terminal, height }: NodeAddress): boolean {
  return pointer?.nodes.some((node) => node.terminal === terminal && node.height === height) ?? false;
}

export function checkLinks({ tree, propositions }: Sentence, at: number, faults: Fault[]): void {
  const proposition = propositions[at];
  const { links, args } = proposition;
  links?.forEach(({ label, pointer }, link) => {
    if (pointer.nodes.some((node) => args.some((argument) => names(argument.pointer, node)))) return;
    const changes = replacing(at, { ...proposition, links: links.toSpliced(link, 1) });
    faults.push({
      code: "unanchored-link",
      message: `${label} shares no node with any argument of ${nameOf(proposition)}.`,
      place: { proposition: at, link },
      node: tree?.words[proposition.word],
      fixes: [{ title: `Remove ${label}`, basis: "choice", changes }],
    });
  });
}

function sameProposition(a: Proposition, b: Proposition): boolean {
  const rest = (proposition: Proposition): string => JSON.stringify({ ...proposition, args: undefined });
  const covers = (x: Proposition, y: Proposition): boolean =>
    x.args.every((argument) => y.args.some((other) => sameArgument(argument, other)));
  return rest(a) === rest(b) && covers(a, b) && covers(b, a);
}

export function checkRepeatedPredicate({ tree, propositions }: Sentence, at: number, faults: Fault[]): void {
  const proposition = propositions[at];
  const first = propositions.findIndex((other) => other.word === proposition.word && !isDuplicated(other));
  if (first === at || isDuplicated(proposition)) return;
  const changes = replacing(at, undefined);
  const isCopy = [first, at - 1].some((earlier) => sameProposition(propositions[earlier], proposition));
  const fix: Fix = isCopy
    ? { title: `Remove the copy of ${nameOf(proposition)}`, basis: "certain", changes }
    : { title: `Remove this ${nameOf(proposition)}`, basis: "choice", changes };
  faults.push({
    code: "duplicate-predicate",
    message: `The predicate of ${nameOf(proposition)} is annotated twice, ${isCopy ? "in the same way" : "differently"}.`,
    place: { proposition: at },
    node: tree?.words[proposition.word],
    related: [{ place: { proposition: first }, message: `Annotated here as ${nameOf(propositions[first])}.` }],
    fixes: [fix],
  });
}
