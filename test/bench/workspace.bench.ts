// A workspace the size of OntoNotes over real LSP, and how often the nearest precedent has the gold role.
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { CancellationTokenSource } from "vscode-languageserver";
import { placeRecords } from "../../server/src/propbank/annotation";
import { groupBy } from "../../server/src/propbank/follow/sequence";
import { type CorpusQuery, PrepareSearchRequest, QueueRequest } from "../../server/src/protocol/corpus";
import { nodesOfSpan } from "../../server/src/treebank/tree";
import { readTreebank } from "../../server/src/treebank/treebank";
import { Catalogue } from "../../server/src/workspace/catalogue";
import { readCorpus } from "../../server/src/workspace/corpus";
import { loadModel } from "../../server/src/workspace/model";
import { Precedents } from "../../server/src/workspace/precedents";
import { TestClient } from "../e2e/lsp/client";
import { find } from "../e2e/lsp/corpus-support";
import { dataPath, percentile, printTable } from "./support";

/** ROLECALL_BENCH_FILES sets another number, for a quick look. */
const FILES = Number(process.env.ROLECALL_BENCH_FILES ?? 10_000);
const WORDS_PER_FILE = 300;
const FILES_PER_FOLDER = 100;
const SAMPLES = 10;
/** Nobody writes a pattern sooner. */
const WRITING_MS = 1_000;
const PATTERN: CorpusQuery = { kind: "pattern", pattern: "@PP %role(ARG2) < IN" };

/** The sentences of masc/train, each with its pointer lines less their path and tree number. */
function mascSentences(): { text: string; words: number; lines: string[] }[] {
  const names = readdirSync(dataPath("masc/train")).filter((name) => name.endsWith(".mrg"));
  return names.flatMap((name) => {
    const [trees, pointers] = [name, name.replace(/mrg$/, "prop")].map((own) =>
      readFileSync(dataPath("masc/train", own), "utf8"),
    );
    const byTree = groupBy(placeRecords("prop", pointers), ({ tree }) => tree);
    return readTreebank(trees).trees.map(({ tree }, number) => ({
      text: `${tree.text.trim()}\n`,
      words: tree.words.length,
      lines: (byTree.get(number) ?? []).map(({ text }) => text.trim().replace(/^\S+\s+\d+/, "")),
    }));
  });
}

function nameOf(file: number): string {
  return `${Math.floor(file / FILES_PER_FOLDER)}/text${file}`;
}

/** Gives the number of words. */
function writeWorkspace(client: TestClient): number {
  const sentences = mascSentences();
  let words = 0;
  for (let file = 0, next = 0; file < FILES; file++) {
    const own: typeof sentences = [];
    do {
      own.push(sentences[next++ % sentences.length]);
      words += own[own.length - 1].words;
    } while (words < (file + 1) * WORDS_PER_FILE);
    const lines = own.flatMap((sentence, tree) => sentence.lines.map((line) => `text${file}.mrg ${tree}${line}\n`));
    client.write(`${nameOf(file)}.mrg`, own.map(({ text }) => text).join(""));
    client.write(`${nameOf(file)}.prop`, lines.join(""));
  }
  return words;
}

async function timed(job: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

/** The CPU time includes whatever the server prepares before the timing starts. */
async function sampled(client: TestClient, job: (sample: number) => Promise<number>): Promise<string> {
  const times: number[] = [];
  const before = usageOf(client).cpu;
  for (let sample = 0; sample < SAMPLES; sample++) times.push(await job(sample));
  const cpu = (1000 * (usageOf(client).cpu - before)) / SAMPLES;
  return `${percentile(times, 0.5).toFixed(0)} ms, at worst ${Math.max(...times).toFixed(0)} ms (CPU ${cpu.toFixed(0)} ms)`;
}

/** The server's peak memory in MB and its CPU time in seconds, which only Linux tells. */
function usageOf({ server }: TestClient): { memory: number; cpu: number } {
  if (process.platform !== "linux") return { memory: Number.NaN, cpu: Number.NaN };
  const [status, stat] = ["status", "stat"].map((name) => readFileSync(`/proc/${server.pid}/${name}`, "utf8"));
  const [user, system] = stat.slice(stat.lastIndexOf(")")).split(" ").slice(12).map(Number);
  return { memory: Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024, cpu: (user + system) / 100 };
}

async function largeWorkspace(client: TestClient): Promise<void> {
  const words = writeWorkspace(client);
  const open = `${nameOf(1)}.mrg`;
  await client.start();
  client.open(open);
  await client.hover(open, "(VB");

  const hitsFor = async (query: CorpusQuery): Promise<void> => {
    const { hits, notice } = await find(client, query);
    if (hits.length === 0) throw new Error(`No hits for ${JSON.stringify(query)}: ${notice}`);
  };
  const whole = async (job: () => Promise<unknown>): Promise<string> => {
    const before = usageOf(client).cpu;
    const time = await timed(job);
    const { memory, cpu } = usageOf(client);
    return `${(time / 1000).toFixed(1)} s (CPU ${(cpu - before).toFixed(1)} s), peak memory so far ${memory.toFixed(0)} MB`;
  };
  const firstHits = async (): Promise<number> => {
    const source = new CancellationTokenSource();
    const start = performance.now();
    let time = Number.POSITIVE_INFINITY;
    const stop = (): void => {
      time = Math.min(time, performance.now() - start);
      source.cancel();
    };
    await find(client, PATTERN, stop, source.token);
    return time;
  };
  const firstHitsAfterWriting = async (): Promise<number> => {
    await client.connection.sendRequest(PrepareSearchRequest, { isWriting: true });
    await setTimeout(WRITING_MS);
    return firstHits();
  };
  const delays: number[] = [];
  const whileMoving = async (job: Promise<unknown>): Promise<void> => {
    const ended = job.then(() => true);
    while (!(await Promise.race([ended, setTimeout(100)])))
      delays.push(await timed(() => client.focus(client.cursor(open, "(VB"))));
  };
  const roleset: CorpusQuery = { kind: "roleset", roleset: "give.01" };
  const pointers = `${nameOf(1)}.prop`;
  const overt = [...(client.text(pointers) ?? "").matchAll(/ \d+:[1-9]-ARG[12]\b/g)].map(
    ([argument]) => ` $0${argument.slice(1)}`,
  );
  const similar = (sample: number): CorpusQuery => ({
    kind: "similar",
    cursor: client.cursor(pointers, overt[sample % overt.length]),
  });
  client.open(pointers);

  printTable(
    [`${FILES} files, ${words} words (masc/train, repeated)`, "time"],
    [
      ["search, first results after the pattern is entered", await sampled(client, firstHitsAfterWriting)],
      ["search, first results with no time to prepare", await sampled(client, firstHits)],
      ["building the index", await whole(() => whileMoving(hitsFor(roleset)))],
      ["a cursor move meanwhile, 95th percentile", `${percentile(delays, 0.95)?.toFixed(1)} ms`],
      ["a roleset's references", await sampled(client, () => timed(() => hitsFor(roleset)))],
      ["building the index of precedents", await whole(() => hitsFor(similar(0)))],
      ["Find Similar Arguments", await sampled(client, (sample) => timed(() => hitsFor(similar(sample))))],
      [
        'starting the work queue of "give"',
        await whole(() => client.connection.sendRequest(QueueRequest, { lemma: "give" })),
      ],
    ],
  );
}

/** An argument that has no words cannot be asked about. One that gets no precedent counts as wrong. */
async function precedentAccuracy(): Promise<void> {
  const catalogue = new Catalogue();
  const precedents = new Precedents((await loadModel()).model);
  await catalogue.update({ folders: [{ path: dataPath("masc/train"), excludes: [] }], editors: [] }, () => {});
  await precedents.update(catalogue, () => {});
  let [right, asked, wordless] = [0, 0, 0];
  for await (const { file, number, tree, propositions } of readCorpus([dataPath("masc/dev")])) {
    for (const { word, args } of propositions) {
      for (const { role, spans } of args) {
        if (spans.length === 0) {
          wordless++;
          continue;
        }
        const [{ id: node }] = nodesOfSpan(tree, spans[0]);
        const [nearest] = precedents.nearest({ file, number, text: tree.text, word, node }, 1);
        asked++;
        if (nearest?.note?.startsWith(`${role} of `)) right++;
      }
    }
  }
  const share = (total: number): (string | number)[] => [total, `${((100 * right) / total).toFixed(1)}%`];
  printTable(
    ["masc/dev, with masc/train as the workspace", "arguments", "nearest precedent has the gold role"],
    [
      ["arguments with words", ...share(asked)],
      ["all, counting those without words as wrong", ...share(asked + wordless)],
    ],
  );
}

export async function run(): Promise<void> {
  const client = new TestClient({});
  try {
    await largeWorkspace(client);
  } finally {
    await client.stop();
  }
  await precedentAccuracy();
}
