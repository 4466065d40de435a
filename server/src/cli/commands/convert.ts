// `rolecall convert`: annotation from one format to another.
import { type Command, Option } from "commander";
import type { Format } from "../../propbank/records";
import { FORMATS } from "../../propbank/write";
import { findTrees, openAnnotation } from "../../workspace/annotation-input";
import { Companions } from "../../workspace/companions";
import { convert, copy, isConlluFile, missingTrees, withWords } from "../../workspace/convert";
import { encodingOption, forceOption, framesOption } from "../options";
import { printMessage, writeOutput } from "../output";

interface Options {
  readonly to: Format;
  readonly trees?: string;
  readonly words?: string;
  readonly skipMismatched?: boolean;
  readonly annotator?: string;
  readonly output?: string;
  readonly frames?: string;
  readonly encoding?: string;
  readonly force?: boolean;
}

export function register(program: Command): void {
  program
    .command("convert")
    .description("convert annotation between formats, or fill a skeleton with its words")
    .argument("<file>", "a .props, .prop, .gold_conll, .gold_skel or .jsonl file, or - for standard input")
    .addOption(new Option("--to <format>", "the format to write").choices(FORMATS).makeOptionMandatory())
    .option("--trees <file>", "the trees that it annotates (default: its tree file)")
    .option("--words <file>", "a .conllu or tree file with the words for a skeleton's [WORD]s")
    .option("--skip-mismatched", "leave out a skeleton's sentences that have another number of words")
    .option(
      "--annotator <name>",
      "for propositions that name none (default in .prop: auto for suggestions, else unknown)",
    )
    .option("-o, --output <file>", "write to this file instead of standard output")
    .addOption(framesOption())
    .addOption(encodingOption())
    .addOption(forceOption())
    .action(run);
}

async function run(file: string, options: Options, command: Command): Promise<void> {
  const { to, output, force, annotator, skipMismatched } = options;
  const finder = new Companions(options.encoding);
  const shared = { finder, onNotice: printMessage };
  let input = await openAnnotation(file, finder);
  const treesAreWords =
    options.trees !== undefined && (isConlluFile(options.trees) || (input.format === "conll" && to === "conll"));
  const words = options.words ?? (treesAreWords ? options.trees : undefined);
  const trees = treesAreWords ? undefined : options.trees;
  if (words !== undefined) {
    if (input.format !== "conll")
      command.error(`error: only a CoNLL skeleton takes words, and ${file} is ${input.format}`);
    input = withWords(input, words, { ...shared, skipMismatched });
  }
  if (input.format === to) return writeOutput(output, copy(input), { force, encoding: input.encoding });

  // CoNLL holds a tree and jsonl the words, but only the tree file has the null elements that pointers count.
  const hasEnough = to === "props" && input.format !== "prop";
  const treeFiles =
    trees !== undefined ? [trees] : hasEnough || (words && skipMismatched) ? [] : await findTrees([input], finder);
  if (treeFiles.length === 0 && !hasEnough) {
    if (input.format !== "conll") throw missingTrees(input);
    printMessage(`The pointers count the nodes of ${file}'s own trees. For those of a treebank, name it with --trees.`);
  }
  const source = options.frames ?? (await finder.projects.of(file)).frames;
  const namesFrames = (to === "prop" || to === "conll") && input.format !== "prop";
  const frames = namesFrames
    ? await (await import("../../workspace/frames")).loadFrames(source, options.encoding)
    : undefined;
  await writeOutput(output, convert(input, { ...shared, treeFiles, to, annotator, frames }), { force });
}
