// Trains the SVM: on the base model's hard cases, or alone on every candidate as Zhou et al. do.
import { type SolverOptions, type SvmExample, type TrainedSvm, trainSvm } from "../../learn/svm-solver";
import { isHard, type SvmWeights, startingScores, svmInputOf, svmOptionsOf } from "../kernel-stage";
import type { Pipeline } from "../pipeline";
import { candidatesOf } from "../pruning";
import { NONE } from "../roles";
import type { KernelSettings } from "../settings";
import { ARGUMENT, roleClasses } from "../svms-alone";
import { type GoldPredicate, goldClass, type HeldOut } from "./examples";

type OnProgress = (share: number) => void;

/** A machine that starts from the base model's scores is near its answer at once. One that labels alone is not. */
const EPOCHS = { correcting: 3, alone: 10 };

function solve(
  examples: readonly SvmExample[],
  settings: KernelSettings,
  classCount: number,
  mode: SolverOptions["mode"],
  onProgress: OnProgress,
): TrainedSvm {
  const maxEpochs = settings.alone ? EPOCHS.alone : EPOCHS.correcting;
  return trainSvm(examples, svmOptionsOf(settings, classCount), {
    mode,
    cost: settings.cost,
    maxEpochs,
    tolerance: 0.2,
    onProgress: ({ pass, done, total }) => onProgress(Math.min(1, (pass - 1 + done / total) / maxEpochs)),
  });
}

export function trainKernelStage(
  heldOut: HeldOut,
  { features, roleSet }: Pipeline,
  settings: KernelSettings,
  onProgress: OnProgress,
): SvmWeights {
  const examples: SvmExample[] = [];
  for (const each of heldOut.flat()) {
    for (const candidate of each.candidates) {
      const { constituent, options } = candidate;
      const label = goldClass(each, constituent, roleSet);
      const classes = options.map(({ role }) => role);
      if (!isHard(candidate, settings) || !classes.includes(label)) continue;
      examples.push({
        ...svmInputOf(each.predicate, constituent, features, settings),
        classes,
        label,
        startingScores: startingScores(options),
      });
    }
  }
  const { svm, supportVectors } = solve(examples, settings, roleSet.labels.length, "multi-class", onProgress);
  return { supportVectors, classifier: svm.save() };
}

export function trainSvmsAlone(
  predicates: Iterable<GoldPredicate>,
  { features, roleSet, model }: Pipeline,
  settings: KernelSettings,
  onProgress: OnProgress,
): SvmWeights {
  const classes = roleClasses(roleSet.labels.length);
  const candidates: SvmExample[] = [];
  const args: SvmExample[] = [];
  for (const gold of predicates) {
    for (const constituent of candidatesOf(gold.predicate, model.settings.pruning)) {
      const input = svmInputOf(gold.predicate, constituent, features, settings);
      const label = goldClass(gold, constituent, roleSet);
      candidates.push({ ...input, classes: [ARGUMENT], label: label === NONE ? -1 : ARGUMENT });
      if (label !== NONE) args.push({ ...input, classes, label });
    }
  }
  const identifier = solve(candidates, settings, 1, "one-vs-rest", (share) => onProgress(share / 2));
  const classifier = solve(args, settings, roleSet.labels.length, "one-vs-rest", (share) =>
    onProgress((1 + share) / 2),
  );
  return {
    supportVectors: identifier.supportVectors + classifier.supportVectors,
    identifier: identifier.svm.save(),
    classifier: classifier.svm.save(),
  };
}
