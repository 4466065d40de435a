// Stage 5: a predicate's best labellings with no overlap, no numbered role twice, and R- and C- only with their base.
import type { ScoredCandidate } from "./base";
import { NONE, type RoleSet } from "./roles";

export interface Labelling {
  /** A class per candidate. */
  readonly roles: readonly number[];
  readonly logProbability: number;
}

const BEAM = 24;
/** A labelling this far below the best cannot win a reranking. */
const MARGIN = 8;

/** Up to `count` labellings, best first; at least one. The candidates are in the order of the sentence. */
export function bestLabellings(candidates: readonly ScoredCandidate[], roleSet: RoleSet, count: number): Labelling[] {
  // A candidate with a single option was fixed by the user, and the others must give way to it.
  const fixed = candidates.map(({ options }) => (options.length === 1 ? options[0].role : NONE));
  let beam: Labelling[] = [{ roles: [], logProbability: 0 }];
  for (const [at, { options }] of candidates.entries()) {
    const next: Labelling[] = [];
    for (const { role, probability } of options) {
      const free = role === NONE || options.length === 1;
      if (!free && clashes(candidates, fixed, at, role, roleSet)) continue;
      for (const { roles, logProbability } of beam) {
        if (
          !free &&
          (clashes(candidates, roles, at, role, roleSet) ||
            (roleSet.isContinuation(role) && !roles.includes(roleSet.bases[role])))
        )
          continue;
        next.push({ roles: [...roles, role], logProbability: logProbability + Math.log(probability) });
      }
    }
    beam = next.sort((a, b) => b.logProbability - a.logProbability).slice(0, BEAM);
  }
  const isOrphan = (role: number, at: number, roles: readonly number[]): boolean =>
    roleSet.bases[role] !== NONE && fixed[at] === NONE && !roles.includes(roleSet.bases[role]);
  const valid = beam.filter(({ roles }) => !roles.some(isOrphan));
  if (valid.length === 0)
    return [{ ...beam[0], roles: beam[0].roles.map((role, at, roles) => (isOrphan(role, at, roles) ? NONE : role)) }];
  return valid.slice(0, count).filter(({ logProbability }) => logProbability > valid[0].logProbability - MARGIN);
}

function clashes(
  candidates: readonly ScoredCandidate[],
  roles: readonly number[],
  at: number,
  role: number,
  { uniqueKeys }: RoleSet,
): boolean {
  for (let other = 0; other < roles.length; other++) {
    if (roles[other] === NONE) continue;
    if (uniqueKeys[role] >= 0 && uniqueKeys[role] === uniqueKeys[roles[other]]) return true;
    if (candidates[other].constituent.overlaps(candidates[at].constituent)) return true;
  }
  return false;
}
