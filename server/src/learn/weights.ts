// Weight tables: floats with AdaGrad's history while they learn, bytes once they are saved.

export interface PackedWeights {
  readonly values: Int8Array;
  readonly scale: number;
}

/** A weight is `values[i] * scale`. */
export interface Weights {
  readonly values: Int8Array | Float32Array;
  readonly scale: number;
}

export function pack({ values, scale }: Weights): PackedWeights {
  let largest = 0;
  for (let at = 0; at < values.length; at++) largest = Math.max(largest, Math.abs(values[at]));
  const step = largest / 127 || 1;
  const packed = new Int8Array(values.length);
  for (let at = 0; at < values.length; at++) packed[at] = Math.round(values[at] / step);
  return { values: packed, scale: step * scale };
}

export function unpack({ values, scale }: Weights): Float32Array {
  const floats = new Float32Array(values);
  for (let at = 0; at < floats.length; at++) floats[at] *= scale;
  return floats;
}

/** The pace for when this share of a training is done. It falls, so that the last examples do not count most. */
export function paceAt(share: number): number {
  return 1 - 0.8 * share;
}

/** Weights that learn by AdaGrad (Duchi et al. 2011). */
export class AdaGrad implements Weights {
  readonly scale = 1;
  /** Scales every step. */
  pace = 1;

  constructor(
    readonly values: Float32Array,
    private readonly rate: number,
    /** Each weight's sum of squared gradients. Starting above 0 keeps one example from moving a weight far. */
    private readonly history: Float32Array = new Float32Array(values.length).fill(1),
  ) {}

  step(at: number, gradient: number): void {
    this.history[at] += gradient * gradient;
    this.values[at] -= (this.pace * this.rate * gradient) / Math.sqrt(this.history[at]);
  }

  clone(): AdaGrad {
    return new AdaGrad(this.values.slice(), this.rate, this.history.slice());
  }
}
