// `rolecall report`: a page of charts about a corpus.
import path from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { encodingOption, forceOption } from "../options";
import { EXIT, printMessage, writeOutput } from "../output";
import { NO_PROGRESS, type Progress, startProgress } from "../progress";

interface Options {
  readonly output?: string;
  readonly examples: number;
  readonly title?: string;
  readonly encoding?: string;
  readonly force?: boolean;
}

function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(value);
}

export function register(program: Command): void {
  program
    .command("report")
    .description("a page of charts: annotation progress, roles, rolesets and role transitions")
    .argument("<paths...>", "tree files, annotation files or folders")
    .option("-o, --output <file>", "the HTML file to write (default: standard output)")
    .option("--examples <n>", "sentences quoted for each role transition; 0 quotes none", wholeNumber, 20)
    .option("--title <text>", "the page's heading (default: the names of the paths)")
    .addOption(encodingOption())
    .addOption(forceOption())
    .action(run);
}

async function run(paths: readonly string[], { output, force, ...options }: Options, command: Command): Promise<void> {
  if (output !== undefined && output !== "-") {
    // Also keeps --force from putting the page in the place of a corpus file.
    if (!/\.html?$/i.test(output)) command.error("error: the name after -o must end in .html");
    await (await import("../../workspace/write")).checkWritable(output, force);
  }
  const { reportOn } = await import("../../workspace/report");
  const title = options.title ?? paths.map((given) => path.basename(path.resolve(given))).join(", ");
  let progress: Promise<Progress> | undefined;
  const onProgress = (_task: string, _done: number, total: number): void => {
    progress ??= startProgress("Counting", total);
    void progress.then((bar) => bar.advance());
  };
  const { page, problems, notices } = await reportOn(paths, { ...options, title, onProgress }).finally(async () =>
    ((await progress) ?? NO_PROGRESS).stop(),
  );
  await writeOutput(output, page, { force });
  for (const message of [...problems, ...notices]) printMessage(message);
  if (problems.length > 0) process.exitCode = EXIT.badInput;
}
