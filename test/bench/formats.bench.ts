// Conversions against MASC's released files, and the scorer against srl-eval.pl, which SRL_EVAL names.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { figureCells, twoDecimals } from "../../server/src/cli/figures";
import { parseRecord, placeRecords, resolveRecord } from "../../server/src/propbank/annotation";
import { parseBlock } from "../../server/src/propbank/block";
import { columnOf, withColumn } from "../../server/src/propbank/edit-block";
import type { Proposition } from "../../server/src/propbank/proposition";
import { shortRole } from "../../server/src/propbank/roles";
import { type Score, Scorer } from "../../server/src/propbank/score";
import { defaultStyle } from "../../server/src/propbank/style";
import { printLine } from "../../server/src/propbank/write-line";
import type { Tree } from "../../server/src/treebank/tree";
import { readTreebank } from "../../server/src/treebank/treebank";
import { dataPath, medianTime, printTable, rolecall, runProgram } from "./support";

const percent = (part: number, whole: number): string => twoDecimals((100 * part) / whole);

function conversions(part: string): (string | number)[] {
  const scorer = new Scorer();
  const tally = { lines: 0, sameLines: 0, released: 0, written: 0, same: 0, nullOnly: 0 };
  const itemsOf = (line: string): string[] => line.trim().split(" ----- ")[1].split(" ");
  for (const name of readdirSync(dataPath("masc", part)).filter((file) => file.endsWith(".mrg"))) {
    const read = (extension: string): string =>
      readFileSync(dataPath("masc", part, name.replace(/mrg$/, extension)), "utf8");
    const { trees } = readTreebank(read("mrg"));
    const lines = placeRecords("prop", read("prop"));
    for (const [number, block] of placeRecords("props", read("props")).entries()) {
      const tree: Tree = trees[number].tree;
      const columns = resolveRecord(parseRecord("props", block.text), tree).propositions;
      const pointers: Proposition[] = [];
      for (const { text } of lines.filter((line) => line.tree === number)) {
        const [proposition] = resolveRecord(parseRecord("prop", text), tree).propositions;
        pointers.push(proposition);
        const column = columns.find(({ word }) => word === proposition.word);
        const written = column ? itemsOf(printLine(tree, number, column, defaultStyle("prop"))) : [];
        const same = itemsOf(text).filter((item) => written.includes(item)).length;
        tally.lines++;
        tally.released += itemsOf(text).length;
        tally.written += written.length;
        tally.same += same;
        tally.nullOnly += proposition.args.filter(({ spans }) => spans.length === 0).length;
        if (same === written.length && same === itemsOf(text).length) tally.sameLines++;
      }
      scorer.add(columns, pointers);
    }
  }
  const { lines, sameLines, released, written, same, nullOnly } = tally;
  const f1 = twoDecimals(scorer.result().endToEnd.f1);
  return [
    `masc/${part}`,
    lines,
    f1,
    percent(same, written),
    percent(same, released),
    percent(same, released - nullOnly),
    percent(sameLines, lines),
  ];
}

/** Changes roles, makes orphan and adjacent `C-` pieces, and nests brackets, always in the same places. */
function perturb(text: string, salt: number): string {
  let count = salt;
  const change = (cell: string): string => {
    if (cell === "*") return ++count % 97 === 0 ? ["(C-A1*)", "(AM-LOC*)", "(C-A0*)"][count % 3] : cell;
    if (!/^\([^(]*$/.test(cell) || cell.includes("V*")) return cell;
    const labels = ["A1", "C-A1", "C-A0", "R-A0", "C-R-A0", "AM-TMP"];
    return ++count % 7 === 0 ? cell.replace(/^\([^*]*/, `(${labels[count % labels.length]}`) : cell;
  };
  const blocks = placeRecords("props", text).map((record) => {
    let block = parseBlock("props", record.text);
    for (let column = 1; column <= block.columns; column++) {
      block = parseBlock("props", withColumn(block, column, columnOf(block.grid, column).map(change)));
    }
    return block.grid.text;
  });
  return blocks.join("");
}

/** How many of srl-eval.pl's rows, the overall one among them, Rolecall gives with all six figures equal. */
function equalRows(report: string, { overall, roles }: Score): string {
  const theirs = report
    .split("\n")
    .map((line) => line.trim().replace(/ +/g, " "))
    .filter((line) => /^\S+( [\d.]+){6}$/.test(line) && !line.startsWith("V "));
  const ours = Object.entries({ Overall: overall, ...roles }).map(([role, figures]) =>
    [shortRole(role), ...figureCells(figures)].join(" "),
  );
  return `${theirs.filter((line) => ours.includes(line)).length} of ${Math.max(theirs.length, ours.length)}`;
}

function scoring(folder: string): void {
  const peer = process.env.SRL_EVAL;
  if (!peer) console.log("SRL_EVAL does not name srl-eval.pl, so Rolecall is timed alone.\n");
  const masc = readdirSync(dataPath("masc/train")).filter((name) => name.endsWith(".props"));
  const corpora = {
    "ewt/dev": readFileSync(dataPath("ewt/dev.props"), "utf8"),
    "masc/train": masc.map((name) => readFileSync(dataPath("masc/train", name), "utf8")).join(""),
    "ontonotes-dev": rolecall("convert", dataPath("masked/ontonotes-dev.gold_skel.gz"), "--to", "props"),
  };
  const [gold, predicted] = ["gold.props", "predicted.props"].map((name) => path.join(folder, name));
  const rows = Object.entries(corpora).map(([name, text]) => {
    // With a perturbed gold file too, awkward brackets meet each other.
    writeFileSync(gold, name === "ewt/dev" ? perturb(text, 97) : text);
    writeFileSync(predicted, perturb(text, 0));
    const score: Score = JSON.parse(rolecall("score", gold, predicted, "--format", "json"));
    const ours = medianTime(() => rolecall("score", gold, predicted));
    const own = [name, score.propositions, twoDecimals(score.overall.f1), Math.round(ours)];
    if (!peer) return [...own, "-", "-", "-"];
    let report = "";
    const theirs = medianTime(() => {
      report = runProgram("perl", [peer, gold, predicted]);
    }, 1);
    return [...own, Math.round(theirs), (theirs / ours).toFixed(1), equalRows(report, score)];
  });
  printTable(
    ["perturbed corpus", "propositions", "F1", "rolecall score, ms", "srl-eval.pl, ms", "times as fast", "equal rows"],
    rows,
  );
}

export function run(): void {
  printTable(
    [
      "corpus",
      "propositions",
      "to columns: F1",
      "to pointers: precision",
      "recall",
      "recall without null-only arguments",
      "whole lines",
    ],
    ["train", "dev"].map(conversions),
  );
  const folder = mkdtempSync(path.join(tmpdir(), "rolecall-"));
  try {
    scoring(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
