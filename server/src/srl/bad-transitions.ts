// The shared constituents whose saved roles do not go together, and the best roles that would.
import { argmax } from "../learn/probability";
import type { ArgumentIndex, BadTransition } from "./api";
import { likelyOptions } from "./base";
import type { Claim } from "./joint";
import type { Pipeline } from "./pipeline";
import { NONE } from "./roles";
import { roleProbabilities, type SavedRole } from "./saved";
import type { Constituent } from "./sentence";

/** Two roles with more affinity than this are never questioned. */
const COMMON = 0.06;
/** Rarer ones clash when their affinity times the probability of the less likely is under this. */
const CLASH = 0.0001;
/** The chance that a saved role is a slip, which keeps a fix from changing more than it must. */
const SLIP = 0.01;
const FIXES_TRIED = 36;

export function badTransitions(pipeline: Pipeline, saved: readonly SavedRole[]): BadTransition[] {
  const groups = new Map<Constituent, SavedRole[]>();
  for (const each of saved.toSorted((a, b) => a.predicate.site.position - b.predicate.site.position)) {
    groups.set(each.constituent, [...(groups.get(each.constituent) ?? []), each]);
  }
  return [...groups.values()].flatMap(
    (group) => (group.length > 1 && new SharedRoles(pipeline, group, saved).fault()) || [],
  );
}

function indexOf({ proposition, argument }: SavedRole): ArgumentIndex {
  return { proposition, argument };
}

/** One constituent's saved roles, in the order of their predicates. The model runs only if two of them are a rare pair. */
class SharedRoles {
  private readonly probabilities = new Map<SavedRole, number[]>();

  constructor(
    private readonly pipeline: Pipeline,
    private readonly group: readonly SavedRole[],
    private readonly saved: readonly SavedRole[],
  ) {}

  fault(): BadTransition | undefined {
    const pairs = this.group.flatMap((a, at) =>
      this.group.slice(at + 1).map((b) => ({ pair: [a, b], fit: this.fit(a, a.role, b, b.role) })),
    );
    const { pair, fit } = pairs[argmax(pairs.map((each) => -each.fit))];
    if (fit >= CLASH) return undefined;
    const [suspect, other] = pair.sort((a, b) => this.probabilitiesOf(a)[a.role] - this.probabilitiesOf(b)[b.role]);
    return { node: suspect.constituent.node, suspect: indexOf(suspect), other: indexOf(other), fix: this.fixOf(pair) };
  }

  private fixOf(disputed: readonly SavedRole[]): BadTransition["fix"] {
    const { group } = this;
    const { joint, roleSet } = this.pipeline;
    const claims = group.map((each) => this.claimOf(each, disputed.includes(each)));
    const isConsistent = (roles: readonly number[]): boolean =>
      disputed.every((a) => group.every((b, at) => this.fit(a, roles[group.indexOf(a)], b, roles[at]) >= CLASH));
    const consistent = joint
      .assignments(group[0].constituent, claims, FIXES_TRIED)
      .filter(({ roles }) => isConsistent(roles));
    const best = consistent[argmax(joint.scores(consistent))]?.roles ?? [];
    return best.flatMap((role, at) =>
      role === group[at].role ? [] : [{ ...indexOf(group[at]), role: roleSet.labels[role] }],
    );
  }

  /** A disputed role may become any likely one that leaves its proposition sound. */
  private claimOf(each: SavedRole, isDisputed: boolean): Claim {
    const { predicate, proposition, role: own } = each;
    if (!isDisputed) return { predicate, options: [{ role: own, probability: 1 }] };
    const { bases, uniqueKeys } = this.pipeline.roleSet;
    const taken = this.saved
      .filter((other) => other.proposition === proposition && other !== each)
      .map(({ role }) => uniqueKeys[role]);
    const isFree = (role: number): boolean =>
      bases[role] === NONE && (uniqueKeys[role] < 0 || !taken.includes(uniqueKeys[role]));
    const probabilities = this.probabilitiesOf(each);
    const changes = likelyOptions(probabilities).filter(({ role }) => role !== NONE && role !== own && isFree(role));
    const kept = { role: own, probability: Math.max(probabilities[own], Number.EPSILON) };
    return {
      predicate,
      options: [kept, ...changes.map(({ role, probability }) => ({ role, probability: SLIP * probability }))],
    };
  }

  private fit(a: SavedRole, aRole: number, b: SavedRole, bRole: number): number {
    const { roleSet, transitions } = this.pipeline;
    const [first, second] = [aRole, bRole].map((role) => roleSet.bases[role] || role);
    // Each roleset numbers its roles in its own way, so any two numbers may go together.
    if (a.proposition === b.proposition || (roleSet.uniqueKeys[first] >= 0 && roleSet.uniqueKeys[second] >= 0))
      return 1;
    const affinity = transitions.affinity(first, second);
    return affinity > COMMON ? 1 : affinity * Math.min(this.probabilitiesOf(a)[aRole], this.probabilitiesOf(b)[bRole]);
  }

  private probabilitiesOf(each: SavedRole): number[] {
    const probabilities = this.probabilities.get(each) ?? roleProbabilities(this.pipeline.base, each);
    this.probabilities.set(each, probabilities);
    return probabilities;
  }
}
