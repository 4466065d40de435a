// Stage 4: the composite-kernel SVM, which decides again the candidates that the base model is unsure of.
import { softmax } from "../learn/probability";
import { Svm, type SvmInput, type SvmOptions } from "../learn/svm";
import type { RoleOption, ScoredCandidate } from "./base";
import type { ArgumentFeatures } from "./features/argument";
import { kernelTreesOf, treeWeightsOf } from "./kernel-trees";
import type { Predicate } from "./predicate";
import type { Constituent } from "./sentence";
import type { KernelSettings } from "./settings";

export interface SvmWeights {
  readonly supportVectors: number;
  readonly classifier: readonly Int32Array[];
  /** Only where the SVMs label alone. */
  readonly identifier?: readonly Int32Array[];
}

export function svmOptionsOf(
  { structure, kernel, linearShare, alone }: KernelSettings,
  classCount: number,
): SvmOptions {
  return {
    classCount,
    kernel,
    linearShare,
    treeWeights: treeWeightsOf(structure),
    featureBits: alone ? 22 : 18,
    bias: alone ? 1 : 0,
  };
}

export function svmInputOf(
  predicate: Predicate,
  candidate: Constituent,
  features: ArgumentFeatures,
  { structure, linearShare }: KernelSettings,
): SvmInput {
  features.extract(predicate, candidate);
  return {
    features: features.list.toArray(),
    trees: linearShare < 1 ? kernelTreesOf(predicate.site, candidate, structure) : [],
  };
}

/** In training, log-probabilities count for this much beside the SVM's margin of 1. */
const START_SCALE = 0.5;
/** In labelling its corrections count for less, since the final base model is better than those of the folds. */
const TRUST = 0.5;

export function startingScores(options: readonly RoleOption[]): number[] {
  return options.map(({ probability }) => START_SCALE * Math.log(probability));
}

export function isHard({ options }: ScoredCandidate, { sure }: KernelSettings): boolean {
  return options.length > 1 && options[0].probability < sure;
}

export class KernelStage {
  private readonly svm: Svm;

  constructor(
    readonly settings: KernelSettings,
    { classifier }: SvmWeights,
    classCount: number,
  ) {
    this.svm = new Svm(svmOptionsOf(settings, classCount), classifier);
  }

  rescore(
    predicate: Predicate,
    { constituent, options }: ScoredCandidate,
    features: ArgumentFeatures,
  ): ScoredCandidate {
    const input = svmInputOf(predicate, constituent, features, this.settings);
    const corrections = this.svm.score(
      input,
      options.map(({ role }) => role),
    );
    const probabilities = softmax(
      options.map(({ probability }, at) => Math.log(probability) + TRUST * corrections[at]),
    );
    const rescored = options.map(({ role }, at) => ({ role, probability: probabilities[at] }));
    return { constituent, options: rescored.sort((a, b) => b.probability - a.probability) };
  }
}
