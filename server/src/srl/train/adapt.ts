// Adapts a trained model to a small corpus. Stage 1 and the base model learn on; the stages that correct them stay.
import type { Model } from "../model";
import { BaseLearner } from "./base";
import { Course, type TrainingInput } from "./course";
import { trainPredicates } from "./predicates";

export function adaptModel(from: Model, input: Omit<TrainingInput, "wordClasses">): Model {
  const { seed, epochs, maskedEpochs } = input.settings;
  const settings = { ...from.settings, seed, epochs, maskedEpochs };
  const course = new Course({ ...input, settings, wordClasses: from.wordClasses }, from);
  const learner = BaseLearner.resumed(course, from.base);
  learner.study("Base model, from masked sentences", course.masked, maskedEpochs);
  learner.study("Base model", course.worded, epochs);
  return { ...from, ...course.knowledge(), ...trainPredicates(course, from), base: learner.weights() };
}
