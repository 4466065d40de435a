// `rolecall lint`: checks files and folders with their companions.
import { type Command, Option } from "commander";
import { SEVERITIES } from "../../lint/rules";
import type { LintArguments } from "../lint-run";
import { encodingOption, forceOption, framesOption, modelOption } from "../options";

export function register(program: Command): void {
  program
    .command("lint")
    .description("check trees, annotation and frames")
    .argument("<paths...>", "files or folders, whose companions are checked too; - is standard input")
    .addOption(new Option("--format <format>", "how to print").choices(["text", "json", "sarif"]).default("text"))
    .addOption(framesOption())
    .addOption(encodingOption())
    .addOption(modelOption())
    .option("--no-model", "skip the rules that need the model, which take most of the time")
    .addOption(new Option("--severity <level>", "run only the rules of this severity or worse").choices(SEVERITIES))
    .addOption(
      new Option("--fail-on <level>", "exit with 1 on this severity or worse").choices(SEVERITIES).default("error"),
    )
    .option("--fix", "apply the fixes that are certain, then report what is left")
    .addOption(
      new Option("--diff", "show what --fix would change, and change nothing").conflicts([
        "format",
        "baseline",
        "writeBaseline",
      ]),
    )
    .option("--baseline <file>", "leave out the faults that this file lists")
    .addOption(
      new Option("--write-baseline <file>", "list today's faults in this file").conflicts(["baseline", "format"]),
    )
    .addOption(forceOption())
    .action(async (paths: string[], options: LintArguments, command: Command) => {
      if (options.fix && !options.diff && paths.includes("-")) {
        command.error("error: --fix cannot change standard input. Use --diff, or name a file.");
      }
      await (await import("../lint-run")).runLint(paths, options);
    });
}
