// How often one constituent has two given roles, for two predicates, in the training data.
import { NONE } from "./roles";

export class Transitions {
  private readonly totals: Float64Array;

  /** `counts` is a symmetric matrix with a row per class. */
  constructor(
    private readonly counts: Int32Array,
    private readonly classCount: number,
  ) {
    this.totals = new Float64Array(classCount);
    for (const [cell, count] of counts.entries()) this.totals[cell % classCount] += count;
  }

  /** The pair's count as a share of the rarer role's. Near 0 for roles that do not go together. */
  affinity(first: number, second: number): number {
    if (first === second || first === NONE || second === NONE) return 1;
    // The added counts leave a pair of rarely shared roles unsuspected.
    return (
      (this.counts[first * this.classCount + second] + 0.5) / (Math.min(this.totals[first], this.totals[second]) + 2)
    );
  }
}
