// Lists of hashed binary features, and the templates that fill them.
import { mix } from "./hash";

/** A reusable list of feature hashes. */
export class FeatureList {
  values = new Int32Array(256);
  length = 0;

  push(feature: number): void {
    if (this.length === this.values.length) {
      const grown = new Int32Array(2 * this.length);
      grown.set(this.values);
      this.values = grown;
    }
    this.values[this.length++] = feature;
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
  /** The atoms alone, for a learner that finds their conjunctions by itself. */
  readonly atoms = new FeatureList();
  /** The atoms and their conjunctions. */
  readonly all = new FeatureList();
  private template = 0;

  reset(): void {
    this.atoms.length = this.all.length = this.template = 0;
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
    this.all.push(feature);
    return feature;
  }

  triple(first: number, second: number, third: number): number {
    return first === ABSENT || second === ABSENT ? ABSENT : this.pair(mix(first, second), third);
  }

  private emit(template: number, value: number): number {
    if (value === ABSENT) return ABSENT;
    const feature = mix(template, value);
    this.atoms.push(feature);
    this.all.push(feature);
    return feature;
  }
}
