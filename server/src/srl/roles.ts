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
  private readonly numberBits: readonly number[];

  constructor(readonly labels: readonly string[]) {
    this.classes = new Map(labels.map((label, at) => [label, at]));
    this.numberBits = labels.map((label) => bitOf(baseRole(label)));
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
  allowedBy({ roles }: RolesetEntry): number[] {
    let numbers = roles ? 0 : -1;
    for (const { role } of roles ?? []) numbers |= bitOf(role);
    return this.numberBits.map((bit) => (bit === 0 || (bit & numbers) !== 0 ? 0 : Number.NEGATIVE_INFINITY));
  }
}

/** A bit for each of ARG0 to ARG9, and 0 for any other role. */
function bitOf(role: string): number {
  const digit = role.charCodeAt(3) - 48;
  return role.startsWith("ARG") && digit >= 0 && digit <= 9 ? 1 << digit : 0;
}
