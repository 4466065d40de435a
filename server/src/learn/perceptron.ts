// The averaged perceptron (Collins 2002), for choosing among options.
import { newTable, type Option, optionScores, slotOf } from "./maxent";
import { argmax } from "./probability";
import { shuffle } from "./random";
import type { Weights } from "./weights";

export interface RankingExample {
  readonly options: readonly Option[];
  readonly gold: number;
}

export interface PerceptronSettings {
  readonly bits: number;
  readonly epochs: number;
  /** The size of an update, beside the options' priors. */
  readonly step: number;
  /** By how much the right option must win to be left alone. */
  readonly margin: number;
  readonly seed: number;
}

export function trainPerceptron(
  examples: readonly RankingExample[],
  { bits, epochs, step, margin, seed }: PerceptronSettings,
): Weights {
  const weights = newTable(bits, step);
  const { values } = weights;
  // The average over all T steps is w - Σ t·Δ_t / T, which spares a pass over the weights at each step.
  const timed = new Float64Array(values.length);
  let time = 0;
  const update = ({ features }: Option, change: number): void => {
    for (let at = 0; at < features.length; at++) {
      const slot = slotOf(weights, features[at]);
      values[slot] += change;
      timed[slot] += time * change;
    }
  };
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const { options, gold } of shuffle([...examples], seed + epoch)) {
      const scores = optionScores(weights, options);
      scores[gold] -= margin;
      const best = argmax(scores);
      if (best !== gold) {
        update(options[gold], step);
        update(options[best], -step);
      }
      time++;
    }
  }
  return { values: values.map((value, slot) => value - timed[slot] / Math.max(1, time)), scale: 1 };
}
