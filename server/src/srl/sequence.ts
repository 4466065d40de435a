// Reranks a predicate's labellings as wholes (Toutanova et al. 2005), since its arguments depend on each other.
import { hashText, mix } from "../learn/hash";
import { type Option, optionScores } from "../learn/maxent";
import { argmax, softmax } from "../learn/probability";
import type { Weights } from "../learn/weights";
import type { RoleOption, ScoredCandidate } from "./base";
import { bestLabellings, type Labelling } from "./decode";
import { markerOf } from "./features/argument";
import type { Predicate } from "./predicate";
import { NONE, type RoleSet } from "./roles";

const LABELLINGS = 12;

export function sequenceOptions(
  predicate: Predicate,
  candidates: readonly ScoredCandidate[],
  labellings: readonly Labelling[],
  roleSet: RoleSet,
): Option[] {
  const { site, roleset, signature, entry } = predicate;
  const voice = hashText(site.voice);
  const surroundings = mix(voice, site.levels[Math.min(2, site.levels.length - 1)]?.foldedPath ?? 0);
  return labellings.map(({ roles, logProbability }) => {
    const features: number[] = [];
    let [order, typedOrder, markedOrder, fullOrder, numbered, previous, count] = [voice, voice, voice, voice, 0, 0, 0];
    const chosen: number[] = [];
    for (const [at, role] of roles.entries()) {
      if (role === NONE) continue;
      const { constituent } = candidates[at];
      const placed = 2 * role + Number(constituent.start < site.position);
      features.push(mix(mix(1, previous), placed), mix(mix(2, voice), placed));
      for (const other of chosen) features.push(mix(mix(3, Math.min(role, other)), Math.max(role, other)));
      chosen.push(role);
      previous = placed;
      count++;
      fullOrder = mix(fullOrder, placed);
      if (roleSet.uniqueKeys[role] < 0 && roleSet.bases[role] === NONE) continue;
      if (roleSet.uniqueKeys[role] >= 0) numbered |= 1 << roleSet.uniqueKeys[role];
      order = mix(order, placed);
      typedOrder = mix(mix(typedOrder, placed), constituent.type);
      markedOrder = mix(mix(markedOrder, placed), markerOf(constituent) || constituent.type);
    }
    const set = mix(voice, numbered);
    const wholes = [
      order,
      typedOrder,
      markedOrder,
      fullOrder,
      set,
      mix(voice, count),
      mix(set, surroundings),
      mix(set, site.word.tag),
    ];
    for (const by of [roleset, signature, entry.verbClass])
      wholes.push(mix(order, by), mix(typedOrder, by), mix(set, by));
    for (const [template, value] of wholes.entries()) features.push(mix(template + 4, value));
    return { features, prior: logProbability };
  });
}

/** A predicate's best labellings with their probabilities, one of which is its answer. */
export class Decision {
  readonly labellings: readonly Labelling[];
  private readonly probabilities: readonly number[];
  /** Which labellings agree with what the joint reranker has settled so far. */
  private readonly open: boolean[];

  constructor(
    readonly predicate: Predicate,
    readonly candidates: readonly ScoredCandidate[],
    roleSet: RoleSet,
    reranker: Weights | undefined,
  ) {
    this.labellings = bestLabellings(candidates, roleSet, LABELLINGS);
    const scores =
      reranker && this.labellings.length > 1
        ? optionScores(reranker, sequenceOptions(predicate, candidates, this.labellings, roleSet))
        : this.labellings.map(({ logProbability }) => logProbability);
    this.probabilities = softmax(scores);
    this.open = scores.map(() => true);
  }

  /** A class per candidate. */
  get roles(): readonly number[] {
    return this.labellings[argmax(this.probabilities.map((probability, at) => (this.open[at] ? probability : -1)))]
      .roles;
  }

  /** A candidate's classes with their summed probabilities, best first. */
  marginals(candidate: number, onlyOpen = false): RoleOption[] {
    const options: { role: number; probability: number }[] = [];
    for (const [at, { roles }] of this.labellings.entries()) {
      if (onlyOpen && !this.open[at]) continue;
      const option = options.find(({ role }) => role === roles[candidate]);
      if (option) option.probability += this.probabilities[at];
      else options.push({ role: roles[candidate], probability: this.probabilities[at] });
    }
    return options.sort((a, b) => b.probability - a.probability);
  }

  /** Keeps only the labellings that give the candidate this class, so the constraints hold whatever is settled. */
  settle(candidate: number, role: number): void {
    for (const [at, { roles }] of this.labellings.entries()) if (roles[candidate] !== role) this.open[at] = false;
  }
}
