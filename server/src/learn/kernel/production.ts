// Productions as sequences of numbers, and the best alignment of two (Zhou et al. 2011, section 4.2).
import { mix } from "../hash";
import { hashOf, type Interner, withRoom } from "./tables";
import { type KernelOptions, MAX_KERNEL_NODES } from "./tree";

// A constituent's production is its label, its label class, its head's position, and each child's label and class.
// A terminal's is its label, its label class, TERMINAL, and its word's class or, failing that, its word.
export const CLASS_AT = 1;
export const HEAD_AT = 2;
export const CHILDREN_AT = 3;
export const TERMINAL = -1;

export function arityOf({ starts }: Interner, production: number): number {
  return (starts[production + 1] - starts[production] - CHILDREN_AT) >> 1;
}

/** Whether the production is that of a masked word with no class, which matches nothing. */
export function isMasked({ keys, starts }: Interner, production: number): boolean {
  return keys[starts[production] + HEAD_AT] === TERMINAL && keys[starts[production] + CHILDREN_AT] === 0;
}

/** A set of bits for the children's classes. Each bit that only one of two productions has costs them a gap. */
export function signatureOf(productions: Interner, production: number): number {
  const { keys } = productions;
  const start = productions.starts[production];
  let signature = 0;
  for (let child = arityOf(productions, production) - 1; child >= 0; child--) {
    const side = Math.sign(child - keys[start + HEAD_AT]);
    const bit = 1 << mix(side, keys[start + CHILDREN_AT + 2 * child + 1]);
    if (side !== 0) signature |= bit;
  }
  return signature;
}

export function bitCount(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Whole numbers, so that equally good alignments tie exactly. */
function costOf(penalty: number): number {
  return Math.round(-Math.log(penalty) * 1e4);
}

export class Aligner {
  readonly maxGaps: number;
  /** After `align`: the positions of partnered children, the first production's and then the second's. */
  readonly pairs = new Int32Array(2 * MAX_KERNEL_NODES);
  pairCount = 0;
  private readonly gap: number;
  private readonly substitution: number;
  private readonly gapCost: number;
  private readonly substitutionCost: number;
  private costs: Int32Array = new Int32Array(64);
  private factor = 0;

  constructor(private readonly options: KernelOptions) {
    const { gap, substitution, maxGaps } = options.approximate ?? { gap: 1, substitution: 1, maxGaps: 0 };
    if (![options.decay, gap, substitution].every((penalty) => penalty > 0 && penalty <= 1)) {
      throw new RangeError("The tree kernel's decay and penalties must be above 0 and at most 1.");
    }
    this.gap = gap;
    this.substitution = substitution;
    this.gapCost = costOf(gap);
    this.substitutionCost = costOf(substitution);
    this.maxGaps = Math.min(maxGaps ?? Infinity, 2 * MAX_KERNEL_NODES);
  }

  /** A hash that is the same for any two productions that match. */
  familyOf({ keys, starts }: Interner, production: number): number {
    const start = starts[production];
    if (!this.options.approximate) return hashOf(keys, start, starts[production + 1]);
    const head = keys[start + HEAD_AT];
    return mix(keys[start + CLASS_AT], keys[start + CHILDREN_AT + (head === TERMINAL ? 0 : 2 * head + 1)]);
  }

  /** λ · λ1^gaps · λ2^substitutions, or 0 if the productions do not match. */
  align(firsts: Interner, first: number, seconds: Interner, second: number): number {
    const a = firsts.keys;
    const b = seconds.keys;
    const aStart = firsts.starts[first];
    const bStart = seconds.starts[second];
    const aHead = a[aStart + HEAD_AT];
    const bHead = b[bStart + HEAD_AT];
    this.pairCount = 0;
    if (a[aStart + CLASS_AT] !== b[bStart + CLASS_AT]) return 0;
    this.factor = this.options.decay * (a[aStart] === b[bStart] ? 1 : this.substitution);
    if (aHead === TERMINAL || bHead === TERMINAL) {
      const word = a[aStart + CHILDREN_AT];
      return aHead === bHead && word !== 0 && word === b[bStart + CHILDREN_AT] ? this.factor : 0;
    }
    const aRight = arityOf(firsts, first) - aHead - 1;
    const bRight = arityOf(seconds, second) - bHead - 1;
    if (Math.abs(aHead - bHead) + Math.abs(aRight - bRight) > this.maxGaps) return 0;
    const aAt = aStart + CHILDREN_AT + 2 * aHead;
    const bAt = bStart + CHILDREN_AT + 2 * bHead;
    if (a[aAt + 1] !== b[bAt + 1]) return 0;
    this.pair(aHead, bHead, a[aAt] === b[bAt]);
    const gaps =
      this.alignSide(a, aAt, aHead, aHead, b, bAt, bHead, bHead, -1) +
      this.alignSide(a, aAt, aHead, aRight, b, bAt, bHead, bRight, 1);
    if (gaps > this.maxGaps) return 0;
    for (let count = 0; count < gaps; count++) this.factor *= this.gap;
    return this.factor;
  }

  private pair(first: number, second: number, sameLabel: boolean): void {
    this.pairs[2 * this.pairCount] = first;
    this.pairs[2 * this.pairCount++ + 1] = second;
    if (!sameLabel) this.factor *= this.substitution;
  }

  /**
   * Pairs the children on one side of the heads, outwards, at the least weighted edit distance, and counts the gaps.
   * A tie goes to pairing, and then to skipping the lesser label, so the kernel is symmetric.
   */
  private alignSide(
    a: Int32Array,
    aAt: number,
    aHead: number,
    aCount: number,
    b: Int32Array,
    bAt: number,
    bHead: number,
    bCount: number,
    direction: number,
  ): number {
    if (aCount === 0 || bCount === 0) return aCount + bCount;
    const { gapCost, substitutionCost } = this;
    const step = 2 * direction;
    const width = bCount + 2;
    this.costs = withRoom(this.costs, (aCount + 2) * width);
    // costs[i * width + j] aligns what lies from the ith and the jth child beside the heads onwards.
    const { costs } = this;
    for (let i = aCount + 1; i > 0; i--) {
      for (let j = bCount + 1; j > 0; j--) {
        const cell = i * width + j;
        if (i > aCount || j > bCount) {
          costs[cell] = (aCount + bCount + 2 - i - j) * gapCost;
          continue;
        }
        costs[cell] = gapCost + Math.min(costs[cell + width], costs[cell + 1]);
        if (a[aAt + i * step + 1] !== b[bAt + j * step + 1]) continue;
        const cost = a[aAt + i * step] === b[bAt + j * step] ? 0 : substitutionCost;
        costs[cell] = Math.min(costs[cell], cost + costs[cell + width + 1]);
      }
    }
    let gaps = aCount + bCount;
    for (let i = 1, j = 1; i <= aCount && j <= bCount; ) {
      const cell = i * width + j;
      const aLabel = a[aAt + i * step];
      const bLabel = b[bAt + j * step];
      const paired = (aLabel === bLabel ? 0 : substitutionCost) + costs[cell + width + 1];
      if (a[aAt + i * step + 1] === b[bAt + j * step + 1] && costs[cell] === paired) {
        this.pair(aHead + direction * i++, bHead + direction * j++, aLabel === bLabel);
        gaps -= 2;
      } else if ((costs[cell + width] - costs[cell + 1] || aLabel - bLabel) < 0) i++;
      else j++;
    }
    return gaps;
  }
}
