import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { rolecall } from "../../support/cli";
import { dataPath, describeWithData } from "../../support/data";
import { folderWith } from "../../support/folder";

const MRG = "( (S (NP-SBJ-1 (NNS Lamps)) (VP (VBD were) (VP (VBN lit) (NP (-NONE- *-1))))))\n( (INTJ (UH Oh)))\n";
const PROP = "a.mrg 0 2 ann light light.01 ----- 0:1*3:1-ARG1 2:0-rel\n";
const PROPS = "-\t(A1*)\n-\t*\nlight.01\t(V*)\n\n-\n\n";
const SKELETON = "d 0 0 [WORD] NNS (TOP(NP*) - -\nd 0 1 [WORD] VBP *) - -\n\nd 1 0 [WORD] UH (TOP*) - -\n";

function inFolder(files = {}) {
  const at = folderWith({ "a.mrg": MRG, "a.prop": PROP, "a.props": PROPS, ...files });
  return Object.assign((line, input = undefined) => rolecall(line.split(" "), { cwd: at(), input }), { at });
}

describe("convert", () => {
  it("writes columns from pointers, and says what they cannot hold", () => {
    expect(inFolder()("convert a.prop --to props")).toEqual({
      stdout: PROPS,
      stderr: "props cannot hold: trace chains (1 proposition); the annotator (1 proposition).\n",
      status: 0,
    });
  });

  it.each(["props", "conll", "jsonl"])("comes back to the same pointers through %s on a pipe", (format) => {
    const run = inFolder();
    expect(
      run("convert - --to prop --trees a.mrg --annotator ann", run(`convert a.prop --to ${format}`).stdout).stdout,
    ).toBe(PROP);
  });

  it("calls columns neither gold nor auto, and says so", () => {
    expect(inFolder()("convert a.props --to prop")).toMatchObject({
      stdout: PROP.replace("ann", "unknown"),
      stderr: expect.stringMatching(/^The annotator of 1 proposition is written as unknown.*--annotator gold/),
    });
  });

  it("keeps the model's output unreviewed, unless told otherwise", () => {
    const run = inFolder({ "b.mrg": `${MRG}( (S (NP-SBJ (PRP It)) (VP (VBZ rains))))\n` });
    const { stdout: suggested } = run("label b.mrg --to jsonl");
    const signers = ({ stdout }) => stdout.match(/(?<=^b.mrg \d \d )\w+/gm);
    expect(new Set(signers(run("convert - --to prop --trees b.mrg", suggested)))).toEqual(new Set(["auto"]));
    const signed = run(
      "convert - --to prop --trees b.mrg --annotator gold",
      suggested.replaceAll(',"annotator":"auto"', ""),
    );
    expect(new Set(signers(signed))).toEqual(new Set(["gold"]));
    expect(signed.stderr).toMatch(/suggestions? of a model is written as gold/);
    expect(run("convert - --to props --trees a.mrg", PROP.replace("ann", "auto")).stderr).toContain("unreviewed");
  });

  it("writes a file back as the same bytes, and overwrites nothing", () => {
    const bytes = Buffer.from(`\uFEFF\r\n${PROPS.replaceAll("\n", "\r\n").trimEnd()}`, "utf16le");
    const run = inFolder({ "b.props": bytes });
    expect(run("convert b.props --to props -o c.props").status).toBe(0);
    expect(readFileSync(run.at("c.props"))).toEqual(bytes);
    expect(run("convert a.prop --to props -o c.props")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--force"),
    });
  });

  it("takes from a shared pointer file the lines of the trees that are named", () => {
    const run = inFolder({ "prop.txt": `wsj/z.mrg 7 0 gold go.01 ----- 0:0-rel\nwsj/${PROP}` });
    expect(run("convert prop.txt --to props --trees a.mrg")).toMatchObject({
      stdout: PROPS,
      stderr: expect.stringContaining("wsj/z.mrg"),
    });
  });

  it("fills a skeleton from CoNLL-U or from trees", () => {
    const run = inFolder({
      "s.gold_skel": SKELETON,
      "s.conllu": "# text = x\n1-2\tWe're\t_\n1\tWe\t_\n2\t(\t_\n2.1\tgo\t_\n\n1\tOh\t_\n2\t!\t_\n",
      "t.mrg": "( (S (NNS Bees) (-NONE- *) (VBP hum)))\n( (UH Oh))",
    });
    expect(run("convert s.gold_skel --to conll --trees t.mrg").stdout).toBe(
      SKELETON.replace("[WORD]", "Bees").replace("[WORD]", "hum").replace("[WORD]", "Oh"),
    );
    expect(run("convert s.gold_skel --to conll --words s.conllu").stderr).toContain(
      "s.gold_skel:4:1: This sentence has 1 row, but 2 words at s.conllu:7:1.",
    );
    expect(run("convert s.gold_skel --to conll --words s.conllu --skip-mismatched").stdout).toBe(
      "d 0 0 We NNS (TOP(NP*) - -\nd 0 1 -LRB- VBP *) - -\n\n",
    );
  });

  it.each([
    [
      "b.props",
      "-\n\n-\n",
      "--to prop --trees a.mrg",
      "b.props:1:1: This sentence has 1 row, but its tree has 3 words.",
    ],
    ["b.props", "-\n-\n-\n", "--to prop --trees a.mrg", "b.props has 1 sentence, but a.mrg has 2 trees."],
    ["b.props", PROPS, "--to prop", "Name them with --trees."],
    [
      "b.prop",
      PROP + PROP.replace(" 0 ", " 5 "),
      "--to props",
      "b.prop:2:1: This line is about tree 5, which a.mrg does not have.",
    ],
    ["b.txt", "Dear Sir, hello", "--to props", "b.txt is not annotation"],
  ])("refuses %s with %j, and leaves no output", (name, text, options, message) => {
    const run = inFolder({ [name]: text });
    expect(run(`convert ${name} ${options} -o out`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(message),
    });
    expect(readdirSync(run.at()).sort()).toEqual(["a.mrg", "a.prop", "a.props", name]);
  });
});

describe("score and diff", () => {
  const files = { "b.props": PROPS.replace("A1", "A0") };

  it("scores any mix of formats, and tests two systems", () => {
    const run = inFolder(files);
    expect(run("score a.prop b.props --confusion").stdout).toMatch(/^Overall +0 +1 +1 +0.00.*^2 A1 +1 +\. +\.$/ms);
    const { overall, against } = JSON.parse(run("score a.prop - --against b.props --format json", PROPS).stdout);
    expect([overall.f1, against.difference, against.p]).toEqual([100, 100, 1]);
  });

  it("stops where the sentences are not the same", () => {
    expect(inFolder()("score a.props -", "-\n\n-\n")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("<stdin>:1:1: This sentence has 1 word, but 3 at a.props:1:1."),
    });
  });

  it("shows each disagreement with its words", () => {
    const run = inFolder(files);
    expect(run("diff a.prop b.props").stdout).toContain(
      'a.mrg, tree 0: Lamps were lit\n  light.01 (word 2): role\n    A  ARG1 "Lamps"\n    B  ARG0 "Lamps"\n',
    );
    expect(JSON.parse(run("diff b.props a.prop --format json").stdout)).toMatchObject({
      disagreements: [{ kind: "role", a: { role: "ARG0" }, b: { role: "ARG1", pointer: "0:1*3:1" } }],
      agreement: { kappa: 0, predicates: { f1: 100 } },
    });
  });
});

describeWithData("MASC", () => {
  it.each(["train", "dev"])("has pointers in %s that give its released columns", (part) => {
    const folder = dataPath("masc", part);
    const joined = (extension) =>
      readdirSync(folder)
        .filter((name) => name.endsWith(extension))
        .sort()
        .map((name) => readFileSync(`${folder}/${name}`, "utf8"));
    const trees = readdirSync(folder)
      .filter((name) => name.endsWith(".mrg"))
      .map((name) => [name, readFileSync(`${folder}/${name}`)]);
    const at = folderWith({
      ...Object.fromEntries(trees),
      "prop.txt": joined(".prop").join(""),
      "all.props": joined(".props").join(""),
    });
    const { stdout, stderr } = rolecall(["score", "all.props", "prop.txt", "--format", "json"], { cwd: at() });
    expect(stderr).toBe("");
    expect(JSON.parse(stdout).endToEnd.f1).toBeGreaterThan(99.8);
  });
});
