// Trains every stage of a new model, in order.
import type { Model } from "../model";
import { Pipeline } from "../pipeline";
import { BaseLearner } from "./base";
import { Course, type TrainingInput } from "./course";
import { type Annotated, balanced, goldPredicates, type HeldOut, type HeldOutPredicate } from "./examples";
import { trainPredicates } from "./predicates";
import { calibrate, trainJointReranker, trainSequenceReranker, UNCALIBRATED } from "./rerankers";
import { trainKernelStage, trainSvmsAlone } from "./svm";

/** The later stages learn from at most this many sentences, which are kept in memory whole. */
const MAX_HELD_OUT = 24_000;

export function trainModel(input: TrainingInput): Model {
  const course = new Course(input);
  const pretrained = pretrain(course);
  const model = earlyStages(course, pretrained);
  return model.settings.svm?.alone
    ? withSvmsAlone(course, model)
    : withLaterStages(course, model, crossValidate(course, model, pretrained));
}

/** The base model after the masked sentences. The final model and every fold go on from here. */
export function pretrain(course: Course): BaseLearner {
  const learner = BaseLearner.untrained(course);
  learner.study("Base model, from masked sentences", course.masked, course.settings.maskedEpochs);
  return learner;
}

function finish(course: Course, pretrained: BaseLearner, data: readonly Annotated[], task: string): Model["base"] {
  const learner = pretrained.clone();
  learner.study(task, balanced(data), course.settings.epochs);
  return learner.weights();
}

export function earlyStages(course: Course, pretrained: BaseLearner): Model {
  const base = finish(course, pretrained, course.worded, "Base model");
  return { ...course.knowledge(), ...trainPredicates(course), base, calibration: UNCALIBRATED };
}

/** Folds are made of runs of sentences, so that little of a held-out sentence's document is trained on. */
export function crossValidate(course: Course, model: Model, pretrained: BaseLearner): HeldOut {
  const { worded, settings, lexicon } = course;
  const { folds } = settings;
  const run = Math.max(1, Math.min(200, Math.floor(worded.length / (4 * folds))));
  const heldOut: HeldOutPredicate[][] = [];
  for (let fold = 0; fold < folds; fold++) {
    const task = `Fold ${fold + 1} of ${folds}`;
    const isHeld = (_: Annotated, at: number): boolean => Math.floor(at / run) % folds === fold;
    const pipeline = new Pipeline({
      ...model,
      base: finish(
        course,
        pretrained,
        worded.filter((each, at) => !isHeld(each, at)),
        task,
      ),
    });
    for (const [sentence, { propositions }] of course.sentences(`${task}, scoring`, worded.filter(isHeld))) {
      if (heldOut.length >= ((fold + 1) * MAX_HELD_OUT) / folds) break;
      heldOut.push(
        goldPredicates(sentence, propositions, lexicon).map((gold) => ({
          ...gold,
          candidates: pipeline.score(gold.predicate),
        })),
      );
    }
  }
  return heldOut;
}

export function withLaterStages(course: Course, model: Model, heldOut: HeldOut): Model {
  const { svm, sequenceReranker, jointTemplates } = model.settings;
  const pipeline = new Pipeline(model);
  return {
    ...model,
    svm: svm && trainKernelStage(heldOut, pipeline, svm, (share) => course.report("Kernel SVM", share)),
    sequence: sequenceReranker ? trainSequenceReranker(heldOut, pipeline, course.bits - 3) : undefined,
    joint: jointTemplates.length > 0 ? trainJointReranker(heldOut, pipeline, course.bits - 5) : undefined,
    calibration: calibrate(heldOut, course.roleSet),
  };
}

export function withSvmsAlone(course: Course, model: Model): Model {
  const { svm } = model.settings;
  const predicates = course.predicates("Collecting examples", course.worded);
  return {
    ...model,
    svm: svm && trainSvmsAlone(predicates, new Pipeline(model), svm, (share) => course.report("SVMs", share)),
  };
}
