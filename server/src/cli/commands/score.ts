// `rolecall score`: precision, recall and F1 of predicted annotation against gold annotation.
import { type Command, Option } from "commander";
import { shortRole } from "../../propbank/roles";
import { NO_ARGUMENT, type Score, Scorer } from "../../propbank/score";
import { PairedTest, type Significance } from "../../propbank/significance";
import { plural } from "../../propbank/source";
import { readAligned } from "../../workspace/aligned";
import { findTrees, openAnnotations } from "../../workspace/annotation-input";
import { Companions } from "../../workspace/companions";
import { figureCells, table, twoDecimals } from "../figures";
import { encodingOption } from "../options";
import { print, printable, printMessage } from "../output";

interface Options {
  readonly format: "text" | "json";
  readonly confusion?: boolean;
  readonly against?: string;
  readonly trees?: string;
  readonly encoding?: string;
}

export function register(program: Command): void {
  program
    .command("score")
    .description("precision, recall and F1 per role, as CoNLL-2005's srl-eval.pl counts them")
    .argument("<gold>", "the right annotation, in any format")
    .argument("<predicted>", "a system's annotation of the same sentences, in any format, or - for standard input")
    .addOption(new Option("--format <format>", "the form of the report").choices(["text", "json"]).default("text"))
    .option("--confusion", "print the confusion matrix too (json always has it)")
    .option("--against <file>", "a second system's annotation: test whether the two differ by more than chance")
    .option("--trees <file>", "the trees, which a .prop file needs (default: its tree file)")
    .addOption(encodingOption())
    .action(run);
}

async function run(gold: string, predicted: string, options: Options): Promise<void> {
  const { against, trees } = options;
  const finder = new Companions(options.encoding);
  const inputs = await openAnnotations([gold, predicted, ...(against === undefined ? [] : [against])], finder);
  const hasPointers = inputs.some(({ format }) => format === "prop");
  const treeFiles = trees !== undefined ? [trees] : hasPointers ? await findTrees(inputs, finder) : [];
  const [first, second, test] = [new Scorer(), new Scorer(), new PairedTest()];
  for await (const batch of readAligned(inputs, { finder, treeFiles, onNotice: printMessage })) {
    for (const { annotations } of batch) {
      const counts = first.add(annotations[0].propositions, annotations[1].propositions);
      if (annotations[2]) test.add(counts, second.add(annotations[0].propositions, annotations[2].propositions));
    }
  }
  const score = first.result();
  const comparison =
    against === undefined ? undefined : { file: against, overall: second.result().overall, ...test.result() };
  if (options.format === "json") return print(`${JSON.stringify({ ...score, against: comparison }, undefined, 2)}\n`);
  const parts = [report(score)];
  if (options.confusion) parts.push(confusionMatrix(score));
  if (comparison) parts.push(verdict(comparison.file, comparison.overall.f1, comparison));
  await print(printable(parts.join("\n")));
}

function report(score: Score): string {
  const { sentences, propositions, perfect, rolesets } = score;
  const share = twoDecimals(propositions > 0 ? (100 * perfect) / propositions : 0);
  const figures = table([
    ["", "correct", "excess", "missed", "precision", "recall", "F1"],
    ["Overall", ...figureCells(score.overall)],
    [],
    ...Object.entries(score.roles).map(([role, own]) => [shortRole(role), ...figureCells(own)]),
    [],
    ["Unlabelled", ...figureCells(score.unlabelled)],
    ["Predicates", ...figureCells(score.predicates)],
    ["End to end", ...figureCells(score.endToEnd)],
  ]);
  const accuracy =
    rolesets.total > 0
      ? `${twoDecimals(rolesets.accuracy)} (${rolesets.correct} of ${rolesets.total})`
      : "none, as no predicate has a roleset in both files";
  return `${plural(sentences, "sentence")}, ${plural(propositions, "proposition")}, ${share}% of them perfect\n\n${figures}\nRoleset accuracy: ${accuracy}\n`;
}

const MAX_MATRIX_ROLES = 200;

function confusionMatrix({ roles, confusion }: Score): string {
  const names = [...Object.keys(roles), NO_ARGUMENT];
  if (names.length > MAX_MATRIX_ROLES)
    return `There are over ${MAX_MATRIX_ROLES} roles: use --format json for their confusions.\n`;
  const rows = names.map((gold, at) => [
    `${at + 1} ${shortRole(gold)}`,
    ...names.map((found) => `${confusion[gold]?.[found] ?? "."}`),
  ]);
  return `A row for each gold role, and a column for each predicted one:\n${table([["", ...names.map((_, at) => `${at + 1}`)], ...rows])}`;
}

function verdict(file: string, f1: number, { difference, p, trials }: Significance): string {
  const signed = `${difference < 0 ? "-" : "+"}${twoDecimals(Math.abs(difference))}`;
  return `Against ${file} (F1 ${twoDecimals(f1)}): ${signed}, p = ${p.toFixed(4)} (two-sided, ${trials} random swaps of sentences)\n`;
}
