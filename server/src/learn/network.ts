// A classifier with one hidden layer: softmax(output · relu(Σ the features' embeddings)).
import type { FeatureList } from "./features";
import { mix } from "./hash";
import { softmax } from "./probability";
import { unpack, type Weights } from "./weights";

export interface NetworkWeights {
  /** The features that have an embedding, in the order of their rows. */
  readonly vocabulary: Int32Array;
  readonly embeddings: Weights;
  /** A row of class weights per hidden unit. */
  readonly output: Float32Array;
  readonly width: number;
}

export class Network {
  protected readonly hidden: Float64Array;
  protected readonly rows: number[] = [];
  /** Open addressing: pairs of a feature and its row plus 1. */
  private readonly index: Int32Array;

  constructor(readonly weights: NetworkWeights) {
    this.hidden = new Float64Array(weights.width);
    this.index = new Int32Array(2 << Math.ceil(Math.log2(2 * weights.vocabulary.length + 1)));
    weights.vocabulary.forEach((feature, row) => {
      const slot = this.slotOf(feature);
      this.index[slot] = feature;
      this.index[slot + 1] = row + 1;
    });
  }

  /** Adds each class's score, times `factor`, to `scores`. */
  addScores(features: FeatureList, scores: Float64Array, factor: number): void {
    this.rows.length = 0;
    for (let at = 0; at < features.length; at++) this.addRow(features.values[at]);
    this.sumRows(this.weights.embeddings.scale);
    this.addOutput(scores, factor);
  }

  protected addRow(feature: number): void {
    const row = this.index[this.slotOf(feature) + 1];
    if (row > 0) this.rows.push(row - 1);
  }

  protected sumRows(scale: number): void {
    const { hidden, rows } = this;
    const { width } = this.weights;
    const { values } = this.weights.embeddings;
    hidden.fill(0);
    let at = 0;
    for (; at + 4 <= rows.length; at += 4) {
      const a = rows[at] * width;
      const b = rows[at + 1] * width;
      const c = rows[at + 2] * width;
      const d = rows[at + 3] * width;
      for (let k = 0; k < width; k++) hidden[k] += values[a + k] + values[b + k] + values[c + k] + values[d + k];
    }
    for (; at < rows.length; at++) {
      for (let k = 0, from = rows[at] * width; k < width; k++) hidden[k] += values[from + k];
    }
    for (let k = 0; k < width; k++) hidden[k] = hidden[k] > 0 ? hidden[k] * scale : 0;
  }

  protected addOutput(scores: Float64Array, factor: number): void {
    const { output, width } = this.weights;
    const classes = scores.length;
    for (let unit = 0; unit < width; unit++) {
      const activation = factor * this.hidden[unit];
      if (activation === 0) continue;
      for (let k = 0, from = unit * classes; k < classes; k++) scores[k] += activation * output[from + k];
    }
  }

  private slotOf(feature: number): number {
    const { index } = this;
    let slot = (feature << 1) & (index.length - 1);
    while (index[slot + 1] !== 0 && index[slot] !== feature) slot = (slot + 2) & (index.length - 1);
    return slot;
  }
}

/** Repeatable noise between -1 and 1. */
function noise(seed: number, at: number): number {
  return mix(mix(seed, at), seed) / 2 ** 31;
}

export function randomNetwork(vocabulary: Int32Array, width: number, classes: number, seed: number): NetworkWeights {
  const values = new Float32Array(vocabulary.length * width).map((_, at) => 0.02 * noise(seed, at));
  const output = new Float32Array(width * classes).map((_, at) => noise(seed + 1, at) / Math.sqrt(width));
  return { vocabulary, embeddings: { values, scale: 1 }, output, width };
}

/** The same network with further classes, of which it knows nothing yet. */
export function withClasses(weights: NetworkWeights, classes: number): NetworkWeights {
  const known = weights.output.length / weights.width;
  const output = new Float32Array(weights.width * classes);
  for (let unit = 0; unit < weights.width; unit++)
    output.set(weights.output.subarray(unit * known, (unit + 1) * known), unit * classes);
  return { ...weights, output };
}

const INPUT_DROPOUT = Number(process.env.DROP ?? 0.2);
const HIDDEN_DROPOUT = Number(process.env.HDROP ?? 0.1);
const OUTPUT_RATE = Number(process.env.ORATE ?? 0.002);
const NEGLIGIBLE = 0.002;

/** Learns by stochastic gradient descent with dropout, on a copy of the weights that it is given. */
export class NetworkLearner extends Network {
  private readonly embeddings: Float32Array;
  private readonly active: Int32Array;
  private readonly gradient: Float64Array;
  private draws = 0;

  constructor(
    from: NetworkWeights,
    public rate: number,
    private readonly seed: number,
  ) {
    const values = unpack(from.embeddings);
    super({ ...from, embeddings: { values, scale: 1 }, output: from.output.slice() });
    this.embeddings = values;
    this.active = new Int32Array(from.width);
    this.gradient = new Float64Array(from.width);
  }

  /** `scores` comes in with each class's fixed offset, and is overwritten. */
  learn(features: FeatureList, scores: Float64Array, gold: number): void {
    const { hidden, rows, active, gradient, embeddings } = this;
    const { output, width } = this.weights;
    rows.length = 0;
    for (let at = 0; at < features.length; at++) if (!this.drops(INPUT_DROPOUT)) this.addRow(features.values[at]);
    this.sumRows(1 / (1 - INPUT_DROPOUT) / (1 - HIDDEN_DROPOUT));
    let units = 0;
    for (let unit = 0; unit < width; unit++) {
      if (hidden[unit] > 0 && !this.drops(HIDDEN_DROPOUT)) active[units++] = unit;
      else hidden[unit] = 0;
    }
    this.addOutput(scores, 1);
    softmax(scores)[gold] -= 1;
    if (scores[gold] > -NEGLIGIBLE) return;
    gradient.fill(0);
    for (let k = 0; k < scores.length; k++) {
      const error = this.rate * scores[k];
      if (Math.abs(scores[k]) < NEGLIGIBLE / 10) continue;
      for (let at = 0; at < units; at++) {
        const weight = active[at] * scores.length + k;
        gradient[at] += error * output[weight];
        output[weight] -= OUTPUT_RATE * 100 * error * hidden[active[at]];
      }
    }
    for (const row of rows) {
      for (let at = 0, from = row * width; at < units; at++) embeddings[from + active[at]] -= gradient[at];
    }
  }

  private drops(share: number): boolean {
    return noise(this.seed, this.draws++ | 0) < 2 * share - 1;
  }
}
