// Trains the base model: identification and classification, side by side on one stream of examples.
import { FeatureList } from "../../learn/features";
import { learnBinary, learnClass, newTable, resumeTable } from "../../learn/maxent";
import { Random } from "../../learn/random";
import { type AdaGrad, paceAt, pack } from "../../learn/weights";
import { type BaseWeights, PLAUSIBLE } from "../base";
import { ArgumentFeatures } from "../features/argument";
import { candidatesOf } from "../pruning";
import { NONE } from "../roles";
import type { Course } from "./course";
import { type Annotated, type GoldPredicate, goldPredicates } from "./examples";

const RATE = 0.06;
/** The share of an example's features that a step sees, so that none of them is relied on alone. */
const KEPT = 0.75;

export class BaseLearner {
  private readonly features: ArgumentFeatures;
  private readonly sample = new FeatureList();
  private readonly random: Random;

  private constructor(
    private readonly course: Course,
    private readonly identification: AdaGrad,
    private readonly classification: AdaGrad,
  ) {
    this.features = new ArgumentFeatures(course.settings.neighbourFeatures);
    this.random = new Random(course.settings.seed);
  }

  static untrained(course: Course): BaseLearner {
    return new BaseLearner(course, newTable(course.bits - 1, RATE), newTable(course.bits, RATE));
  }

  static resumed(course: Course, { identification, classification }: BaseWeights): BaseLearner {
    return new BaseLearner(course, resumeTable(identification, RATE), resumeTable(classification, RATE));
  }

  clone(): BaseLearner {
    return new BaseLearner(this.course, this.identification.clone(), this.classification.clone());
  }

  study(task: string, data: readonly Annotated[], epochs: number): void {
    for (const [sentence, { propositions }, share] of this.course.sentences(task, data, epochs)) {
      this.identification.pace = this.classification.pace = paceAt(share);
      for (const gold of goldPredicates(sentence, propositions, this.course.lexicon)) this.learn(gold);
    }
  }

  weights(): BaseWeights {
    return { identification: pack(this.identification), classification: pack(this.classification) };
  }

  private learn({ predicate, labels }: GoldPredicate): void {
    const { features, sample, random } = this;
    const { roleSet, settings } = this.course;
    for (const candidate of candidatesOf(predicate, settings.pruning)) {
      const label = labels.get(candidate);
      const gold = label === undefined ? NONE : roleSet.classOf(label);
      if (gold === undefined) continue;
      features.extract(predicate, candidate);
      const likely = learnBinary(this.identification, sample.sample(features.list, KEPT, random), gold !== NONE);
      if (gold === NONE && likely < PLAUSIBLE) continue;
      const allowed = roleSet.allowedBy(predicate.entry);
      if (allowed[gold] === 0)
        learnClass(this.classification, sample.sample(features.list, KEPT, random), allowed, gold);
    }
  }
}
