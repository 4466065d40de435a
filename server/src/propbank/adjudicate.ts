// Merges two annotations of a sentence by an adjudicator's decisions.
import { type Disagreement, takeSide } from "./diff";
import { type Proposition, UNREVIEWED } from "./proposition";
import { pairByWord } from "./score";

export type Choice = "a" | "b";

export type Sides = Readonly<Record<Choice, readonly Proposition[]>>;

/** The disagreements about the same proposition as this one, itself among them. */
export function aboutSameProposition(all: readonly Disagreement[], { a, b }: Disagreement): Disagreement[] {
  return all.filter((other) => other.a.proposition === a.proposition && other.b.proposition === b.proposition);
}

/** The side that says more, since chains and null elements are not compared with a side that cannot hold them. */
function baseOf(a: Proposition | undefined, b: Proposition | undefined): Proposition | undefined {
  return a && (a.relPointer || !b?.relPointer) ? a : b;
}

/** One proposition after its disagreements. Undefined when it is decided away. */
export function settle(disputes: readonly Disagreement[], choices: readonly Choice[]): Proposition | undefined {
  const [{ a, b }] = disputes;
  const start = baseOf(a.proposition, b.proposition);
  return disputes.reduce((current, dispute, at) => takeSide(current, dispute, choices[at]), start);
}

/**
 * What the two sides agree on and what has been decided, signed by the adjudicator. A proposition with an undecided
 * disagreement is left out whole, since any part of it would pass for a decision.
 */
export function adjudicate(
  sides: Sides,
  found: readonly Disagreement[],
  choiceOf: (dispute: Disagreement) => Choice | undefined,
  annotator: string,
): Proposition[] {
  const merged = pairByWord(sides.a, sides.b).flatMap(([a, b]) => {
    const disputes = found.filter((one) => one.a.proposition === a && one.b.proposition === b);
    const choices = disputes.flatMap((dispute) => choiceOf(dispute) ?? []);
    if (choices.length < disputes.length) return [];
    const result = disputes.length > 0 ? settle(disputes, choices) : baseOf(a, b);
    // The model's agreeing with itself is no review.
    const isUnreviewed = disputes.length === 0 && a?.annotator === UNREVIEWED && b?.annotator === UNREVIEWED;
    return result ? { ...result, annotator: isUnreviewed ? UNREVIEWED : annotator } : [];
  });
  return merged.sort((x, y) => x.word - y.word);
}
