// Lists of hashed binary features, and the templates that fill them.
import { mix } from "./hash";
import type { Random } from "./random";

/** A reusable list of feature hashes. */
export class FeatureList {
  values = new Int32Array(256);
  length = 0;
  /** What each feature counts for: more than 1 where others were dropped. */
  value = 1;

  push(feature: number): void {
    if (this.length === this.values.length) {
      const grown = new Int32Array(2 * this.length);
      grown.set(this.values);
      this.values = grown;
    }
    this.values[this.length++] = feature;
  }

  /** Dropout: becomes a random `share` of the other list. */
  sample(other: FeatureList, share: number, random: Random): this {
    this.length = 0;
    this.value = 1 / share;
    for (let at = 0; at < other.length; at++) if (random.next() < share) this.push(other.values[at]);
    return this;
  }

  toArray(): Int32Array {
    return this.values.slice(0, this.length);
  }
}

/** A value that is not known, such as a masked word. It gives no feature, alone or in a conjunction. */
export const ABSENT = 0;

/**
 * Builds features from values. Each call of `atom` or `bag` is a template, numbered by its turn, so an extractor
 * makes the same calls in the same order every time, and saved models depend on that order.
 */
export class Templates {
  readonly list = new FeatureList();
  private template = 0;

  reset(): void {
    this.list.length = this.template = 0;
  }

  atom(value: number): number {
    return this.emit(++this.template, value);
  }

  /** An atom for a count or a truth value, where 0 and false are values like any other. */
  count(value: number | boolean, most = 1): number {
    return this.atom(Math.min(Number(value), most) + 1);
  }

  /** One template with any number of values, each also conjoined with up to two atoms. */
  bag(values: readonly number[], withFirst = ABSENT, withSecond = ABSENT): void {
    const template = ++this.template;
    for (const value of values) {
      const atom = this.emit(template, value);
      this.pair(atom, withFirst);
      this.pair(atom, withSecond);
    }
  }

  pair(first: number, second: number): number {
    if (first === ABSENT || second === ABSENT) return ABSENT;
    const feature = mix(first, second);
    this.list.push(feature);
    return feature;
  }

  triple(first: number, second: number, third: number): number {
    return first === ABSENT || second === ABSENT ? ABSENT : this.pair(mix(first, second), third);
  }

  private emit(template: number, value: number): number {
    if (value === ABSENT) return ABSENT;
    const feature = mix(template, value);
    this.list.push(feature);
    return feature;
  }
}
