// `rolecall diff`: where two annotations of the same sentences differ, and how well they agree.
import { type Command, Option } from "commander";
import { Agreement, type AgreementFigures, type Disagreement, disagreements, type Side } from "../../propbank/diff";
import { printPointer } from "../../propbank/pointer";
import { targetOf } from "../../propbank/proposition";
import { plural } from "../../propbank/source";
import { type Span, type Tree, textOf } from "../../treebank/tree";
import { type AlignedSentence, readAligned } from "../../workspace/aligned";
import { findTrees, openAnnotations } from "../../workspace/annotation-input";
import { Companions } from "../../workspace/companions";
import { displayName } from "../../workspace/read";
import { table, twoDecimals } from "../figures";
import { encodingOption } from "../options";
import { print, printable, printMessage } from "../output";

interface Options {
  readonly format: "text" | "json";
  readonly summary?: boolean;
  readonly trees?: string;
  readonly encoding?: string;
}

export function register(program: Command): void {
  program
    .command("diff")
    .description("where two annotators differ, and their agreement as F1 and Cohen's kappa")
    .argument("<a>", "annotation in any format")
    .argument("<b>", "other annotation of the same sentences, in any format, or - for standard input")
    .addOption(new Option("--format <format>", "the form of the report").choices(["text", "json"]).default("text"))
    .option("--summary", "print only the agreement")
    .option("--trees <file>", "the trees that both annotate (default: the tree file of either)")
    .addOption(encodingOption())
    .action(run);
}

async function run(a: string, b: string, options: Options): Promise<void> {
  const finder = new Companions(options.encoding);
  const inputs = await openAnnotations([a, b], finder);
  const treeFiles = options.trees === undefined ? await findTrees(inputs, finder) : [options.trees];
  const isJson = options.format === "json";
  const agreement = new Agreement();
  let count = 0;
  let opening = isJson ? '{"disagreements":[' : "";
  for await (const batch of readAligned(inputs, { finder, treeFiles, onNotice: printMessage })) {
    let text = opening;
    opening = "";
    for (const sentence of batch) {
      const [first, second] = sentence.annotations.map(({ propositions }) => propositions);
      agreement.add(first, second);
      const found = disagreements(first, second);
      if (found.length > 0 && !options.summary) {
        const tree = sentence.tree ?? sentence.annotations.find(({ ownTree }) => ownTree)?.ownTree?.();
        text += isJson
          ? (count > 0 ? "," : "") + asJson(sentence, tree, found)
          : printable(asText(sentence, tree, found));
      }
      count += found.length;
    }
    await print(text);
  }
  const figures = agreement.result();
  if (!isJson)
    return print(
      printable(`A: ${displayName(a)}\nB: ${displayName(b)}\n${plural(count, "disagreement")}\n\n${summary(figures)}`),
    );
  const json = { ...figures, kappa: figures.kappa ?? null, roleKappa: figures.roleKappa ?? null };
  await print(`\n],"count":${count},"agreement":${JSON.stringify(json)}}\n`);
}

function wordsOf(tree: Tree | undefined, spans: readonly Span[]): string {
  if (tree) return spans.length === 0 ? "(a null element)" : `"${spans.map((span) => textOf(tree, span)).join(" … ")}"`;
  return `rows ${spans.map(({ start, end }) => (end - start > 1 ? `${start + 1}-${end}` : `${end}`)).join(", ")}`;
}

function sideText(kind: Disagreement["kind"], { proposition, argument }: Side, tree: Tree | undefined): string {
  if (proposition && (kind === "predicate" || kind === "roleset")) return targetOf(proposition);
  if (proposition && kind === "rel") return wordsOf(tree, proposition.rel);
  if (!argument) return "nothing";
  const showsPointer = argument.pointer && (kind === "nodes" || argument.spans.length === 0);
  return `${argument.role} ${wordsOf(tree, argument.spans)}${showsPointer ? ` ${printPointer(argument.pointer)}` : ""}`;
}

function asText({ file, number }: AlignedSentence, tree: Tree | undefined, found: readonly Disagreement[]): string {
  const words = tree ? `: ${textOf(tree, { start: 0, end: tree.words.length })}` : "";
  const lines = found.map(({ kind, word, a, b }) => {
    const proposition = a.proposition ?? b.proposition;
    const heading = `  ${proposition ? targetOf(proposition) : ""} (word ${word}): ${kind}`;
    return `${heading}\n    A  ${sideText(kind, a, tree)}\n    B  ${sideText(kind, b, tree)}\n`;
  });
  return `${file === undefined ? "Sentence" : `${file}, tree`} ${number}${words}\n${lines.join("")}\n`;
}

function asJson({ file, number }: AlignedSentence, tree: Tree | undefined, found: readonly Disagreement[]): string {
  const sideOf = (kind: Disagreement["kind"], { proposition, argument }: Side): object | null => {
    const isWhole = kind === "predicate" || kind === "roleset" || kind === "rel";
    const spans = isWhole ? proposition?.rel : argument?.spans;
    if (!proposition || !spans) return null;
    return {
      roleset: targetOf(proposition),
      role: argument?.role,
      spans: spans.map(({ start, end }) => [start, end]),
      text: tree && spans.map((span) => textOf(tree, span)).join(" "),
      pointer: argument?.pointer && printPointer(argument.pointer),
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
