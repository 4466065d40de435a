// rolecall train: trains a model, or adapts one.
import { type Command, InvalidArgumentError, Option } from "commander";
import { type Choices, KERNELS, METHODS, settingsOf } from "../../srl/methods";
import { JOINT_TEMPLATES, type JointTemplate, PRUNINGS, STRUCTURES } from "../../srl/settings";
import type { TrainingJob } from "../../workspace/training";
import { encodingOption, forceOption, framesOption, positiveInteger } from "../options";
import { printMessage } from "../output";
import { TaskDisplay } from "../tasks";

type TrainOptions = Choices & Omit<TrainingJob, "corpora" | "settings">;

function numberIn(least: number, most: number, whole = false): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= least && value <= most && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`It must be a ${whole ? "whole " : ""}number from ${least} to ${most}.`);
  };
}

function templateList(text: string): JointTemplate[] {
  return text.split(",").map((name) => {
    const template = JOINT_TEMPLATES.find((known) => known === name.trim().toUpperCase());
    if (!template) throw new InvalidArgumentError(`The templates are ${JOINT_TEMPLATES.join(", ")}.`);
    return template;
  });
}

/** The options that shape a new model, which an adapted one cannot change. */
function stageOptions(): Option[] {
  return [
    new Option("--method <name>", "the system to start from (default: rolecall)").choices(Object.keys(METHODS)),
    new Option("--pruning <rule>", "how candidates are chosen").choices(PRUNINGS),
    new Option("--no-neighbour-features", "without Yang and Zong's predicate-related features"),
    new Option("--no-svm", "without the kernel SVM"),
    new Option("--structure <kind>", "the PAF that the kernel compares").choices(STRUCTURES),
    new Option("--subcat", "with the subcategorisation portion"),
    new Option("--no-subcat", "without it"),
    new Option("--kernel <variant>", "the tree kernel").choices(Object.keys(KERNELS)),
    new Option("--gamma <share>", "the features' share of the kernel: 0 is trees alone").argParser(numberIn(0, 1)),
    new Option("--cost <c>", "the SVM's C").argParser(numberIn(0.001, 1000)),
    new Option("--no-sequence", "without reranking each predicate's whole labelling"),
    new Option("--joint <templates>", `the joint reranker's templates, of ${JOINT_TEMPLATES}`).argParser(templateList),
    new Option("--no-joint", "without the joint reranker"),
    new Option("--folds <n>", "the folds that the SVM and the rerankers learn from").argParser(numberIn(2, 100, true)),
    new Option("--wordnet <dir>", "WordNet's database, for word classes (default: the bundled model's classes)"),
  ];
}

export function register(program: Command): void {
  const command = program
    .command("train")
    .description("train a model on annotated corpora")
    .argument("<corpus...>", "files or folders, in any format")
    .requiredOption("-o, --output <dir>", "the model's folder")
    .option("--dev <corpus>", "a corpus to report F1 on; may be repeated", (corpus, all: string[] = []) => [
      ...all,
      corpus,
    ])
    .option("--from <model>", 'adapt this model instead of starting afresh; "bundled" names the English one')
    .option("--epochs <n>", "passes over the sentences with words", positiveInteger)
    .option("--masked-epochs <n>", "passes over the sentences whose words are masked", numberIn(0, 100, true))
    .option("--seed <n>", "the seed of all shuffling", positiveInteger)
    .option("--licence <name>", "the model's licence, for its meta.json")
    .addOption(framesOption())
    .addOption(encodingOption())
    .addOption(forceOption());
  for (const option of stageOptions()) command.addOption(option.helpGroup("Stages:").conflicts("from"));
  command.action(async (corpora: string[], options: TrainOptions) => {
    const { trainInThread } = await import("../../workspace/training-thread");
    const from = options.from === "bundled" ? (await import("../../workspace/model")).BUNDLED_MODEL : options.from;
    const display = new TaskDisplay();
    const listener = { onProgress: display.report.bind(display), onProblem: printMessage };
    const job = { ...options, corpora, from, settings: settingsOf(options) };
    const meta = await trainInThread(job, listener).finally(() => display.stop());
    for (const [corpus, f1] of Object.entries(meta?.scores ?? {}))
      printMessage(`F1 on ${corpus}, given bare lemmas: ${f1.toFixed(2)}`);
    printMessage(`The model is in ${options.output}.`);
  });
}
