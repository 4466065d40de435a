import { symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { PROJECT_SCHEMA } from "../../../scripts/project-schema";
import { Companions } from "../../../server/src/workspace/companions";
import { readCorpus } from "../../../server/src/workspace/corpus";
import { listFiles } from "../../../server/src/workspace/files";
import { matchPaths } from "../../../server/src/workspace/pointer-index";
import { Projects } from "../../../server/src/workspace/project";
import { settingsSchema } from "../../../server/src/workspace/project-schema";
import { dataPath, describeWithData } from "../../support/data";
import { folderWith } from "../../support/folder";

const TREE = "( (S (NP (NNS Owls)) (VP (VBP hunt))))\n";
const PROPS = "-  (A0*)\nhunt.01  (V*)\n\n";
const CONLL = "a 0 0 Owls NNS (TOP(S(NP*) - - (ARG0*)\na 0 1 hunt VBP (VP*))) hunt hunt.01 (V*)\n\n";
const line = (field: string, tree = 0) => `${field} ${tree} 1 gold hunt hunt.01 ----- 0:1-ARG0 1:0-rel\n`;

/** The companions of `trees`, each checked to lead back to it. */
async function companionsOf(trees: string, files: Record<string, string>) {
  const at = folderWith({ [trees]: TREE, ...files });
  const companions = await new Companions().of(at(trees));
  for (const companion of companions) {
    const { pairs } = await new Companions().treesOf(companion.file, companion.format);
    expect(pairs).toContainEqual({ trees: at(trees), companion });
  }
  return companions.map(({ file, paths = [] }) =>
    [path.relative(at(), file).replaceAll("\\", "/"), ...paths].join(" "),
  );
}

describe("companions", () => {
  it("are beside the trees, pointers first", async () => {
    const files = { "é b.props": PROPS, "é b.prop": line("other.mrg"), "é b.gold_conll": CONLL, "c.prop": "" };
    expect(await companionsOf("é b.mrg", files)).toEqual(["é b.prop", "é b.props", "é b.gold_conll"]);
  });

  it("may be empty, but are not MSBuild files", async () => {
    expect(await companionsOf("a.mrg", { "a.props": "" })).toEqual(["a.props"]);
    expect(await companionsOf("a.mrg", { "a.props": "\uFEFF<Project>\n</Project>" })).toEqual([]);
  });

  it("are in a parallel folder", async () => {
    const files = { "prop/nw/00/a.prop": line("a"), "prop/nw/01/a.prop": line("a") };
    expect(await companionsOf("parse/nw/00/a.parse", files)).toEqual(["prop/nw/00/a.prop"]);
  });

  it("are not another copy's, nor one of two equal candidates", async () => {
    expect(await companionsOf("mine/a.mrg", { "backup/a.prop": line("a") })).toEqual([]);
    expect(await companionsOf("mine/a.mrg", { "propbank/a.prop": line("a"), "propbank/a.mrg": TREE })).toEqual([]);
    expect(await companionsOf("mine/a.mrg", { "props-1/a.prop": line("a"), "props-2/a.prop": line("a") })).toEqual([]);
  });

  it("are the lines of one prop.txt for a whole corpus", async () => {
    const files = { "propbank/prop.txt": line("wsj/00/a.mrg") + line("wsj/00/b.mrg"), "treebank/parsed/a.prd": TREE };
    expect(await companionsOf("treebank/combined/a.mrg", files)).toEqual(["propbank/prop.txt wsj/00/a.mrg"]);
    expect(await companionsOf("treebank/combined/c.mrg", files)).toEqual([]);
  });

  it("are where the project file says", async () => {
    const project = (annotation: string) => JSON.stringify({ companions: [{ trees: "t", annotation }] });
    const folder = { "rolecall.json": project("x\\y"), "x/y/1/a.props": PROPS, "t/1/a.prop": line("a") };
    expect(await companionsOf("t/1/a.mrg", folder)).toEqual(["x/y/1/a.props"]);
    const file = { "rolecall.json": project("all.txt"), "all.txt": line("old/1/a.mrg") };
    expect(await companionsOf("t/1/a.mrg", file)).toEqual(["all.txt old/1/a.mrg"]);
  });

  it("are created in the format and place that suit", async () => {
    const project = '{ "newCompanion": "prop", "companions": [{ "trees": "t", "annotation": "p" }] }';
    const at = folderWith({ "a.mrg": TREE, "x/rolecall.json": project, "x/t/1/a.mrg": TREE });
    const finder = new Companions();
    expect(await finder.create(at("a.mrg"), true)).toEqual({ file: at("a.prop"), format: "prop" });
    expect(await finder.create(at("a.mrg"), false)).toEqual({ file: at("a.props"), format: "props" });
    expect(await finder.create(at("x/t/1/a.mrg"), false)).toEqual({ file: at("x/p/1/a.prop"), format: "prop" });
  });

  it("never follow a path field", async () => {
    const at = folderWith({ "outside/a.mrg": TREE, "in/b.prop": line("../outside/a.mrg") });
    expect(await new Companions().treesOf(at("in/b.prop"), "prop")).toEqual({
      pairs: [],
      absent: ["../outside/a.mrg"],
    });
  });
});

it.each([
  [["x/01/a.mrg"], ["t/00/a.mrg", "t/01/a.mrg"], { "x/01/a.mrg": "t/01/a.mrg" }],
  [["x\\01\\a.mrg"], ["t/00/a.mrg", "t/01/a.mrg"], { "x\\01\\a.mrg": "t/01/a.mrg" }],
  [["nw/a@0001@wsj@nw@en@on"], ["t/a.parse"], { "nw/a@0001@wsj@nw@en@on": "t/a.parse" }],
  [["a.mrg"], ["t/00/a.mrg", "t/01/a.mrg"], {}],
  [["00/a.mrg", "01/a.mrg"], ["t/00/a.mrg"], { "00/a.mrg": "t/00/a.mrg" }],
  [["00/a.mrg", "01/a.mrg"], ["t/a.mrg"], {}],
  [["s/00/a.mrg", "t/00/a.mrg", ".."], ["t/00/a.mrg"], { "t/00/a.mrg": "t/00/a.mrg" }],
  [["00/a.mrg", "a.mrg"], ["t/a.mrg"], { "00/a.mrg": "t/a.mrg", "a.mrg": "t/a.mrg" }],
  [["a.mrg", "00/a.mrg"], ["t/a.mrg"], { "00/a.mrg": "t/a.mrg", "a.mrg": "t/a.mrg" }],
])("matches the path fields %j with %j", (fields, files, expected) => {
  expect(Object.fromEntries(matchPaths(fields, files))).toEqual(expected);
});

it("lists a folder's files by content where others own the extension", async () => {
  const at = folderWith({
    "a.tree": TREE,
    "b.psd": `/* note */\n( (IP-MAT (NP-SBJ *pro*) (VBD ran)))`,
    "c.conll": CONLL,
    "d.xml": "<frameset></frameset>",
    "newick.tree": "((A:0.1,B:0.2),C);",
    "photo.psd": Buffer.from("8BPS\0\x01\0\0"),
    "ner.conll": "Owls NNS B-NP O\n",
    "pom.xml": "<project/>",
    "build.props": "<Project/>",
    "build.prop": "ro.build.id=1\n",
    "notes.txt": TREE,
    ".hidden/e.mrg": TREE,
    "node_modules/f.mrg": TREE,
  });
  const listed = await listFiles([at(), at("a.tree"), at("notes.txt")]);
  expect(listed.map(({ file, kind }) => `${path.basename(file)} ${kind}`)).toEqual([
    "a.tree trees",
    "b.psd trees",
    "c.conll conll",
    "d.xml frames",
    "notes.txt trees",
  ]);
});

describe("the project file", () => {
  it("is found by walking up, and may have comments", async () => {
    const at = folderWith({
      "rolecall.json": '\uFEFF// ours\n{ "frames": "f", "rules": { "unlikely-role": "off" }, }',
    });
    const project = await new Projects().of(at("a/b/c.mrg"));
    expect(project).toMatchObject({ root: at(), frames: at("f"), rules: { "unlikely-role": "off" } });
  });

  it.each([
    ['{\n "frames" "f" }', /rolecall.json:2:11: This is not JSON: colon expected/],
    ['{\n "frame": "f" }', /:2:11: "frame": There is no such setting/],
    ['{ "rules": { "nope": "off" } }', /"rules.nope": There is no such rule/],
    ['{ "rules": { "unlikely-role": 2 } }', /"rules.unlikely-role": .*"warning"/],
    ['{ "companions": [{ "trees": ".", "annotation": "../p" }] }', /annotation": It must be inside/],
    ['{ "companions": [{ "trees": ".", "annotation": "link/new" }] }', /annotation": It must be inside/],
  ])("is refused with a place: %s", async (text, message) => {
    const at = folderWith({ "rolecall.json": text });
    symlinkSync(at(".."), at("link"), "junction");
    await expect(new Projects().of(at("a.mrg"))).rejects.toThrow(message);
  });

  it("has the settings that its JSON schema has", () => {
    const { entries } = settingsSchema(".");
    const { properties } = PROJECT_SCHEMA;
    expect(Object.keys(properties)).toEqual(Object.keys(entries));
    expect(Object.keys(properties.scheme.properties)).toEqual(Object.keys(entries.scheme.wrapped.entries));
    expect(properties.newCompanion.enum).toEqual(entries.newCompanion.wrapped.options);
    expect(properties.scheme.properties.labels.enum).toEqual(entries.scheme.wrapped.entries.labels.wrapped.options);
  });
});

async function read(paths: string[]) {
  const sentences: string[] = [];
  const notices: string[] = [];
  for await (const { file, number, propositions, problems } of readCorpus(paths, {
    onProblem: (m) => notices.push(m),
  })) {
    sentences.push(`${path.basename(file)} ${number} ${propositions.map(({ roleset }) => roleset)}`);
    notices.push(...problems);
  }
  return { sentences, notices };
}

describe("a corpus", () => {
  it("gives each sentence once, in any format", async () => {
    const at = folderWith({
      "a.mrg": TREE + TREE,
      "a.prop": line("a.mrg", 1),
      "a.props": PROPS + PROPS,
      "b.mrg": TREE,
      "b.props": PROPS,
      "b.gold_conll": CONLL,
      "c.gold_conll": CONLL,
    });
    const sentences = ["a.mrg 0 ", "a.mrg 1 hunt.01", "b.mrg 0 hunt.01", "c.gold_conll 0 hunt.01"];
    expect(await read([at()])).toEqual({ sentences, notices: [] });
    expect((await read([at("a.props")])).sentences).toEqual(["a.mrg 0 hunt.01", "a.mrg 1 hunt.01"]);
  });

  it("gives one notice for all absent tree files, and places what does not fit", async () => {
    const lines = line("a.mrg") + line("x.mrg") + line("y.mrg") + line("a.mrg", 7);
    const at = folderWith({ "a.mrg": TREE, "prop.txt": lines, "b.mrg": TREE + TREE, "b.props": `${PROPS}-\n\n-\n` });
    expect((await read([at()])).notices).toEqual([
      expect.stringMatching(/prop.txt names 2 tree files that cannot be found/),
      expect.stringMatching(/prop.txt:4:1: This line is about tree 7/),
      expect.stringMatching(/b.props:4:1: This sentence has 1 row/),
      expect.stringMatching(/b.props has 3 sentences, but .*b.mrg has 2 trees/),
    ]);
  });

  it("refuses named trees that have no annotation", async () => {
    await expect(read([folderWith({ "a.mrg": TREE })("a.mrg")])).rejects.toThrow(/no annotation can be found/);
  });
});

describeWithData("the corpora", () => {
  it.each([
    ["masc/dev", 971],
    ["ewt/dev.props", 1974],
    ["ewt/dev.gold_conll.gz", 1974],
  ])("reads %s without a problem", async (name, count) => {
    const { sentences, notices } = await read([dataPath(name)]);
    expect([sentences.length, notices]).toEqual([count, []]);
  });
});
