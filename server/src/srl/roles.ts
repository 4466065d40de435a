// The classes that the model chooses among: a corpus's role labels, with their R- and C- forms, and "none".
import { baseRole, isNumbered } from "../propbank/roles";
import type { RolesetEntry } from "./lexicon";

/** The class of a constituent that is no argument. */
export const NONE = 0;

export class RoleSet {
  /** For a class that may occur once per predicate, a number shared with its variants; otherwise -1. */
  readonly uniqueKeys: readonly number[];
  /** The class that an R- or C- class needs beside it; otherwise `NONE`. */
  readonly bases: readonly number[];
  private readonly classes: ReadonlyMap<string, number>;
  private readonly offsets = new Map<string, Float64Array>();

  constructor(readonly labels: readonly string[]) {
    this.classes = new Map(labels.map((label, at) => [label, at]));
    // ARG1-DSP is an ARG1.
    this.uniqueKeys = labels.map((label) => (isNumbered(label) ? label.charCodeAt(3) : -1));
    this.bases = labels.map((label) => (label === baseRole(label) ? NONE : (this.classOf(baseRole(label)) ?? -1)));
  }

  classOf(label: string): number | undefined {
    return this.classes.get(label);
  }

  isContinuation(role: number): boolean {
    return this.labels[role].startsWith("C-");
  }

  /** A new array of starting scores: 0 for the classes that the roleset allows, and minus infinity for the rest. */
  allowedBy({ roles }: RolesetEntry): Float64Array {
    const key = roles?.map(({ role }) => role).join() ?? "any";
    let offsets = this.offsets.get(key);
    if (offsets === undefined) {
      const isAllowed = (base: string): boolean =>
        !roles || !/^ARG\d/.test(base) || roles.some(({ role }) => base.startsWith(role));
      offsets = Float64Array.from(this.labels, (label) => (isAllowed(baseRole(label)) ? 0 : Number.NEGATIVE_INFINITY));
      this.offsets.set(key, offsets);
    }
    return offsets.slice();
  }
}
