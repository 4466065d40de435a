// Trains the base model: identification, classification and the network, side by side on one stream of examples.
import { learnBinary, learnClass, newTable, resumeTable } from "../../learn/maxent";
import { NetworkLearner, type NetworkWeights, randomNetwork, withClasses } from "../../learn/network";
import { type AdaGrad, pack } from "../../learn/weights";
import { type BaseWeights, PLAUSIBLE } from "../base";
import { ArgumentFeatures } from "../features/argument";
import { candidatesOf } from "../pruning";
import { NONE, type RoleSet } from "../roles";
import type { Settings } from "../settings";
import type { Course } from "./course";
import { type Annotated, type GoldPredicate, goldPredicates } from "./examples";

export const RATES = {
  identification: Number(process.env.IRATE ?? 0.06),
  classification: Number(process.env.CRATE ?? 0.06),
  network: Number(process.env.NRATE ?? 0.01),
};

const MAX_NETWORK_ROWS = Number(process.env.ROWS ?? 100_000);

export class BaseLearner {
  private readonly features: ArgumentFeatures;
  private readonly network: NetworkLearner | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly roleSet: RoleSet,
    private readonly identification: AdaGrad,
    private readonly classification: AdaGrad,
    network: NetworkWeights | undefined,
  ) {
    this.features = new ArgumentFeatures(settings.neighbourFeatures);
    this.network = network && new NetworkLearner(network, RATES.network, settings.seed);
  }

  static untrained(course: Course): BaseLearner {
    const { settings, roleSet, bits } = course;
    const { networkWidth, seed } = settings;
    const network =
      networkWidth > 0 ? randomNetwork(commonAtoms(course), networkWidth, roleSet.labels.length, seed) : undefined;
    return new BaseLearner(
      settings,
      roleSet,
      newTable(bits - 1, RATES.identification),
      newTable(bits, RATES.classification),
      network,
    );
  }

  static resumed(
    settings: Settings,
    roleSet: RoleSet,
    { identification, classification, network }: BaseWeights,
  ): BaseLearner {
    return new BaseLearner(
      settings,
      roleSet,
      resumeTable(identification, RATES.identification),
      resumeTable(classification, RATES.classification),
      network && withClasses(network, roleSet.labels.length),
    );
  }

  clone(): BaseLearner {
    return new BaseLearner(
      this.settings,
      this.roleSet,
      this.identification.clone(),
      this.classification.clone(),
      this.network?.weights,
    );
  }

  study(course: Course, task: string, data: readonly Annotated[], epochs: number): void {
    for (const [sentence, { propositions }, share] of course.sentences(task, data, epochs)) {
      if (this.network) this.network.rate = RATES.network * (1 - share);
      for (const gold of goldPredicates(sentence, propositions, course.lexicon)) this.learn(gold);
    }
  }

  private learn({ predicate, labels }: GoldPredicate): void {
    const { features, roleSet, network } = this;
    for (const candidate of candidatesOf(predicate, this.settings.pruning)) {
      const label = labels.get(candidate);
      const gold = label === undefined ? NONE : roleSet.classOf(label);
      if (gold === undefined) continue;
      features.extract(predicate, candidate);
      const likely = learnBinary(this.identification, features.all, gold !== NONE);
      if (gold === NONE && likely < PLAUSIBLE) continue;
      const allowed = roleSet.allowedBy(predicate.entry);
      if (allowed[gold] < 0) continue;
      network?.learn(features.atoms, allowed.slice(), gold);
      learnClass(this.classification, features.all, allowed, gold);
    }
  }

  weights(): BaseWeights {
    const network = this.network?.weights;
    return {
      identification: pack(this.identification),
      classification: pack(this.classification),
      network: network && { ...network, embeddings: pack(network.embeddings), output: network.output.slice() },
    };
  }
}

/** The atoms that occur most often with arguments, which alone get a row in the network. */
function commonAtoms(course: Course): Int32Array {
  const features = new ArgumentFeatures(course.settings.neighbourFeatures);
  const predicates = course.predicates("Counting features", [
    ...course.worded,
    ...course.masked.filter((_, at) => at % 2 === 0),
  ]);
  const counts = new Map<number, number>();
  for (const { predicate, labels } of predicates) {
    // Sentences with words are few, and what is learnt last.
    const weight = predicate.site.sentence.masked ? 1 : 3;
    for (const constituent of labels.keys()) {
      if (constituent.contains(predicate.site.terminal)) continue;
      features.extract(predicate, constituent);
      const { values, length } = features.atoms;
      for (let at = 0; at < length; at++) counts.set(values[at], (counts.get(values[at]) ?? 0) + weight);
    }
  }
  const common = [...counts].filter(([, count]) => count > 3).sort((a, b) => b[1] - a[1]);
  return Int32Array.from(common.slice(0, MAX_NETWORK_ROWS), ([atom]) => atom);
}
