// The bundled model's accuracy and calibration, and what each of its stages contributes.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { GoldSentence } from "../../server/src/srl/evaluate";
import { isHard } from "../../server/src/srl/kernel-stage";
import type { Model } from "../../server/src/srl/model";
import { encodeModel } from "../../server/src/srl/model-file";
import { Pipeline } from "../../server/src/srl/pipeline";
import { candidatesOf } from "../../server/src/srl/pruning";
import { Sentence } from "../../server/src/srl/sentence";
import { goldPredicates } from "../../server/src/srl/train/examples";
import { loadModel } from "../../server/src/workspace/model";
import { binsOf, calibrationError, reliabilityDiagram } from "./calibration";
import { compare, describeGain, labelAll, type Output, percent, readGold, scoreOf, withTag } from "./gold";
import { printTable, ROOT } from "./support";

function accuracyRow(model: Model, name: string, gold: readonly GoldSentence[]): string[] {
  const [byRoleset, byLemma, found] = (["roleset", "lemma", "nothing"] as const).map((given) =>
    labelAll(model, gold, given),
  );
  const bins = binsOf(gold, byLemma);
  if (name === "ewt/test") {
    mkdirSync(path.join(ROOT, "docs/images"), { recursive: true });
    writeFileSync(path.join(ROOT, "docs/images/calibration.svg"), reliabilityDiagram(bins));
  }
  // MASC annotates hardly any nouns or adjectives, so what the model finds there cannot be judged.
  const ifFull = (figure: number): string => (name.startsWith("ewt") ? figure.toFixed(2) : "");
  const byKind = ["VB", "NN", "JJ"].map((tag) => ifFull(scoreOf(withTag(gold, tag), byRoleset).overall.f1));
  const { overall, rolesets } = scoreOf(gold, byLemma);
  const figures = [overall.f1, rolesets.accuracy, calibrationError(bins)].map((figure) => figure.toFixed(2));
  return [
    name,
    scoreOf(gold, byRoleset).overall.f1.toFixed(2),
    ...byKind,
    ...figures,
    ifFull(scoreOf(gold, found).endToEnd.f1),
  ];
}

/** The constituents whose role, or lack of one, differs. */
function changedDecisions(first: Output, second: Output): number {
  const decisions = (output: Output): Map<string, string> =>
    new Map(
      output.flatMap((suggestions, at) =>
        suggestions.flatMap(({ word, args }) =>
          args.flatMap(({ role, nodes }) => nodes.map(({ id }) => [`${at} ${word} ${id}`, role] as const)),
        ),
      ),
    );
  const [one, other] = [decisions(first), decisions(second)];
  return [...new Set([...one.keys(), ...other.keys()])].filter((key) => one.get(key) !== other.get(key)).length;
}

function printWork(model: Model, gold: readonly GoldSentence[]): void {
  const pipeline = new Pipeline({ ...model, svm: undefined });
  const { pruning, svm } = model.settings;
  const predicates = gold.flatMap(({ tree, propositions }) =>
    goldPredicates(new Sentence(tree, pipeline.vocabulary), propositions, pipeline.lexicon),
  );
  const candidates = predicates.flatMap(({ predicate }) => candidatesOf(predicate, pruning)).length;
  const hard = predicates.flatMap(({ predicate }) =>
    pipeline.score(predicate).filter((each) => svm && isHard(each, svm)),
  ).length;
  printTable(
    ["size", "support vectors", "candidates per predicate", "candidates that reach the SVM"],
    [
      [
        `${(encodeModel(model).length / 1e6).toFixed(1)} MB`,
        model.svm?.supportVectors ?? 0,
        (candidates / predicates.length).toFixed(1),
        percent(hard, candidates),
      ],
    ],
  );
}

export async function run(): Promise<void> {
  const { model } = await loadModel();
  const [test, ewt, masc] = await Promise.all(["ewt/test.props", "ewt/dev.props", "masc/dev"].map(readGold));
  printTable(
    [
      "data",
      "F1 given rolesets",
      "verbs",
      "nouns",
      "adjectives",
      "F1 given lemmas",
      "roleset accuracy",
      "calibration error",
      "F1 end to end",
    ],
    [accuracyRow(model, "ewt/test", test), accuracyRow(model, "ewt/dev", ewt), accuracyRow(model, "masc/dev", masc)],
  );
  const dev = [...ewt, ...masc];
  printWork(model, dev);
  const whole = labelAll(model, dev, "lemma");
  const without: Record<string, Partial<Model>> = {
    "kernel SVM": { svm: undefined },
    "sequence reranker": { sequence: undefined },
    "joint reranker": { joint: undefined },
  };
  printTable(
    ["stage", "decisions changed", "F1 gained on both dev sets"],
    Object.entries(without).map(([stage, change]) => {
      const output = labelAll({ ...model, ...change }, dev, "lemma");
      return [stage, changedDecisions(whole, output), describeGain(compare(dev, whole, output))];
    }),
  );
}
