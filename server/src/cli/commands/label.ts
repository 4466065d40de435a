// `rolecall label`: finds the predicates of trees and labels their arguments.
import { type Command, Option } from "commander";
import type { LabelOptions } from "../label/plan";
import { encodingOption, forceOption, framesOption, modelOption, positiveInteger } from "../options";

export function register(program: Command): void {
  program
    .command("label")
    .description("label trees with semantic roles")
    .argument("<trees...>", "tree files or folders; - is standard input")
    .option("--targets <file>", "label only the predicates that this .props or .prop file names")
    .addOption(
      new Option("--to <format>", "the output's format (default: text on a terminal, otherwise props)").choices([
        "props",
        "prop",
        "conll",
        "jsonl",
        "text",
      ]),
    )
    .option("-o, --output <path>", "write to this file or, for several tree files, into this folder")
    .addOption(modelOption())
    .option("--jobs <count>", "how many threads label", positiveInteger, 1)
    .addOption(framesOption())
    .addOption(encodingOption())
    .addOption(forceOption())
    .action(async (paths: string[], options: LabelOptions, command: Command) => {
      await (await import("../label/run")).label(paths, options, command);
    });
}
