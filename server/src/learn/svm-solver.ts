// Trains an SVM by dual coordinate descent, which needs only the current scores of one example at a time.
//
// With s the starting scores and f the machine's, it minimises ½ Σ_c ‖f_c‖² + C Σ_i loss_i, where loss_i is
//   multi-class:  max_c (s_c + f_c + margin·[c ≠ y]) - (s_y + f_y)   (Crammer and Singer's, over the allowed classes)
//   one-vs-rest:  Σ_c max(0, margin ∓ (s_c + f_c)), with - for c = y and + for the others.
// Each step solves the dual exactly for one example's weights. That needs only a positive diagonal and the weights
// are bounded, so the steps converge even if the kernel is not positive semi-definite.
import { shuffle } from "./random";
import { Svm, type SvmInput, type SvmOptions } from "./svm";

export interface SvmExample extends SvmInput {
  /** The distinct classes that compete for this example. For a binary machine: one-vs-rest with `[0]`. */
  readonly classes: ArrayLike<number>;
  /** The right class. In one-vs-rest it need not be among `classes`: the example is then against them all. */
  readonly label: number;
  /** A fixed score for each of `classes`, to which the machine learns to add. */
  readonly startingScores?: ArrayLike<number>;
}

export interface SvmProgress {
  readonly pass: number;
  /** Examples seen in this pass, and in all of it. Later passes leave out those that have settled. */
  readonly done: number;
  readonly total: number;
  readonly supportVectors: number;
}

export interface SolverOptions {
  readonly mode: "multi-class" | "one-vs-rest";
  /** C. */
  readonly cost: number;
  /** By how much the right class should win. 1 if absent. Less gives fewer support vectors. */
  readonly margin?: number;
  /** Stops when no example is further than this from its optimality conditions. 0.1 if absent. */
  readonly tolerance?: number;
  /** Stops after the work of this many passes over all the examples. 20 if absent. */
  readonly maxEpochs?: number;
  readonly onProgress?: (progress: SvmProgress) => void;
}

export interface TrainedSvm {
  readonly svm: Svm;
  readonly supportVectors: number;
  /** Each example's dual weight for each of its classes. */
  readonly weights: readonly Float64Array[];
  readonly converged: boolean;
}

const PROGRESS_INTERVAL = 1024;

/** Deterministic: the same examples in the same order give the same machine. */
export function trainSvm(examples: readonly SvmExample[], options: SvmOptions, solver: SolverOptions): TrainedSvm {
  const { mode, cost, margin = 1, tolerance = 0.1, maxEpochs = 20, onProgress } = solver;
  const { violation, step } = mode === "multi-class" ? MULTI_CLASS : ONE_VS_REST;
  const golds = examples.map(({ classes, label }) => Array.from(classes).indexOf(label));
  if (mode === "multi-class" && golds.includes(-1)) {
    throw new RangeError(`The label of example ${golds.indexOf(-1)} is not among its classes.`);
  }
  const weights = examples.map(({ classes }): Float64Array => new Float64Array(classes.length));
  const svm = new Svm(options);
  const diagonal = svm.diagonal();
  let supportVectors = 0;
  let active = examples.map((_, index) => index);
  let converged = false;
  let settledBeyond = Infinity;
  for (let pass = 1, work = 0; work < maxEpochs * examples.length && !converged; pass++) {
    const unsettled: number[] = [];
    let worst = 0;
    shuffle(active, pass);
    for (const [done, index] of active.entries()) {
      if (done % PROGRESS_INTERVAL === 0) onProgress?.({ pass, done, total: active.length, supportVectors });
      const example = examples[index];
      const scores = svm.score(example, example.classes);
      if (example.startingScores) for (let at = 0; at < scores.length; at++) scores[at] += example.startingScores[at];
      const state = { scores, weights: weights[index], gold: golds[index], cost, margin, diagonal };
      const distance = violation(state);
      worst = Math.max(worst, distance);
      if (distance > -settledBeyond) unsettled.push(index);
      // A small violation is not worth a new support vector.
      if (distance <= tolerance / 2) continue;
      const better = step(state);
      supportVectors += Number(isSupport(better)) - Number(isSupport(state.weights));
      svm.add(
        example,
        example.classes,
        better.map((weight, at) => weight - state.weights[at]),
      );
      weights[index] = better;
    }
    work += active.length;
    // Shrinking: examples held firmly at their bounds are left out, until the rest are solved and all are checked.
    converged = worst <= tolerance && active.length === examples.length;
    active = worst <= tolerance ? examples.map((_, index) => index) : unsettled;
    settledBeyond = Math.max(tolerance, worst / 10);
  }
  return { svm: machineOf(examples, weights, options), supportVectors, weights, converged };
}

/** A machine of only the examples that have a weight in the end. */
function machineOf(examples: readonly SvmExample[], weights: readonly Float64Array[], options: SvmOptions): Svm {
  const svm = new Svm(options);
  for (const [index, example] of examples.entries()) {
    if (isSupport(weights[index])) svm.add(example, example.classes, weights[index]);
  }
  return new Svm(options, svm.save());
}

function isSupport(weights: Float64Array): boolean {
  return weights.some((weight) => weight !== 0);
}

/** One example's part of the dual problem. */
interface Subproblem {
  readonly scores: Float64Array;
  readonly weights: Float64Array;
  /** The right class's position, or -1. */
  readonly gold: number;
  readonly cost: number;
  readonly margin: number;
  readonly diagonal: number;
}

interface Loss {
  /** How far the weights are from optimal. If negative, how far the scores may move before they stop being so. */
  violation(subproblem: Subproblem): number;
  /** The best weights, with those of all other examples fixed. */
  step(subproblem: Subproblem): Float64Array;
}

/** Each weight lies in [0, C] for the right class and in [-C, 0] for another. */
const ONE_VS_REST: Loss = {
  violation({ scores, weights, gold, cost, margin }) {
    let worst = -Infinity;
    for (let at = 0; at < scores.length; at++) {
      const shortfall = margin - (at === gold ? scores[at] : -scores[at]);
      if (Math.abs(weights[at]) < cost) worst = Math.max(worst, shortfall);
      if (weights[at] !== 0) worst = Math.max(worst, -shortfall);
    }
    return worst;
  },
  step({ scores, weights, gold, cost, margin, diagonal }) {
    return weights.map((weight, at) => {
      const sign = at === gold ? 1 : -1;
      return sign * Math.min(cost, Math.max(0, sign * weight + (margin - sign * scores[at]) / diagonal));
    });
  },
};

/** The weights sum to 0, and are at most C for the right class and at most 0 for another. */
const MULTI_CLASS: Loss = {
  violation({ scores, weights, gold, cost, margin }) {
    // Weight can always leave a class, and can enter one that is below its bound.
    let worst = -Infinity;
    for (let to = 0; to < scores.length; to++) {
      if (weights[to] >= (to === gold ? cost : 0)) continue;
      for (let from = 0; from < scores.length; from++) {
        if (from === to) continue;
        worst = Math.max(worst, scores[from] - scores[to] + (to === gold ? margin : from === gold ? -margin : 0));
      }
    }
    return worst;
  },
  step({ scores, weights, gold, cost, margin, diagonal }) {
    // Each weight is min(bound, bound + (level - threshold) / diagonal), at the one level where they sum to 0.
    const thresholds = scores.map(
      (score, at) => score - diagonal * weights[at] + (at === gold ? diagonal * cost : margin),
    );
    const sorted = thresholds.toSorted().reverse();
    let sum = sorted[0] - diagonal * cost;
    let free = 1;
    while (free < sorted.length && sum < free * sorted[free]) sum += sorted[free++];
    const level = sum / free;
    const better = thresholds.map((threshold, at) => (at === gold ? 0 : Math.min(0, (level - threshold) / diagonal)));
    // Set from the others, so that rounding leaves no tiny weight and misses no bound.
    better[gold] = level >= thresholds[gold] ? cost : better.reduce((rest, weight) => rest - weight, 0);
    return better;
  },
};
