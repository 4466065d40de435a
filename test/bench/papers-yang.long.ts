// Yang and Zong 2014, Tables 3 to 7.
import { sameSpans } from "../../server/src/propbank/spans";
import type { GoldSentence } from "../../server/src/srl/evaluate";
import { METHODS, settingsOf } from "../../server/src/srl/methods";
import type { JointTemplate } from "../../server/src/srl/settings";
import { Course } from "../../server/src/srl/train/course";
import { crossValidate, earlyStages, pretrain, withLaterStages } from "../../server/src/srl/train/trainer";
import { compare, describeGain, labelAll, type Output, percent, scoreOf } from "./gold";
import { experiment } from "./papers";
import { printTable } from "./support";

/** Over the gold arguments that were found: how many there are, and how many have the right role. */
function classification(gold: readonly GoldSentence[], output: Output, sharedOnly: boolean): [number, string] {
  const verdicts = gold.flatMap(({ propositions }, at) =>
    propositions.flatMap(({ args }, index) =>
      args.flatMap(({ role, spans }) => {
        const sharers = propositions.filter((other) => other.args.some((arg) => sameSpans(arg.spans, spans)));
        const found = output[at][index].args.find((arg) => sameSpans(arg.spans, spans));
        return found && (!sharedOnly || sharers.length > 1) ? [found.role === role] : [];
      }),
    ),
  );
  return [verdicts.length, percent(verdicts.filter(Boolean).length, verdicts.length)];
}

export async function run(): Promise<void> {
  const { dev, inputFor } = await experiment(1);
  const plainCourse = new Course(inputFor(settingsOf({ method: "yang2014", neighbourFeatures: false, joint: false })));
  const plain = labelAll(earlyStages(plainCourse, pretrain(plainCourse)), dev, "roleset");
  const course = new Course(inputFor(METHODS.yang2014));
  const pretrained = pretrain(course);
  const model = earlyStages(course, pretrained);
  const base = labelAll(model, dev, "roleset");
  const heldOut = crossValidate(course, model, pretrained);
  const jointWith = (jointTemplates: readonly JointTemplate[]): Output =>
    labelAll(
      withLaterStages(course, { ...model, settings: { ...model.settings, jointTemplates } }, heldOut),
      dev,
      "roleset",
    );
  const all = METHODS.yang2014.jointTemplates;
  const joint = jointWith(all);

  printTable(
    ["Table 3: identification", "precision", "recall", "F1"],
    Object.entries({ base: plain, "with predicate-related features": base }).map(([name, output]) => {
      const { precision, recall, f1 } = scoreOf(dev, output).unlabelled;
      return [name, ...[precision, recall, f1].map((figure) => figure.toFixed(2))];
    }),
  );
  printTable(
    ["Table 4: base model", "arguments", "accuracy"],
    [
      ["shared", ...classification(dev, base, true)],
      ["all", ...classification(dev, base, false)],
    ],
  );
  const systems: [string, Output][] = [
    ["base", base],
    ...all.map((template): [string, Output] => [template, jointWith([template])]),
    ["all seven", joint],
  ];
  printTable(
    ["Tables 5 and 6: templates", "accuracy on shared arguments"],
    systems.map(([name, output]) => [name, classification(dev, output, true)[1]]),
  );
  const steps = Object.entries({ base: plain, "+ predicate-related features": base, "+ joint reranker": joint });
  printTable(
    ["Table 7: whole task", "F1", "against the row above"],
    steps.map(([name, output], at) => [
      name,
      scoreOf(dev, output).overall.f1.toFixed(2),
      at === 0 ? "" : describeGain(compare(dev, output, steps[at - 1][1])),
    ]),
  );
}
