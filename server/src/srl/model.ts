// A trained model: plain data, which model-file.ts saves and labeller.ts runs.
import type { Weights } from "../learn/weights";
import type { BaseWeights } from "./base";
import type { JointWeights } from "./joint";
import type { SvmWeights } from "./kernel-stage";
import type { PredicateKind } from "./languages/language";
import type { PackedLexicon } from "./lexicon";
import type { Settings } from "./settings";
import type { WordClasses } from "./words";

export interface Model {
  readonly language: string;
  readonly settings: Settings;
  /** The classes' labels, "none" first. */
  readonly roles: readonly string[];
  /** The kinds of predicate that the training data annotates. */
  readonly predicateKinds: readonly PredicateKind[];
  readonly lexicon: PackedLexicon;
  readonly wordClasses: WordClasses;
  readonly finder: Weights;
  readonly rolesets: Weights;
  readonly base: BaseWeights;
  readonly svm?: SvmWeights;
  readonly sequence?: Weights;
  readonly joint?: JointWeights;
  /** The counts behind `Transitions`. */
  readonly transitions: Int32Array;
  /** Platt scaling: a confidence is sigmoid(slope · logit(p) + offset). */
  readonly calibration: { readonly slope: number; readonly offset: number };
}
