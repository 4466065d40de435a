// Role transitions (Yang and Zong 2014): the same words as an argument of two predicates.
import type { Argument, Proposition } from "./proposition";
import { sameSpans } from "./spans";

export interface HeldRole {
  readonly proposition: Proposition;
  readonly argument: Argument;
}

export interface Transition {
  readonly earlier: HeldRole;
  readonly later: HeldRole;
}

/** One for each pair of predicates that share an argument. The propositions must be in the order of their words. */
export function transitionsOf(propositions: readonly Proposition[]): Transition[] {
  const found: Transition[] = [];
  const byStart: HeldRole[][] = [];
  for (const proposition of propositions.length > 1 ? propositions : []) {
    for (const argument of proposition.args) {
      if (argument.spans.length === 0) continue;
      const later = { proposition, argument };
      const { start } = argument.spans[0];
      byStart[start] ??= [];
      for (const earlier of byStart[start]) {
        if (earlier.proposition.word !== proposition.word && sameSpans(earlier.argument.spans, argument.spans)) {
          found.push({ earlier, later });
        }
      }
      byStart[start].push(later);
    }
  }
  return found;
}
