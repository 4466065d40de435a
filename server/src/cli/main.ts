#!/usr/bin/env node
// The `rolecall` command: loads only the command that is asked for, and turns failures into exit codes.
import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { InputError } from "../treebank/problem";
import { errorCode, fileError } from "../workspace/errors";
import { EXIT, printMessage } from "./output";

const COMMANDS = ["label", "lint", "score", "train", "convert", "search", "diff", "report", "serve"];

function commandsFor([first]: readonly string[]): readonly string[] {
  if (first === "--version" || first === "-V") return [];
  return COMMANDS.includes(first) ? [first] : COMMANDS;
}

async function run(args: readonly string[]): Promise<void> {
  const program = new Command("rolecall")
    .description("Semantic roles for Penn Treebank and PropBank files.")
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError("(add --help for the usage)")
    .exitOverride();
  for (const name of commandsFor(args)) {
    const command: { register(program: Command): void } = await import(`./commands/${name}.ts`);
    command.register(program);
  }
  await program.parseAsync(args, { from: "user" });
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.fine : EXIT.usage;
  if (!(error instanceof InputError)) throw error;
  printMessage(`rolecall: ${error.message}`);
  return EXIT.badInput;
}

// A reader that has seen enough, as `head` has, is no failure.
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE") process.exitCode = exitCodeOf(fileError(error, "write", "the output"));
  process.exit();
});
process.stderr.on("error", () => {});

run(process.argv.slice(2)).catch((error: unknown) => {
  process.exitCode = exitCodeOf(error);
});
