// How long the panel's drawings take, for each predicate of masc/dev.
import { treeForest } from "../../server/src/render/forest";
import { roleRowsSvg } from "../../server/src/render/role-rows";
import { treeSvg } from "../../server/src/render/tree";
import { foldsToFit } from "../../server/src/render/tree-figure";
import { readCorpus } from "../../server/src/workspace/corpus";
import { dataPath, medianTime, percentile, printTable } from "./support";

const PANEL_WIDTH = 900;

export async function run(): Promise<void> {
  const times = new Map<string, number[]>();
  const time = (name: string, job: () => unknown): void => {
    times.set(name, [...(times.get(name) ?? []), medianTime(job)]);
  };
  for await (const { tree, propositions } of readCorpus([dataPath("masc/dev")])) {
    const rows = propositions.map((proposition) => ({ proposition }));
    for (const view of rows) {
      time("whole tree", () => treeSvg(tree, view, "classes"));
      time("tree folded to fit", () =>
        treeSvg(tree, { ...view, folded: foldsToFit(tree, view, { width: PANEL_WIDTH, height: 600 }) }, "classes"),
      );
      time("role rows", () => roleRowsSvg(tree, rows, { width: PANEL_WIDTH }, "classes"));
      time("LaTeX forest", () => treeForest(tree, view));
    }
  }
  printTable(
    ["drawing", "count", "median (ms)", "99th percentile (ms)"],
    [...times].map(([name, own]) => [
      name,
      own.length,
      ...[0.5, 0.99].map((share) => percentile(own, share).toFixed(2)),
    ]),
  );
}
