// Seeded random numbers and shuffling, so that training is repeatable.
import { mix } from "./hash";

/** Marsaglia's xorshift32. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = mix(seed, seed) || 1;
  }

  /** From 0 up to 1. */
  next(): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }
}

/** A Fisher-Yates shuffle in place, the same for the same seed. */
export function shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items, seed: number): Items {
  const random = new Random(seed);
  for (let last = items.length - 1; last > 0; last--) {
    const other = Math.floor(random.next() * (last + 1));
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
}
