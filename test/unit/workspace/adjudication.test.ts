import { readFileSync } from "node:fs";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { openAdjudication } from "../../../server/src/workspace/adjudication";
import { dataPath, describeWithData } from "../../support/data";
import { folderWith } from "../../support/folder";

const OPTIONS = { annotator: "gold", onNotice: () => {}, sourceOf: () => undefined, pause: () => undefined };

async function takeAll(files, result, choice) {
  const { disputes, decisions, draft } = await openAdjudication(files, result, OPTIONS);
  await decisions.record(disputes.map((dispute) => ({ dispute, choice })));
  await (await draft(() => undefined)).write();
  return disputes.length;
}

test("CoNLL needs no tree file, and keeps its comments, line ends and further columns", async () => {
  const conll = (role) =>
    [
      "#begin document (d); part 000",
      `d 0 0 Owls NNS (TOP(S(NP*) - - - Ann (NORP) (${role}*) (7)`,
      "d 0 1 hunt VBP (VP*))) hunt 01 1 Ann * (V*) -",
      "",
      "#end document\r\n",
    ].join("\r\n");
  const at = folderWith({ "a.gold_conll": conll("ARG0"), "b.props": "- (A1*)\nhunt.01 (V*)\n" });
  await takeAll({ a: at("a.gold_conll"), b: at("b.props") }, at("c.gold_conll"), "b");
  expect(readFileSync(at("c.gold_conll"), "utf8")).toBe(conll("ARG1"));
  await expect(takeAll({ a: at("a.gold_conll"), b: at("b.props") }, at("c.prop"), "b")).rejects.toThrow("tree file");
});

test("pointer files that serve many keep their paths, their six fields and their encoding", async () => {
  const tree = "( (IP (NP-SBJ (NN 猫)) (VP (VV 吃))) )\n";
  const lines = (role) =>
    ["x", "y"].map((name) => `ctb/${name}.fid 0 1 gold 吃.01 ----- 0:1-${role} 1:0-rel\n`).join("");
  const at = folderWith({
    "rolecall.json": '{ "encoding": "gb2312" }',
    "ctb/x.fid": tree,
    "ctb/y.fid": tree,
    "ann.prop": iconv.encode(lines("ARG0"), "gb2312"),
    "ben.prop": lines("ARG1"),
  });
  expect(await takeAll({ a: at("ann.prop"), b: at("ben.prop") }, at("out/both.prop"), "b")).toBe(2);
  expect(readFileSync(at("out/both.prop"))).toEqual(iconv.encode(lines("ARG1"), "gb2312"));
});

describeWithData("MASC against the model", () => {
  const items = (file) =>
    readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => line.trim().split(/\s+/).toSpliced(3, 1).sort().join(" "))
      .sort();

  test("the file's side gives the file back, and the model's leaves no disagreement with it", async () => {
    const at = folderWith();
    const [a, trees] = ["prop", "mrg"].map((extension) => dataPath("masc/dev", `ReidSandra.${extension}`));
    expect(await takeAll({ a }, at("a.prop"), "a")).toBeGreaterThan(0);
    expect(items(at("a.prop"))).toEqual(items(a));
    await takeAll({ a }, at("b.prop"), "b");
    expect(await takeAll({ a: `${a}s`, b: at("b.prop"), trees }, at("a.props"), "a")).toBeGreaterThan(0);
    expect(readFileSync(at("a.props"), "utf8")).toBe(readFileSync(`${a}s`, "utf8"));
    await takeAll({ a: `${a}s` }, at("b.jsonl"), "b");
    const { disputes } = await openAdjudication({ a: at("b.prop"), b: at("b.jsonl"), trees }, at("c.prop"), OPTIONS);
    // Only the first of the two has the file's chains and null elements.
    const overt = disputes.filter(
      ({ disagreement: { kind, a, b } }) => !/nodes|links/.test(kind) && (a.argument ?? b.argument)?.spans.length !== 0,
    );
    expect(overt.map(({ sentence, claims }) => [sentence.number, claims])).toEqual([]);
  });
});
