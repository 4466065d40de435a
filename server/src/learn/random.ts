// Seeded shuffling, so that training is repeatable.
import { mix } from "./hash";

/** A Fisher-Yates shuffle in place, the same for the same seed. */
export function shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items, seed: number): Items {
  for (let last = items.length - 1; last > 0; last--) {
    const other = (mix(mix(seed, last), seed) >>> 0) % (last + 1);
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
}
