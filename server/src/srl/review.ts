// The model's doubts about saved roles: transitions that do not go together, and roles that it rejects.
import { argmax } from "../learn/probability";
import type { BadTransition, UnlikelyRole } from "./api";
import { likelyOptions } from "./base";
import type { Pipeline } from "./pipeline";
import { NONE } from "./roles";
import type { SavedRole } from "./saved";

export const LIMITS = {
  /** A pair of roles with more affinity than this is never questioned. */
  affinity: 0.2,
  /** A pair is bad when its affinity times the less likely role's probability is under this. */
  transition: 0.0003,
  unlikely: 0.02,
};

/** The chance that an annotator's role is a slip, which keeps a fix from changing more than it must. */
const SLIP = 0.01;

/** Each class's probability, given that the constituent is an argument. */
function roleProbabilities({ base }: Pipeline, { predicate, constituent }: SavedRole): number[] {
  const probabilities = base.probabilities(predicate, constituent, 0) ?? [];
  probabilities[NONE] = 0;
  const sum = probabilities.reduce((total, probability) => total + probability);
  return probabilities.map((probability) => probability / sum);
}

export function unlikelyRoles(pipeline: Pipeline, saved: readonly SavedRole[]): UnlikelyRole[] {
  const { roleSet } = pipeline;
  return saved.flatMap((each) => {
    // A role that the roleset lacks is another rule's to report.
    if (roleSet.allowedBy(each.predicate.entry)[each.role] < 0) return [];
    const probabilities = roleProbabilities(pipeline, each);
    const better = argmax(probabilities);
    if (probabilities[each.role] >= LIMITS.unlikely || roleSet.isContinuation(better)) return [];
    const { proposition, argument } = each;
    return [
      {
        proposition,
        argument,
        probability: probabilities[each.role],
        better: { role: roleSet.labels[better], probability: probabilities[better] },
      },
    ];
  });
}

export function badTransitions(pipeline: Pipeline, saved: readonly SavedRole[]): BadTransition[] {
  const { transitions, roleSet } = pipeline;
  const affinityOf = (first: number, second: number): number => {
    const [a, b] = [first, second].map((role) => roleSet.bases[role] || role);
    // Each roleset numbers its roles in its own way, so any two numbers may go together.
    return roleSet.uniqueKeys[a] >= 0 && roleSet.uniqueKeys[b] >= 0 ? 1 : transitions.affinity(a, b);
  };
  const groups = new Map<unknown, SavedRole[]>();
  for (const each of saved) groups.set(each.constituent, [...(groups.get(each.constituent) ?? []), each]);
  return [...groups.values()].flatMap((group) => {
    const pairs = group.flatMap((first, at) => group.slice(at + 1).map((second) => [first, second]));
    const rare = pairs.filter(
      ([a, b]) => a.proposition !== b.proposition && affinityOf(a.role, b.role) <= LIMITS.affinity,
    );
    if (rare.length === 0) return [];
    const probabilities = new Map(group.map((each) => [each, roleProbabilities(pipeline, each)]));
    const belief = (each: SavedRole, role = each.role): number =>
      roleSet.allowedBy(each.predicate.entry)[role] < 0 ? 1 : (probabilities.get(each)?.[role] ?? 0);
    const fit = (a: SavedRole, aRole: number, b: SavedRole, bRole: number): number => {
      const affinity = affinityOf(aRole, bRole);
      return affinity > LIMITS.affinity ? 1 : affinity * Math.min(belief(a, aRole), belief(b, bRole));
    };
    const misfit = ([a, b]: SavedRole[]): number => fit(a, a.role, b, b.role);
    const [worst] = rare.sort((a, b) => misfit(a) - misfit(b));
    if (misfit(worst) >= LIMITS.transition) return [];
    const [suspect, other] = worst.sort((a, b) => belief(a) - belief(b));
    const ordered = group.toSorted((a, b) => a.predicate.site.position - b.predicate.site.position);
    const claims = ordered.map((each) => {
      const taken = saved
        .filter((rival) => rival.proposition === each.proposition && rival !== each)
        .map(({ role }) => roleSet.uniqueKeys[role]);
      const isFree = (role: number): boolean =>
        role !== NONE &&
        role !== each.role &&
        roleSet.bases[role] === NONE &&
        (roleSet.uniqueKeys[role] < 0 || !taken.includes(roleSet.uniqueKeys[role]));
      const changes = worst.includes(each)
        ? likelyOptions(probabilities.get(each) ?? []).filter(({ role }) => isFree(role))
        : [];
      const kept = { role: each.role, probability: Math.max(belief(each), 1e-9) };
      return {
        predicate: each.predicate,
        options: [kept, ...changes.map(({ role, probability }) => ({ role, probability: SLIP * probability }))],
      };
    });
    const consistent = pipeline.joint
      .assignments(suspect.constituent, claims, 36)
      .filter(({ roles }) =>
        worst.every((a) =>
          ordered.every((b, at) => a === b || fit(a, roles[ordered.indexOf(a)], b, roles[at]) >= LIMITS.transition),
        ),
      );
    const roles = consistent[argmax(pipeline.joint.scores(consistent))]?.roles ?? [];
    const indexOf = ({ proposition, argument }: SavedRole): BadTransition["suspect"] => ({ proposition, argument });
    const fix = roles.flatMap((role, at) =>
      role === ordered[at].role ? [] : [{ ...indexOf(ordered[at]), role: roleSet.labels[role] }],
    );
    return [{ node: suspect.constituent.node, suspect: indexOf(suspect), other: indexOf(other), fix }];
  });
}
