// `rolecall diff`: where two annotations of the same sentences differ, and how well they agree.
import { type Command, Option } from "commander";
import {
  Agreement,
  type AgreementFigures,
  type Disagreement,
  describeSide,
  disagreements,
  type Side,
} from "../../propbank/diff";
import { printPointer } from "../../propbank/pointer";
import { targetOf } from "../../propbank/proposition";
import { plural } from "../../propbank/source";
import { type Tree, textOf } from "../../treebank/tree";
import { Companions } from "../../workspace/companions";
import { type ComparedSentence, compare, openComparison, treeOfSentence } from "../../workspace/compare";
import { displayName } from "../../workspace/read";
import { table, twoDecimals } from "../figures";
import { encodingOption, modelOption } from "../options";
import { print, printable, printMessage } from "../output";

interface Options {
  readonly format: "text" | "json";
  readonly summary?: boolean;
  readonly trees?: string;
  readonly model?: string;
  readonly encoding?: string;
}

export function register(program: Command): void {
  program
    .command("diff")
    .description("where two annotators, or one and the model, differ, and their agreement as F1 and Cohen's kappa")
    .argument("<a>", "annotation in any format")
    .argument("[b]", "other annotation of the same sentences, or - for standard input (default: the model's)")
    .addOption(new Option("--format <format>", "the form of the report").choices(["text", "json"]).default("text"))
    .option("--summary", "print only the agreement")
    .option("--trees <file>", "the trees that both annotate (default: the tree file of either)")
    .addOption(modelOption())
    .addOption(encodingOption())
    .action(run);
}

async function run(a: string, b: string | undefined, options: Options, command: Command): Promise<void> {
  if (b !== undefined && options.model !== undefined)
    command.error("error: --model takes the place of the second file");
  const finder = new Companions(options.encoding);
  const comparison = await openComparison({ a, b, trees: options.trees }, finder);
  const sentences = compare(comparison, {
    onNotice: printMessage,
    sourceOf: (project, name) => (name === "model" && options.model) || project[name],
  });
  const isJson = options.format === "json";
  const agreement = new Agreement();
  let count = 0;
  let opening = isJson ? '{"disagreements":[' : "";
  for await (const batch of sentences) {
    let text = opening;
    opening = "";
    for (const sentence of batch) {
      if (!sentence.b) continue;
      agreement.add(sentence.a, sentence.b);
      const found = disagreements(sentence.a, sentence.b);
      if (found.length > 0 && !options.summary) {
        const tree = treeOfSentence(sentence);
        text += isJson
          ? (count > 0 ? "," : "") + asJson(sentence, tree, found)
          : printable(asText(sentence, tree, found));
      }
      count += found.length;
    }
    await print(text);
  }
  const figures = agreement.result();
  const names = `A: ${displayName(a)}\nB: ${b === undefined ? "the model, on A's predicates" : displayName(b)}`;
  if (!isJson) return print(printable(`${names}\n${plural(count, "disagreement")}\n\n${summary(figures)}`));
  const json = { ...figures, kappa: figures.kappa ?? null, roleKappa: figures.roleKappa ?? null };
  await print(`\n],"count":${count},"agreement":${JSON.stringify(json)}}\n`);
}

function asText({ file, number }: ComparedSentence, tree: Tree | undefined, found: readonly Disagreement[]): string {
  const words = tree ? `: ${textOf(tree, { start: 0, end: tree.words.length })}` : "";
  const lines = found.map(({ kind, word, a, b }) => {
    const proposition = a.proposition ?? b.proposition;
    const heading = `  ${proposition ? targetOf(proposition) : ""} (word ${word}): ${kind}`;
    return `${heading}\n    A  ${describeSide(kind, a, tree)}\n    B  ${describeSide(kind, b, tree)}\n`;
  });
  return `${file === undefined ? "Sentence" : `${file}, tree`} ${number}${words}\n${lines.join("")}\n`;
}

function asJson({ file, number }: ComparedSentence, tree: Tree | undefined, found: readonly Disagreement[]): string {
  const sideOf = (kind: Disagreement["kind"], { proposition, argument, links }: Side): object | null => {
    const isWhole = kind === "predicate" || kind === "roleset" || kind === "rel" || kind === "links";
    const spans = isWhole ? proposition?.rel : argument?.spans;
    if (!proposition || !spans) return null;
    return {
      roleset: targetOf(proposition),
      role: argument?.role,
      spans: spans.map(({ start, end }) => [start, end]),
      text: tree && spans.map((span) => textOf(tree, span)).join(" "),
      pointer: argument?.pointer && printPointer(argument.pointer),
      links:
        kind === "links" ? links?.map(({ label, pointer }) => ({ label, pointer: printPointer(pointer) })) : undefined,
    };
  };
  return found
    .map(
      ({ kind, word, a, b }) =>
        `\n${JSON.stringify({ file, sentence: number, word, kind, a: sideOf(kind, a), b: sideOf(kind, b) })}`,
    )
    .join();
}

function summary({ arguments: args, predicates, rolesets, kappa, roleKappa }: AgreementFigures): string {
  const rows = Object.entries({ Predicates: predicates, Arguments: args }).map(
    ([name, { correct, missed, excess, f1 }]) => [
      name,
      ...[correct, missed, excess].map(String),
      correct + missed + excess > 0 ? twoDecimals(f1) : "-",
    ],
  );
  const show = (value: number | undefined): string => value?.toFixed(3) ?? "undefined";
  return (
    `${table([["", "both", "only A", "only B", "F1"], ...rows])}\n` +
    `Same roleset: ${rolesets.same} of ${rolesets.total}\n` +
    `Cohen's kappa: ${show(kappa)} on the spans that either marked, ${show(roleKappa)} on those that both did\n`
  );
}
