// The editor's latencies over real LSP, from the request's sending to its answer's arrival, at three sizes of file.
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import type { Position } from "vscode-languageserver";
import { records } from "../../server/src/propbank/records";
import { parseTree } from "../../server/src/treebank/parse";
import { segments } from "../../server/src/treebank/segment";
import { TestClient } from "../e2e/lsp/client";
import { dataPath, percentile, printTable } from "./support";

const SIZES = { "10 KB": 10_000, "1 MB": 1_000_000, "20 MB": 20_000_000 };
const SAMPLES = 200;
/** A held key repeats about this often. */
const PAUSE_MS = 30;

interface Corpus {
  readonly trees: string;
  readonly props: string;
  /** The first verb of each sentence that has one. */
  readonly verbs: readonly Position[];
}

/** Every other sentence has saved roles, so that half of the answers need the model. */
function corpusOf(size: number): Corpus {
  const [mrg, columns] = ["dev.mrg", "dev.props"].map((name) => readFileSync(dataPath("ewt", name), "utf8"));
  const blocks = [...records("props", columns)].map(({ start, end }) => columns.slice(start, end));
  const sentences = [...segments(mrg)].map(({ start, end }, at) => {
    const { text, words } = parseTree(mrg.slice(start, end));
    const before = text.slice(0, words.find(({ label }) => label.text.startsWith("VB"))?.wordStart ?? 0).split("\n");
    const block = at % 2 === 0 ? blocks[at] : `${"-\n".repeat(words.length)}\n`;
    return { text, block, line: before.length - 1, character: before.at(-1)?.length ?? 0 };
  });
  const corpus = { trees: "", props: "", verbs: [] as Position[] };
  for (let at = 0, lines = 0; corpus.trees.length < size; at++) {
    const { text, block, line, character } = sentences[at % sentences.length];
    if (character > 0) corpus.verbs.push({ line: lines + line, character });
    corpus.trees += text;
    corpus.props += block;
    lines += text.split("\n").length - 1;
  }
  return corpus;
}

async function timed(job: () => Promise<unknown>): Promise<number> {
  await setTimeout(PAUSE_MS);
  const start = performance.now();
  await job();
  return performance.now() - start;
}

async function measure({ trees, props, verbs }: Corpus): Promise<string[]> {
  const client = new TestClient({ "a.mrg": trees, "a.props": props });
  const uri = client.uri("a.mrg");
  const started = performance.now();
  await client.start();
  client.open("a.mrg");
  // A hover waits for the model, so these are the first roles whether saved or suggested.
  await client.at("textDocument/hover", { uri, position: verbs[0] });
  const [first] = await client.focus({ uri, position: verbs[0] });
  const firstRoles = performance.now() - started;
  if (!first?.marks.length) throw new Error("The first verb has no roles.");
  const times: number[][] = [[], [], [], []];
  let version = 1;
  const type = (position: Position): void => {
    const contentChanges = [{ range: { start: position, end: position }, text: " " }];
    const textDocument = { uri, version: ++version };
    void client.connection.sendNotification("textDocument/didChange", { textDocument, contentChanges });
  };
  const published = (): Promise<void> =>
    new Promise((resolve) => {
      client.onDiagnostics = (own, at) => own === uri && at === version && resolve();
    });
  for (let sample = 0; sample < SAMPLES; sample++) {
    const position = verbs[Math.floor((sample * verbs.length) / SAMPLES)];
    const cursor = { uri, position };
    const lineEnd = { line: position.line, character: 1_000_000 };
    times[0].push(await timed(() => client.focus(cursor)));
    const marks = (await client.focus(cursor))[0]?.marks;
    times[1].push(
      await timed(() => client.at("textDocument/hover", { uri, position: marks?.at(-1)?.chip ?? position })),
    );
    times[2].push(await timed(() => Promise.all([type(lineEnd), client.focus(cursor)])));
    times[3].push(await timed(() => Promise.all([type(lineEnd), published()])));
  }
  await client.stop();
  const cell = (own: number[]): string => [0.5, 0.95].map((share) => percentile(own, share).toFixed(1)).join(" / ");
  return [firstRoles.toFixed(0), ...times.map(cell)];
}

export async function run(): Promise<void> {
  const rows: string[][] = [];
  for (const [name, size] of Object.entries(SIZES)) rows.push([name, ...(await measure(corpusOf(size)))]);
  console.log("Milliseconds: from the server's start, then the median / 95th percentile.\n");
  printTable(["trees", "first roles", "cursor move", "hover", "keystroke to roles", "keystroke to problems"], rows);
}
