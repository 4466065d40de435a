// Stale annotation in the drifted MASC files, and the cost of following an edit in a small and a large file.
import { readdirSync, readFileSync } from "node:fs";
import { staleCauses } from "../../server/src/lint/stale";
import { placeRecords } from "../../server/src/propbank/annotation";
import { Alignment, type TreeTexts } from "../../server/src/propbank/follow/alignment";
import { fitOfLine } from "../../server/src/propbank/follow/fit";
import { follow } from "../../server/src/propbank/follow/follow";
import { parsePointerLine } from "../../server/src/propbank/pointer-line";
import { styleOf } from "../../server/src/propbank/style";
import { applyEdits } from "../../server/src/treebank/text-edit";
import type { Tree } from "../../server/src/treebank/tree";
import { readTreebank } from "../../server/src/treebank/treebank";
import { dataPath, medianTime, printTable } from "./support";

interface Annotated {
  readonly name: string;
  readonly trees: readonly Tree[];
  readonly treeFaults: number;
  readonly pointers: string;
}

function read(folder: string): Annotated[] {
  const names = readdirSync(dataPath(folder)).flatMap((name) => (name.endsWith(".prop") ? name.slice(0, -5) : []));
  return names.map((name) => {
    const { trees, problems } = readTreebank(readFileSync(dataPath(folder, `${name}.mrg`), "utf8"));
    const pointers = readFileSync(dataPath(folder, `${name}.prop`), "utf8");
    return { name, trees: trees.map(({ tree }) => tree), treeFaults: problems.length, pointers };
  });
}

function drifted(): void {
  const rows = read("masc/drifted").map(({ name, trees, treeFaults, pointers }) => {
    const records = placeRecords("prop", pointers);
    const causes = staleCauses("prop", records, trees);
    const repaired = placeRecords(
      "prop",
      applyEdits(
        pointers,
        causes.flatMap(({ repair }) => repair),
      ),
    );
    const [before, after] = [records, repaired].map(
      (own) =>
        own.filter(({ text, tree = 0 }) => trees[tree] && fitOfLine(parsePointerLine(text), trees[tree]) === "named")
          .length,
    );
    const listed = staleCauses("prop", repaired, trees).flatMap((cause) => cause.records).length;
    return [name, treeFaults, records.length, causes.length, before, after, listed];
  });
  printTable(
    ["file", "tree faults", "propositions", "causes", "name their predicate", "after repair", "still listed"],
    rows,
  );
}

function following(): void {
  const files = read("masc/train");
  const rows = [1, 12].map((copies) => {
    const trees: { text: string }[] = [];
    let text = "";
    for (const file of Array.from({ length: copies }, () => files).flat()) {
      text += file.pointers.replace(/^(\S+) (\d+)/gm, (_, path, tree) => `${path} ${Number(tree) + trees.length}`);
      trees.push(...file.trees.map((tree) => ({ text: tree.text })));
    }
    const records = placeRecords("prop", text);
    const companion = {
      format: "prop",
      records,
      style: styleOf("prop", text),
      length: text.length,
      endsLine: true,
    } as const;
    const at = records[records.length >> 1].tree ?? 0;
    const edited = trees.with(at, { text: trees[at].text.replace("(VP ", "(VP (RB just) ") });
    const save = (after: TreeTexts): string =>
      medianTime(() => follow(new Alignment(trees, after), companion, [])).toFixed(1);
    const megabytes = trees.reduce((sum, tree) => sum + tree.text.length, 0) / 1e6;
    const shown = medianTime(() => new Alignment(trees, edited).terminalsOf(at), 9).toFixed(1);
    return [megabytes.toFixed(1), records.length, shown, save(edited), save(trees.toSpliced(at, 1))];
  });
  printTable(
    ["trees, MB", "propositions", "align a word edit, ms", "follow it, ms", "follow a removed sentence, ms"],
    rows,
  );
}

export function run(): void {
  drifted();
  following();
}
