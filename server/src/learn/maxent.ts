// Maximum entropy models over hashed features: for yes or no, for a fixed set of classes, and for a list of options.
import type { FeatureList } from "./features";
import { sigmoid, softmax } from "./probability";
import { AdaGrad, unpack, type Weights } from "./weights";

/** A feature's weights for all classes lie side by side from its slot on, so tables have this much room at the end. */
export const MAX_CLASSES = 1024;
/** Smaller gradients are skipped, which leaves most of a table at 0 and so makes collisions harmless. */
const NEGLIGIBLE = 0.01;

const RESUMED_HISTORY = 4;

export function newTable(bits: number, rate: number): AdaGrad {
  return new AdaGrad(new Float32Array(2 ** bits + MAX_CLASSES), rate);
}

/** Goes on from trained weights, as though each had been seen some times before, so that little is forgotten. */
export function resumeTable(weights: Weights, rate: number): AdaGrad {
  return new AdaGrad(unpack(weights), rate, new Float32Array(weights.values.length).fill(RESUMED_HISTORY));
}

function maskOf(weights: Weights): number {
  return weights.values.length - MAX_CLASSES - 1;
}

export function slotOf(weights: Weights, feature: number): number {
  return feature & maskOf(weights);
}

export function linearScore(weights: Weights, features: ArrayLike<number>, length = features.length): number {
  const { values } = weights;
  const mask = maskOf(weights);
  let sum = 0;
  for (let at = 0; at < length; at++) sum += values[features[at] & mask];
  return sum * weights.scale;
}

/** One step of logistic regression. Returns the probability of "yes" from before the step. */
export function learnBinary(weights: AdaGrad, { values, length, value }: FeatureList, yes: boolean): number {
  const probability = sigmoid(value * linearScore(weights, values, length));
  const gradient = probability - Number(yes);
  const mask = maskOf(weights);
  if (Math.abs(gradient) >= NEGLIGIBLE) for (let at = 0; at < length; at++) weights.step(values[at] & mask, gradient);
  return probability;
}

/** Adds each class's score, times `factor`, to `scores`. */
export function addClassScores(weights: Weights, features: FeatureList, scores: number[], factor = 1): void {
  const { values } = weights;
  const mask = maskOf(weights);
  const scale = factor * features.value * weights.scale;
  const hashes = features.values;
  let at = 0;
  // Four features a turn: their cache misses overlap, and the scores are written a quarter as often.
  for (; at + 4 <= features.length; at += 4) {
    const a = hashes[at] & mask;
    const b = hashes[at + 1] & mask;
    const c = hashes[at + 2] & mask;
    const d = hashes[at + 3] & mask;
    for (let k = 0; k < scores.length; k++)
      scores[k] += scale * (values[a + k] + values[b + k] + values[c + k] + values[d + k]);
  }
  for (; at < features.length; at++) {
    const slot = hashes[at] & mask;
    for (let k = 0; k < scores.length; k++) scores[k] += scale * values[slot + k];
  }
}

/** One step of softmax regression. `scores` comes in with each class's fixed offset, and is overwritten. */
export function learnClass(weights: AdaGrad, features: FeatureList, scores: number[], gold: number): void {
  addClassScores(weights, features, scores);
  softmax(scores)[gold] -= 1;
  const classes: number[] = [];
  for (let k = 0; k < scores.length; k++) if (Math.abs(scores[k]) >= NEGLIGIBLE) classes.push(k);
  const mask = maskOf(weights);
  for (let at = 0; at < features.length && classes.length > 0; at++) {
    const slot = features.values[at] & mask;
    for (let k = 0; k < classes.length; k++) weights.step(slot + classes[k], scores[classes[k]]);
  }
}

/** One of several answers, each with features of its own. */
export interface Option {
  readonly features: ArrayLike<number>;
  /** A fixed part of the score, such as an earlier stage's log-probability. */
  readonly prior: number;
}

export function optionScores(weights: Weights, options: readonly Option[]): number[] {
  return options.map(({ features, prior }) => prior + linearScore(weights, features));
}

export function learnOption(weights: AdaGrad, options: readonly Option[], gold: number): void {
  const gradients = softmax(optionScores(weights, options));
  gradients[gold] -= 1;
  // What all options share must cancel before AdaGrad sees it.
  const mask = maskOf(weights);
  const sums = new Map<number, number>();
  options.forEach(({ features }, option) => {
    if (Math.abs(gradients[option]) < NEGLIGIBLE / 4) return;
    for (let at = 0; at < features.length; at++) {
      const slot = features[at] & mask;
      sums.set(slot, (sums.get(slot) ?? 0) + gradients[option]);
    }
  });
  for (const [slot, gradient] of sums) if (Math.abs(gradient) >= NEGLIGIBLE) weights.step(slot, gradient);
}
