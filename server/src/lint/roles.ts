// Rules about the roles that one proposition has, which need neither frames nor a tree.
import { withRole } from "../propbank/edit";
import type { Argument, Pointer, Proposition } from "../propbank/proposition";
import { baseRole, isNumbered } from "../propbank/roles";
import { mergeSpans } from "../propbank/spans";
import { nameOf, nodeOf, replacing, withoutArgument } from "./describe";
import type { Fault, Fix, Sentence } from "./finding";

/** Chinese marks possessor, possessee and conjuncts as separate arguments with one number. */
const MAY_REPEAT = /-(?:PSR|PSE|CRD)$/;

/** `.DP` marks a predicate that a gapped or reduced construction uses twice. */
export function isDuplicated({ roleset }: Proposition): boolean {
  return roleset?.endsWith(".DP") ?? false;
}

/** Whether the two say the same thing, so that either can go with no loss. */
export function sameArgument(a: Argument, b: Argument): boolean {
  return (
    a.role === b.role &&
    JSON.stringify([a.spans, a.pointer, a.preposition]) === JSON.stringify([b.spans, b.pointer, b.preposition])
  );
}

/** The proposition with the later argument as further pieces of the earlier. */
function joined(proposition: Proposition, earlier: number, later: number): Proposition {
  const [a, b] = [proposition.args[earlier], proposition.args[later]];
  const pointer: Pointer | undefined = a.pointer &&
    b.pointer && {
      nodes: [...a.pointer.nodes, ...b.pointer.nodes],
      joins: [...a.pointer.joins, ",", ...b.pointer.joins],
    };
  const whole = { ...a, spans: mergeSpans([...a.spans, ...b.spans]), pointer };
  return { ...proposition, args: proposition.args.with(earlier, whole).toSpliced(later, 1) };
}

function repeatFixes(proposition: Proposition, at: number, first: number, argument: number): Fix[] {
  const { args } = proposition;
  const { role } = args[argument];
  const removal = replacing(at, withoutArgument(proposition, argument));
  if (args.some((other, index) => index < argument && sameArgument(other, args[argument]))) {
    return [{ title: `Remove the copy of ${role}`, basis: "certain", changes: removal }];
  }
  return [
    {
      title: `Join the two as pieces of one ${role}`,
      basis: "choice",
      changes: replacing(at, joined(proposition, first, argument)),
    },
    { title: `Remove this ${role}`, basis: "choice", changes: removal },
  ];
}

export function checkRepeatedRoles({ tree, propositions, sources }: Sentence, at: number, faults: Fault[]): void {
  const proposition = propositions[at];
  const { args } = proposition;
  for (let argument = 1; argument < args.length; argument++) {
    const { role, preposition } = args[argument];
    // PropBank I tells the two ends of one role apart by their prepositions.
    const first = args.findIndex((other) => other.role === role && other.preposition === preposition);
    if (first === argument || !isNumbered(role) || MAY_REPEAT.test(role) || isDuplicated(proposition)) continue;
    if (sources?.[at].args[first].orphan) continue;
    faults.push({
      code: "duplicate-role",
      message: `${nameOf(proposition)} has ${role} twice.`,
      place: { proposition: at, argument },
      node: nodeOf(tree, args[argument]),
      related: [{ place: { proposition: at, argument: first }, message: `The other ${role}.` }],
      fixes: repeatFixes(proposition, at, first, argument),
    });
  }
}

export function checkContinuations({ tree, propositions, sources }: Sentence, at: number, faults: Fault[]): void {
  const proposition = propositions[at];
  sources?.[at].args.forEach(({ orphan, label }, argument) => {
    if (!orphan) return;
    const { role } = proposition.args[argument];
    const base = proposition.args.findIndex((other, index) => index > argument && other.role === role);
    const edit = { start: label.start - "C-".length, end: label.start, text: "" };
    const fix: Fix =
      base < 0
        ? {
            title: `Change C-${role} to ${role}`,
            basis: "certain",
            changes: [{ proposition: at, replacement: proposition, edit }],
          }
        : {
            title: `Make this the first piece of ${role}`,
            basis: "choice",
            changes: replacing(at, joined(proposition, argument, base)),
          };
    faults.push({
      code: "orphan-continuation",
      message: `C-${role} continues nothing: ${nameOf(proposition)} has no ${role} before it.`,
      place: { proposition: at, argument },
      node: nodeOf(tree, proposition.args[argument]),
      fixes: [fix],
    });
  });
}

export function checkReferences({ tree, propositions }: Sentence, at: number, faults: Fault[]): void {
  const proposition = propositions[at];
  proposition.args.forEach((reference, argument) => {
    if (!reference.role.startsWith("R-")) return;
    const base = baseRole(reference.role);
    if (proposition.args.some(({ role }) => role === base)) return;
    const changes = replacing(at, withRole(proposition, argument, base));
    faults.push({
      code: "orphan-reference",
      message: `${reference.role} refers to nothing: ${nameOf(proposition)} has no ${base}.`,
      place: { proposition: at, argument },
      node: nodeOf(tree, reference),
      fixes: [{ title: `Change ${reference.role} to ${base}`, basis: "choice", changes }],
    });
  });
}

export function checkLightVerb({ tree, propositions }: Sentence, at: number, faults: Fault[]): void {
  const proposition = propositions[at];
  const { roleset, lemma, args } = proposition;
  if (roleset === undefined) return;
  const argument = args.findIndex(({ role }) => role === "ARGM-PRR");
  const isLight = roleset.endsWith(".LV");
  if (isLight && argument < 0) {
    faults.push({
      code: "light-verb",
      message: `The light verb ${roleset} has no ARGM-PRR to mark its true predicate.`,
      place: { proposition: at },
      node: tree?.words[proposition.word],
    });
  } else if (!isLight && argument >= 0) {
    const changes = replacing(at, { ...proposition, roleset: `${lemma}.LV` });
    faults.push({
      code: "light-verb",
      message: `${roleset} has ARGM-PRR, which only a light verb (${lemma}.LV) takes.`,
      place: { proposition: at, argument },
      node: nodeOf(tree, args[argument]),
      fixes: [{ title: `Change ${roleset} to ${lemma}.LV`, basis: "choice", changes }],
    });
  }
}
