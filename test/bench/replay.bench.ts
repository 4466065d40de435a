// Annotates masc/dev from nothing through the language server's actions, as one who knows the right roles would.
import { readdirSync, readFileSync } from "node:fs";
import { TreeDocument, treeOf } from "../../server/src/ide/trees";
import { parseRecord, placeRecords, resolveRecord } from "../../server/src/propbank/annotation";
import type { Proposition } from "../../server/src/propbank/proposition";
import { TestClient } from "../e2e/lsp/client";
import { Annotator, differences, type Tally } from "./replay-annotator";
import { dataPath, percentile, printTable } from "./support";

function propositionsOf(trees: TreeDocument, text: string): Proposition[][] {
  const byTree = trees.counted.map((): Proposition[] => []);
  for (const { text: line, tree = -1 } of placeRecords("prop", text)) {
    byTree[tree]?.push(...resolveRecord(parseRecord("prop", line), treeOf(trees.counted[tree])).propositions);
  }
  return byTree;
}

export async function run(): Promise<void> {
  const read = (name: string): string => readFileSync(dataPath("masc/dev", name), "utf8");
  const names = readdirSync(dataPath("masc/dev")).filter((name) => name.endsWith(".mrg"));
  // The corpus annotates verbs, and a project says so once.
  const project = { "rolecall.json": JSON.stringify({ scheme: { predicates: ["verb"] } }) };
  const files = { ...project, ...Object.fromEntries(names.map((name) => [name, read(name)])) };
  const client = await new TestClient(files, { settings: { companion: { format: "prop" } } }).start();
  const tally: Tally = { actions: new Map(), selections: 0, moves: 0, pickerKeys: 0, atOnce: 0, times: [] };
  const totals = { predicates: 0, args: 0, wrong: 0 };
  for (const name of names) {
    const companion = name.replace(/mrg$/, "prop");
    const trees = new TreeDocument(client.uri(name), read(name));
    const gold = propositionsOf(trees, read(companion));
    client.open(name);
    await new Annotator(client, trees, gold, tally).annotate();
    const saved = propositionsOf(trees, client.text(companion) ?? "");
    for (const [number, propositions] of gold.entries()) {
      totals.predicates += propositions.length;
      totals.args += propositions.flatMap(({ args }) => args).filter(({ role }) => !role.startsWith("R-")).length;
      totals.wrong += new Set(differences(propositions, saved[number]).map(({ word }) => word)).size;
    }
    for (const open of [name, companion, name.replace(/mrg$/, "marks")]) client.close(open);
  }
  await client.stop();
  if (client.errors.length > 0) throw new Error(client.errors.join("\n"));
  report(tally, totals);
}

function report(tally: Tally, { predicates, args, wrong }: Record<"predicates" | "args" | "wrong", number>): void {
  const row = (name: string, count: number): (string | number)[] => [name, count, (count / predicates).toFixed(2)];
  const commands = [...tally.actions.values()].reduce((sum, count) => sum + count, 0);
  console.log(`masc/dev: ${predicates} predicates, ${args} arguments. ${tally.atOnce} predicates took one key.`);
  console.log(`${wrong} predicates of the saved files differ from the gold ones in roleset, particles or roles.\n`);
  printTable(
    ["counted", "in all", "per predicate"],
    [
      ...[...tally.actions].map(([kind, count]) => row(kind, count)),
      row("selecting a node", tally.selections),
      row("**actions**: all of the above", commands + tally.selections),
      row("**keys** in the panel: each move and each key in a picker", commands + tally.moves + tally.pickerKeys),
      row("a click and a key per argument, and nothing else", 2 * args),
    ],
  );
  console.log("The project names verbs as its predicates. Links, and which traces are in a chain, are not compared.\n");
  const [median, slow] = [0.5, 0.95].map((share) => percentile(tally.times, share).toFixed(1));
  console.log(`An action's round trip, with its edit: median ${median} ms, 95th percentile ${slow} ms.\n`);
}
