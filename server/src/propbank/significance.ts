// Tests whether two systems' F1 differs by more than chance: approximate randomisation, paired by sentence.
import { type Counts, figuresOf, noCounts } from "./score";

export interface Significance {
  /** The first system's F1 less the second's. */
  readonly difference: number;
  /** Two-sided. */
  readonly p: number;
  readonly trials: number;
}

const TRIALS = 10_000;

/** Takes each sentence's counts for both systems. The same input always gives the same result. */
export class PairedTest {
  private readonly first = noCounts();
  private readonly second = noCounts();
  /** For each sentence on which they differ, the second system's three counts less the first's. */
  private readonly swaps: number[] = [];

  add(first: Counts, second: Counts): void {
    const keys = ["correct", "excess", "missed"] as const;
    for (const key of keys) {
      this.first[key] += first[key];
      this.second[key] += second[key];
    }
    const swap = keys.map((key) => second[key] - first[key]);
    if (swap.some((count) => count !== 0)) this.swaps.push(...swap);
  }

  result(): Significance {
    const swaps = Int32Array.from(this.swaps);
    const difference = this.differenceAfter(0, 0, 0);
    let state = 0x9e3779b9 | 0;
    let asLarge = 0;
    for (let trial = 0; trial < TRIALS; trial++) {
      let [correct, excess, missed] = [0, 0, 0];
      for (let at = 0; at < swaps.length; at += 3) {
        // Marsaglia's xorshift32. Its sign is the coin, spread into a mask.
        state ^= state << 13;
        state ^= state >>> 17;
        state ^= state << 5;
        const coin = state >> 31;
        correct += swaps[at] & coin;
        excess += swaps[at + 1] & coin;
        missed += swaps[at + 2] & coin;
      }
      if (Math.abs(this.differenceAfter(correct, excess, missed)) >= Math.abs(difference) - 1e-9) asLarge++;
    }
    return { difference, p: (asLarge + 1) / (TRIALS + 1), trials: TRIALS };
  }

  /** The difference in F1 once these counts have moved from the second system to the first. */
  private differenceAfter(correct: number, excess: number, missed: number): number {
    const f1 = (counts: Counts, sign: number): number =>
      figuresOf({
        correct: counts.correct + sign * correct,
        excess: counts.excess + sign * excess,
        missed: counts.missed + sign * missed,
      }).f1;
    return f1(this.first, 1) - f1(this.second, -1);
  }
}
