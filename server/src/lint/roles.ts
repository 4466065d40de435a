// Rules about the roles that one proposition has, which need neither frames nor a tree.
import type { Argument, Proposition } from "../propbank/proposition";
import { baseRole, isNumbered } from "../propbank/roles";
import { nameOf, nodeOf, replacing, withoutArgument, withRole } from "./describe";
import type { Fault, Sentence } from "./finding";

/** Chinese marks possessor, possessee and conjuncts as separate arguments with one number. */
const MAY_REPEAT = /-(?:PSR|PSE|CRD)$/;

/** `.DP` marks a predicate that a gapped or reduced construction uses twice. */
export function isDuplicated({ roleset }: Proposition): boolean {
  return roleset?.endsWith(".DP") ?? false;
}

/** Whether the two say the same thing, so that either can go with no loss. */
export function sameArgument(a: Argument, b: Argument): boolean {
  return a.role === b.role && JSON.stringify([a.spans, a.pointer]) === JSON.stringify([b.spans, b.pointer]);
}

export function checkRepeatedRoles({ tree, propositions }: Sentence, at: number, faults: Fault[]): void {
  const proposition = propositions[at];
  const { args } = proposition;
  for (let argument = 1; argument < args.length; argument++) {
    const { role } = args[argument];
    const first = args.findIndex((other) => other.role === role);
    if (first === argument || !isNumbered(role) || MAY_REPEAT.test(role) || isDuplicated(proposition)) continue;
    const changes = replacing(at, withoutArgument(proposition, argument));
    faults.push({
      code: "duplicate-role",
      message: `${nameOf(proposition)} has ${role} twice.`,
      place: { proposition: at, argument },
      node: nodeOf(tree, args[argument]),
      related: [{ place: { proposition: at, argument: first }, message: `The other ${role}.` }],
      fixes: sameArgument(args[first], args[argument])
        ? [{ title: `Remove the copy of ${role}`, basis: "certain", changes }]
        : [{ title: `Remove this ${role}`, basis: "choice", changes }],
    });
  }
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
