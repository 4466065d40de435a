// Trains stage 1: the predicate finder and the choice of roleset.
import { learnBinary, learnOption, newTable, resumeTable } from "../../learn/maxent";
import { type AdaGrad, paceAt, pack } from "../../learn/weights";
import type { Model } from "../model";
import { PredicateReader } from "../predicate-reader";
import type { Sentence } from "../sentence";
import { Site } from "../site";
import type { Course } from "./course";
import { type Annotated, balanced } from "./examples";

const RATE = 0.1;

export function trainPredicates(course: Course, from?: Model): Pick<Model, "finder" | "rolesets" | "predicateKinds"> {
  const { bits, masked, worded, settings, inventory } = course;
  const finder = from ? resumeTable(from.finder, RATE) : newTable(bits - 3, RATE);
  const rolesets = from ? resumeTable(from.rolesets, RATE) : newTable(bits - 2, RATE);
  const reader = new PredicateReader(course.lexicon);
  for (const [sentence, annotated] of course.sentences(
    "Rolesets, from masked sentences",
    masked,
    Math.min(1, settings.maskedEpochs),
  )) {
    learnRolesets(rolesets, reader, sentence, annotated);
  }
  for (const [sentence, annotated, share] of course.sentences(
    "Predicates and rolesets",
    balanced(worded),
    settings.epochs,
  )) {
    finder.pace = rolesets.pace = paceAt(share);
    learnRolesets(rolesets, reader, sentence, annotated);
    // A sentence with no proposition at all may only be waiting for its annotator.
    if (
      annotated.propositions.length === 0 &&
      sentence.terminals.some(({ category }) => sentence.language.predicateKinds.get(category) === "verb")
    )
      continue;
    const kinds = inventory.taughtKinds.get(annotated.source) ?? [];
    for (const [position, { category }] of sentence.terminals.entries()) {
      const kind = sentence.language.predicateKinds.get(category);
      if (!kind || !kinds.includes(kind) || !reader.mayBePredicate(sentence.words[position], kind)) continue;
      learnBinary(
        finder,
        reader.finderFeatures(new Site(sentence, position)),
        annotated.propositions.some(({ word }) => word === position),
      );
    }
  }
  const taught = [...new Set([...inventory.taughtKinds.values()].flat())];
  return {
    finder: pack(finder),
    rolesets: pack(rolesets),
    predicateKinds: taught.length > 0 ? taught : (from?.predicateKinds ?? []),
  };
}

function learnRolesets(
  weights: AdaGrad,
  reader: PredicateReader,
  sentence: Sentence,
  { propositions }: Annotated,
): void {
  const positions = new Set(propositions.map(({ word }) => word));
  for (const { word, roleset } of propositions) {
    const options = roleset === undefined ? [] : reader.trainingOptions(new Site(sentence, word), roleset, positions);
    if (options.length > 1) learnOption(weights, options, 0);
  }
}
