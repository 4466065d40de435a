// What `rolecall train --from` gains: a model trained without MASC, adapted to 1,000 MASC predicates.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { printAnnotation } from "../../server/src/propbank/write";
import { loadModel } from "../../server/src/workspace/model";
import { compare, describeGain, labelAll, readGold, scoreOf } from "./gold";
import { dataPath, medianTime, printTable, rolecall } from "./support";

const PREDICATES = 1000;

export async function run(): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), "rolecall-adaptation-"));
  const [before, after, sample] = ["before", "after", "sample"].map((name) => path.join(folder, name));
  try {
    let predicates = 0;
    const sentences = (await readGold("masc/train")).filter(({ propositions }, at) => {
      const isTaken = at % 8 === 0 && predicates < PREDICATES;
      if (isTaken) predicates += propositions.length;
      return isTaken;
    });
    writeFileSync(`${sample}.mrg`, sentences.map(({ tree }) => `${tree.text.trim()}\n`).join(""));
    writeFileSync(
      `${sample}.prop`,
      sentences
        .map((sentence, number) => printAnnotation("prop", { ...sentence, file: "sample.mrg", number }))
        .join(""),
    );
    rolecall("train", dataPath("ewt/train.gold_conll.gz"), "-o", before, "--folds", "2");
    const seconds = medianTime(() => rolecall("train", `${sample}.mrg`, "--from", before, "-o", after), 1) / 1000;
    const dev = await readGold("masc/dev");
    const [old, adapted] = await Promise.all(
      [before, after].map(async (model) => labelAll((await loadModel(model)).model, dev, "lemma")),
    );
    const figures = [old, adapted].map((output) => scoreOf(dev, output).overall.f1.toFixed(2));
    printTable(
      ["MASC predicates", "F1 before", "F1 after", "gain", "seconds"],
      [[predicates, ...figures, describeGain(compare(dev, adapted, old)), seconds.toFixed(0)]],
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
