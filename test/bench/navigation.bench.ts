// The latencies of navigation, completion and word hints over real LSP, at two sizes of file and in both formats.
import { setTimeout } from "node:timers/promises";
import type { Position } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { printAnnotation } from "../../server/src/propbank/write";
import { type CorpusSentence, readCorpus } from "../../server/src/workspace/corpus";
import { TestClient } from "../e2e/lsp/client";
import { dataPath, percentile, printTable } from "./support";

const SIZES = { "10 KB": 10_000, "20 MB": 20_000_000 };
const SAMPLES = 60;
const PAUSE_MS = 20;
/** VS Code asks for the hints of the lines in view and of 30 on either side. */
const HINTED_LINES = 120;

type Format = "prop" | "props";

function filesOf(sentences: readonly CorpusSentence[], format: Format, size: number): [string, string] {
  let [trees, annotation] = ["", ""];
  for (let number = 0; trees.length < size; number++) {
    const sentence = sentences[number % sentences.length];
    trees += `${sentence.tree.text.trim()}\n`;
    annotation += printAnnotation(format, { ...sentence, file: "a.mrg", number });
  }
  return [trees, annotation];
}

/** The ends of matches that are spread evenly over the text. */
function placesOf(text: string, pattern: RegExp): Position[] {
  const document = TextDocument.create("", "", 0, text);
  const ends = Array.from(text.matchAll(pattern), (match) => match.index + match[0].length);
  return Array.from({ length: SAMPLES }, (_, at) =>
    document.positionAt(ends[Math.floor((at * ends.length) / SAMPLES)]),
  );
}

async function measure([trees, annotation]: [string, string], format: Format): Promise<Record<string, string>> {
  const client = await new TestClient({ "a.mrg": trees, [`a.${format}`]: annotation }).start();
  const inTrees = { name: "a.mrg", places: placesOf(trees, /\(NP-S/g) };
  const roles = { name: `a.${format}`, places: placesOf(annotation, /[-(]A(?=(?:RG)?1)/g) };
  const rolesets = { name: roles.name, places: placesOf(annotation, /[a-z]\.(?=\d\d)/g) };
  const requests = [
    ["expand selection", "selectionRange", inTrees],
    ["hover on a label", "hover", inTrees],
    ["node to annotation", "definition", inTrees],
    ["annotation to node", "definition", roles],
    ["complete a label", "completion", inTrees],
    ["complete a role", "completion", roles],
    ["complete a roleset", "completion", rolesets],
    ["words in view", "inlayHint", roles],
  ] as const;
  client.open(inTrees.name);
  client.open(roles.name);
  await client.hover("a.mrg", "NP");
  const cells: Record<string, string> = {};
  for (const [title, method, { name, places }] of requests) {
    const times: number[] = [];
    let answered = 0;
    for (const position of places) {
      const range = { start: position, end: { line: position.line + HINTED_LINES, character: 0 } };
      const params = { textDocument: { uri: client.uri(name) }, position, positions: [position], range };
      await setTimeout(PAUSE_MS);
      const start = performance.now();
      const answer = await client.connection.sendRequest(`textDocument/${method}`, params);
      times.push(performance.now() - start);
      if (Object.keys(answer ?? {}).length > 0) answered++;
    }
    if (answered < SAMPLES / 2)
      throw new Error(`"${title}" was answered only ${answered} times. ${client.errors[0] ?? ""}`);
    cells[title] = [0.5, 0.95].map((share) => percentile(times, share).toFixed(1)).join(" / ");
  }
  await client.stop();
  return cells;
}

export async function run(): Promise<void> {
  const sentences: CorpusSentence[] = [];
  for await (const sentence of readCorpus([dataPath("masc", "dev")])) sentences.push(sentence);
  const columns = new Map<string, Record<string, string>>();
  for (const format of ["prop", "props"] as const) {
    for (const [name, size] of Object.entries(SIZES)) {
      columns.set(`${name}, .${format}`, await measure(filesOf(sentences, format, size), format));
    }
  }
  const measured = [...columns.values()];
  const rows = Object.keys(measured[0]).map((title) => [title, ...measured.map((cells) => cells[title])]);
  console.log("Milliseconds: the median / 95th percentile.\n");
  printTable(["request", ...columns.keys()], rows);
}
