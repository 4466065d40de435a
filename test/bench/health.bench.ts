// Compare Annotations, Lint Workspace and the report over real LSP, and how long the cursor waits while each is at work.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import {
  CompareRequest,
  type ComparisonAction,
  ComparisonRequest,
  LintWorkspaceRequest,
  ReportRequest,
} from "../../server/src/protocol/health";
import { TestClient } from "../e2e/lsp/client";
import { dataPath, medianTime, percentile, printTable, rolecall } from "./support";

const COPIES = 5;
const KEYS = 100;
/** Longer than background work waits for the user to be quiet. */
const CURSOR_PAUSE_MS = 500;
const OPEN = "( (S (NP-SBJ (NNS Owls)) (VP (VBP hunt) (NP (NNS voles)))) )\n";

function joined(extension: string): string {
  const names = readdirSync(dataPath("masc/train")).filter((name) => name.endsWith(extension));
  const texts = names.sort().map((name) => `${readFileSync(dataPath("masc/train", name), "utf8").trimEnd()}\n\n`);
  return texts.join("").repeat(COPIES);
}

async function timed(job: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  if ((await job()) === null) throw new Error("The server refused the request.");
  return performance.now() - start;
}

export async function run(): Promise<void> {
  const [trees, columns] = [joined(".mrg"), joined(".props")];
  const files = { "open.mrg": OPEN, "a.mrg": trees, "a.props": columns, "b.props": columns.replaceAll("(A2*", "(A3*") };
  const client = await new TestClient(files).start();
  const { connection, folder } = client;
  const [a, b, result] = ["a.props", "b.props", "c.props"].map((name) => path.join(folder, name));
  const press = (action: ComparisonAction): Promise<unknown> =>
    connection.sendRequest(ComparisonRequest, { result, action, room: { width: 560, height: 430 } });
  const rows: string[][] = [];
  const measure = async (name: string, job: () => Promise<unknown>): Promise<void> => {
    const time = timed(job);
    const waits: number[] = [];
    do waits.push(await timed(() => client.focus(client.cursor("open.mrg", "hunt"))));
    while (!(await Promise.race([time, setTimeout(CURSOR_PAUSE_MS)])));
    rows.push([name, ...[await time, percentile(waits, 0.5), Math.max(...waits)].map((ms) => ms.toFixed(0))]);
  };
  try {
    client.open("open.mrg");
    await client.hover("open.mrg", "hunt");
    await measure("Lint Workspace", () => connection.sendRequest(LintWorkspaceRequest, { token: "lint" }));
    await measure("the report, index included", () => connection.sendRequest(ReportRequest, {}));
    await measure("opening a comparison", () =>
      connection.sendRequest(CompareRequest, { a, b, result, token: "open" }),
    );
    const keys: number[] = [];
    while (keys.length < KEYS) keys.push(await timed(() => press("takeB")));
    rows.push(["taking a side, median", percentile(keys, 0.5).toFixed(0), "", ""]);
    client.answer = "Write";
    await measure("writing the result", () => press("write"));
    rows.push(["`rolecall report`", medianTime(() => rolecall("report", a), 1).toFixed(0), "", ""]);
  } finally {
    await client.stop();
  }
  console.log(`${COPIES} copies of masc/train in one file: ${(trees.length / 1e6).toFixed(1)} MB of trees.\n`);
  printTable(["job", "ms", "the cursor's median wait, ms", "its longest, ms"], rows);
}
