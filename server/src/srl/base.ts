// Stage 3: the base model. One maxent model tells arguments from other candidates, and another classifies them.
import { addClassScores, linearScore } from "../learn/maxent";
import { logit, softmax } from "../learn/probability";
import type { Weights } from "../learn/weights";
import type { ArgumentFeatures } from "./features/argument";
import type { Predicate, Rival } from "./predicate";
import { NONE, type RoleSet } from "./roles";
import type { Constituent } from "./sentence";

export interface BaseWeights {
  readonly identification: Weights;
  readonly classification: Weights;
}

/** A candidate less likely than this to be an argument is not classified. */
export const PLAUSIBLE = 0.004;

/** How much each learner's scores count. */
const BLEND = { identification: 0.15, classification: 0.9 };

export interface RoleOption {
  readonly role: number;
  readonly probability: number;
}

export interface ScoredCandidate {
  readonly constituent: Constituent;
  /** Its likely classes, best first. `NONE` is always among them. */
  readonly options: readonly RoleOption[];
}

const MAX_OPTIONS = 5;
const LEAST_OPTION = 0.003;

export function likelyOptions(probabilities: ArrayLike<number>): RoleOption[] {
  const options: RoleOption[] = [];
  for (let role = 0; role < probabilities.length; role++) {
    if (role === NONE || probabilities[role] >= LEAST_OPTION)
      options.push({ role, probability: Math.max(probabilities[role], 1e-9) });
  }
  return options
    .sort((a, b) => b.probability - a.probability)
    .filter(({ role }, rank) => rank < MAX_OPTIONS || role === NONE);
}

export class BaseModel {
  constructor(
    private readonly weights: BaseWeights,
    private readonly roles: RoleSet,
    private readonly features: ArgumentFeatures,
  ) {}

  /** Every class's probability, or undefined if the chance of being an argument is under `least`. */
  probabilities(predicate: Predicate, candidate: Constituent, least = PLAUSIBLE): number[] | undefined {
    const { features, weights } = this;
    features.extract(predicate, candidate);
    const identified = linearScore(weights.identification, features.list.values, features.list.length);
    if (least > 0 && identified < logit(least)) return undefined;
    const scores = this.roles.allowedBy(predicate.entry);
    scores[NONE] -= BLEND.identification * identified;
    addClassScores(weights.classification, features.list, scores, BLEND.classification);
    return softmax(scores);
  }

  /** Mixes in what the candidate would be under other rolesets, as far as the chosen one allows. */
  hedge(probabilities: number[], candidate: Constituent, rivals: readonly Rival[]): number[] {
    let sum = 1;
    for (const { predicate, odds } of rivals) {
      const others = this.probabilities(predicate, candidate, 0) ?? [];
      for (let role = 0; role < others.length; role++) {
        if (probabilities[role] === 0) continue;
        probabilities[role] += odds * others[role];
        sum += odds * others[role];
      }
    }
    return sum === 1 ? probabilities : probabilities.map((probability) => probability / sum);
  }
}
