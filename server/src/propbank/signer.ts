// Gives converted propositions an annotator without guessing who made them, and says what it gave.
import { type Proposition, UNREVIEWED } from "./proposition";
import type { Format } from "./records";
import { plural } from "./source";

const UNKNOWN = "unknown";

export class Signer {
  private unknown = 0;
  private renamedSuggestions = 0;

  /** `name` is the user's, for the propositions that name no annotator. */
  constructor(
    private readonly name: string | undefined,
    private readonly to: Format,
  ) {}

  sign(proposition: Proposition): Proposition {
    const { name, to } = this;
    const needsName = to === "prop" || (to === "jsonl" && name !== undefined);
    if (proposition.annotator !== undefined || !needsName) return proposition;
    const isSuggestion = proposition.args.some(({ confidence }) => confidence !== undefined);
    if (name === undefined && !isSuggestion) this.unknown++;
    if (name !== undefined && name !== UNREVIEWED && isSuggestion) this.renamedSuggestions++;
    return { ...proposition, annotator: name ?? (isSuggestion ? UNREVIEWED : UNKNOWN) };
  }

  *notices(): Generator<string> {
    if (this.unknown > 0) {
      yield `The annotator of ${plural(this.unknown, "proposition")} is written as ${UNKNOWN}, since the input names none. ` +
        `Use --annotator gold for people's work, or --annotator ${UNREVIEWED} for a model's.`;
    }
    if (this.renamedSuggestions > 0) {
      yield `The annotator of ${plural(this.renamedSuggestions, "suggestion")} of a model is written as ${this.name}, ` +
        "which counts as reviewed.";
    }
  }
}
