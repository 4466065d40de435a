// Streams trees through the labeller and into their outputs, a few at a time and in order.
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { formatOfName } from "../../propbank/records";
import { plural } from "../../propbank/source";
import { InputError } from "../../treebank/problem";
import { type Companion, Companions } from "../../workspace/companions";
import { listFiles } from "../../workspace/files";
import { type PairedText, streamPairs } from "../../workspace/pairs";
import { matchPaths } from "../../workspace/pointer-index";
import { displayName, STANDARD_INPUT } from "../../workspace/read";
import { Schemes } from "../../workspace/scheme";
import { streamTrees } from "../../workspace/segments";
import { EXIT, printMessage, usesColour, writeOutput } from "../output";
import { NO_PROGRESS, startProgress } from "../progress";
import type { Batch, BatchResult, OutputFormat } from "./batch";
import { type LabelOptions, plan, statusOf, type Task } from "./plan";
import { createPool, type Pool } from "./pool";

/** Enough trees to hide the cost of a message between threads, and few enough to share the work evenly. */
const BATCH_SIZE = 32;
const MAX_NOTICES = 5;

/** A file that cannot be read fails alone, whereas a damaged model or a full disk ends the job. */
class UnreadableFile extends InputError {}

/** After a file's batches comes its end, with the error that ended it, if any. */
interface End {
  readonly error: string | undefined;
}

interface Job extends LabelOptions {
  readonly to: OutputFormat;
  readonly finder: Companions;
  readonly onBytes: (count: number) => void;
}

export async function label(paths: readonly string[], options: LabelOptions, command: Command): Promise<void> {
  // Left to itself, V8 lets a busy heap grow to four times what is live before it collects.
  setFlagsFromString("--heap-growing-percent=50");
  const { tasks, to } = await plan(paths, options, command);
  const size = tasks.reduce((sum, { input }) => sum + (statusOf(input)?.size ?? 0), 0);
  const showsResults = tasks[0].output === undefined && process.stdout.isTTY;
  const progress = showsResults ? NO_PROGRESS : await startProgress("Labelling", size);
  const job = { ...options, to, finder: new Companions(options.encoding), onBytes: progress.advance };
  const pool = await createPool(options.jobs);
  const results = inOrder(batchesOf(tasks, job), pool);
  try {
    for (const { input, output } of tasks) {
      await writeOutput(output, outputOf(input, results), { force: options.force }).catch((error: unknown) => {
        if (!(error instanceof UnreadableFile)) throw error;
        reportFault(`rolecall: ${error.message}`);
      });
    }
  } finally {
    progress.stop();
    await pool.close();
    await results.return(undefined);
  }
}

function reportFault(message: string): void {
  printMessage(message);
  process.exitCode = EXIT.badInput;
}

async function* batchesOf(tasks: readonly Task[], job: Job): AsyncGenerator<Batch | End> {
  const { finder, to } = job;
  const schemes = new Schemes(finder);
  for (const { input, output } of tasks) {
    const project = await finder.projects.of(input);
    try {
      const targets = job.targets === undefined ? undefined : await targetsFile(job.targets, input, finder);
      const setup = {
        to,
        coloured: output === undefined && usesColour(),
        file: input === STANDARD_INPUT ? "stdin" : input.replaceAll(path.sep, "/"),
        targets: targets?.format,
        // A pipe can be read only once.
        scheme: await schemes.of(statusOf(input)?.isFile() ? input : STANDARD_INPUT),
        model: job.model ?? project.model,
        frames: job.frames ?? project.frames,
        encoding: await finder.encodingOf(input),
      };
      for await (const trees of treesOf(input, targets, job)) {
        for (let at = 0; at < trees.length; at += BATCH_SIZE) yield { setup, trees: trees.slice(at, at + BATCH_SIZE) };
      }
      yield { error: undefined };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      yield { error: error.message };
    }
  }
}

async function* treesOf(input: string, targets: Companion | undefined, job: Job): AsyncGenerator<PairedText[]> {
  const { finder, onBytes } = job;
  if (targets) return yield* streamPairs(input, targets, { finder, onBytes, onProblem: reportFault });
  for await (const trees of streamTrees(input, { encoding: await finder.encodingOf(input), onBytes })) {
    yield trees.map((tree) => ({ ...tree, records: [] }));
  }
}

async function targetsFile(file: string, input: string, finder: Companions): Promise<Companion> {
  const format = (await listFiles([file]))[0]?.kind ?? formatOfName(file) ?? "props";
  if (format !== "props" && format !== "prop" && format !== "conll") {
    throw new InputError(`--targets takes a .props, .prop or CoNLL file, but ${file} holds ${format}.`);
  }
  if (format !== "prop") return { file, format };
  const fields = [...(await finder.index(file)).lines.keys()];
  const named = fields.filter((field) => field !== "");
  // A path field is often out of date, so it decides only where the lines are about several files.
  if (named.length <= 1) return { file, format, paths: fields };
  const paths = [...matchPaths(named, [input]).keys()];
  if (paths.length > 0) return { file, format, paths };
  throw new InputError(`${file} is about ${named.length} tree files, and ${displayName(input)} is none of them.`);
}

/** Keeps the pool busy across the ends of files. */
async function* inOrder(batches: AsyncIterable<Batch | End>, pool: Pool): AsyncGenerator<BatchResult | End> {
  const underWay: Promise<BatchResult | End>[] = [];
  for await (const batch of batches) {
    const result = "setup" in batch ? pool.label(batch) : Promise.resolve(batch);
    // A failure is thrown when its turn comes.
    result.catch(() => {});
    if (underWay.push(result) >= pool.depth) yield* underWay.splice(0, 1);
  }
  yield* underWay;
}

async function* outputOf(
  input: string,
  results: AsyncIterator<BatchResult | End, BatchResult | End>,
): AsyncGenerator<string> {
  let notices = 0;
  let { value: result } = await results.next();
  for (; "output" in result; { value: result } = await results.next()) {
    for (const fault of result.faults) reportFault(fault);
    // A treebank in another language would get one for every tree.
    for (const notice of result.notices) if (++notices <= MAX_NOTICES) printMessage(notice);
    yield result.output;
  }
  if (notices > MAX_NOTICES)
    printMessage(`${displayName(input)}: ${plural(notices - MAX_NOTICES, "more tree")} not labelled.`);
  if (result.error !== undefined) throw new UnreadableFile(result.error);
}
