import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readTreebank } from "../../../server/src/treebank/treebank";
import { CLI, rolecall } from "../../support/cli";
import { dataPath, describeWithData } from "../../support/data";
import { folderWith } from "../../support/folder";

const TREE = `( (S (NP-SBJ (DT The) (NN baker))
     (VP (VBD sold) (NP (DT a) (NN loaf)))
     (. .)))
`;
const BLOCK = "- (A0*\n- *)\nsell.01 (V*)\n- (A1*\n- *)\n- *\n\n";
const EMPTY_BLOCK = `${"-\n".repeat(6)}\n`;
const targets = (target: string) => `-\n-\n${target}\n-\n-\n-\n\n`;

function label(files: Parameters<typeof folderWith>[0], args: string, input?: string | Buffer) {
  const at = folderWith(files);
  const { stdout, ...rest } = rolecall(["label", ...args.split(" ")], { cwd: at(), input });
  return { at, stdout: stdout.replace(/[ \t]+/g, " "), ...rest };
}

describe("rolecall label", () => {
  it("writes props when piped", () => {
    expect(label({ "a.mrg": TREE }, "a.mrg")).toMatchObject({ stdout: BLOCK, stderr: "", status: 0 });
  });

  it.each([
    ["gzip", gzipSync(TREE)],
    ["UTF-16 with CRLF", Buffer.from(`\uFEFF${TREE.replaceAll("\n", "\r\n")}`, "utf16le")],
  ])("reads %s from standard input", (_, input) => {
    expect(label({}, "-", input)).toMatchObject({ stdout: BLOCK, status: 0 });
  });

  it.each([
    ["prop", /^a.mrg 0 2 auto sell sell.01 ----- 0:1-ARG0 2:0-rel 3:1-ARG1\n$/],
    ["conll", /^ ?a.mrg 0 2 sold VBD \(VP\* sell sell.01 \(V\*\)$/m],
    ["jsonl", /"roleset":"sell.01".*"role":"ARG0","spans":\[\[0,2\]\],"pointer":"0:1","confidence":[\d.]+/],
    ["text", /^a.mrg:1 The baker sold a loaf .\n sell.01.*\n \[ARG0 The baker\] \[V sold\] \[ARG1 a loaf\] .\n\n$/],
  ])("gives the chosen roleset for a bare lemma in %s", (to, expected) => {
    expect(label({ "a.mrg": TREE, "t.props": targets("sell") }, `a.mrg --targets t.props --to ${to}`).stdout).toMatch(
      expected,
    );
  });

  it("keeps a tree's control characters from the terminal", () => {
    const { stdout } = label({ "a.mrg": TREE.replace("loaf", "lo\x9b2Jaf") }, "a.mrg --to text");
    expect([stdout.includes("\x9b"), stdout.includes("lo\\x9b2Jaf")]).toEqual([false, true]);
  });

  it("reports a damaged tree with its place, and keeps the numbers of later ones", () => {
    const trees = `${TREE}${TREE.replace("(. .)))", "(. .))")}(())\n( (S (-NONE- *)))\n${TREE}`;
    const { stdout, stderr, status } = label({ "a.mrg": trees }, "a.mrg");
    expect([stdout, status]).toEqual([`${BLOCK}${EMPTY_BLOCK}-\n\n-\n\n${BLOCK}`, 1]);
    expect(stderr).toMatch(
      /^a.mrg:4:1: This tree lacks a closing bracket. Tree 1 is not labelled.\na.mrg:7:1: .*failed parse.*\n$/,
    );
  });

  it("labels a tree after a stray line", () => {
    const result = label({ "a.mrg": `My trees\n${TREE}` }, "a.mrg");
    expect(result).toMatchObject({ stdout: BLOCK, stderr: "a.mrg:1:1: This text is outside any tree.\n", status: 1 });
  });

  it("gives notices, not suggestions, for another language", () => {
    const { stdout, stderr, status } = label({ "a.fid": "( (IP (NP (NN 山羊)) (VP (VV 跳))))\n".repeat(50) }, "a.fid");
    expect([stdout, status]).toEqual(["-\n-\n\n".repeat(50), 0]);
    expect(stderr).toMatch(
      /^(a.fid:\d:1: The model does not know the language.*\n){5}a.fid: 45 more trees not labelled.\n$/,
    );
  });

  it("follows the scheme of the annotation, or of the project file", () => {
    const tree = "( (S (NP (PRP She)) (VP (VBD saved) (NP (NN money)) (PP-PRP (IN for) (NP (DT the) (NN trip))))))\n";
    const purpose =
      "( (S (NP-SBJ (PRP She)) (VP (VBD left) (ADVP (RB early)) (S-PRP (VP (TO to) (VP (VB catch) (NP (DT the) (NN train))))))))\n";
    const files = { "a.mrg": purpose };
    const old = { "b.mrg": tree, "b.prop": "b.mrg 0 1 gold save.01 vp--a 0:1-ARG0 1:0-rel 3:1-ARGM-PNC\n" };
    expect(label(files, "a.mrg").stdout).toContain("(AM-PRP*");
    expect(label({ ...files, ...old }, "a.mrg").stdout).toContain("(AM-PNC*");
    expect(label({ ...files, "rolecall.json": '{"scheme":{"labels":"propbank-1"}}' }, "a.mrg").stdout).toContain(
      "(AM-PNC*",
    );
    expect(label({ "a.mrg": TREE, "rolecall.json": '{"scheme":{"predicates":["adjective"]}}' }, "a.mrg").stdout).toBe(
      EMPTY_BLOCK,
    );
  });

  it("suggests only the rolesets of the frames in use", () => {
    const files = { "a.mrg": TREE, "f/sell.xml": '<frameset><roleset id="sell.07" name="trade"/></frameset>' };
    expect(label(files, "a.mrg --frames f --to text").stdout).toContain("sell.07 (trade)");
  });
});

describe("--targets", () => {
  it.each([
    ["t.props", targets("sell"), "sell"],
    ["t.props", targets("sell.01"), "sell.01"],
    ["t.props", BLOCK.replace("(A0*", "(A4*").replace("*)", "*"), "sell.01"],
    ["t.prop", "old/name.mrg 0 2 gold sell sell.01 ----- 2:0-rel 40:9-ARG3\n", "sell.01"],
    ["prop.txt", "x/b.mrg 0 1 gold bake.01 vp--a 1:0-rel\nx/a.mrg 0 2 gold sell.01 vp--a 2:0-rel\n", "sell.01"],
  ])("takes only the predicates from %s: %j", (name, text, written) => {
    const result = label({ "a.mrg": TREE, [name]: text }, `a.mrg --targets ${name}`);
    expect(result).toMatchObject({ stdout: BLOCK.replace("sell.01", written), stderr: "", status: 0 });
  });

  it.each([
    ["t.props", "-\nsell\n", /t.props:1:1: This sentence has 2 rows, but its tree has 6 words/],
    ["t.props", "", /t.props has 0 sentences, but a.mrg has 1 tree/],
    ["t.prop", "a.mrg 0 9 gold sell sell.01 ----- 9:0-rel\n", /t.prop:1:9: Terminal 9 of tree 0 is not a word/],
    ["t.prop", "a.mrg 1 2 gold sell sell.01 ----- 2:0-rel\n", /t.prop:1:1: This line is about tree 1/],
  ])("reports %s that does not fit: %j", (name, text, message) => {
    const result = label({ "a.mrg": TREE, [name]: text }, `a.mrg --targets ${name}`);
    expect(result).toMatchObject({ stdout: EMPTY_BLOCK, stderr: expect.stringMatching(message), status: 1 });
  });
});

describe("-o", () => {
  it("replaces a file only with --force, and takes the format from its name", () => {
    const files = { "a.mrg": TREE, "x.prop": "mine" };
    const refused = label(files, "a.mrg -o x.prop");
    expect([refused.status, readFileSync(refused.at("x.prop"), "utf8")]).toEqual([1, "mine"]);
    expect(readFileSync(label(files, "a.mrg -o x.prop --force").at("x.prop"), "utf8")).toMatch(/^a.mrg 0 2 auto/);
  });

  it("never replaces the trees, nor one file's labels with another's", () => {
    const files = { "a.mrg": TREE, "b/a.mrg": TREE };
    expect(label(files, "a.mrg -o ./a.mrg --force").stderr).toMatch(/would replace their own trees/);
    expect(label(files, "a.mrg b/a.mrg -o out --force").stderr).toMatch(/would both go to/);
  });

  it.each(["1", "2"])("mirrors a folder, in which an unreadable file fails alone (%s jobs)", (jobs) => {
    const files = { "in/a.mrg": Buffer.of(40, 0xff), "in/é 1/b.mrg.gz": gzipSync(TREE), "in/c.mrg": "" };
    const { at, status, stderr } = label(files, `in -o out --jobs ${jobs}`);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^rolecall: in.a.mrg:1: The encoding.*\n$/)]);
    expect(readdirSync(at("out"))).toEqual(["c.props", "é 1"]);
    expect(readFileSync(at("out/é 1/b.props"), "utf8")).toContain("sell.01");
  });
});

describe("the command line", () => {
  it.each([
    ["a.mrg --to xml", 2, /Allowed choices/],
    ["a.mrg --jobs 0", 2, /whole number/],
    ["a.mrg b.mrg --targets a.props", 2, /takes one tree file/],
    ["- --targets -", 2, /cannot be both/],
    ["gone.mrg", 1, /^rolecall: Cannot read gone.mrg: there is no such file or folder.\n$/],
    ["a.props", 1, /holds annotation/],
    ["a.mrg --model gone -o out.props", 1, /^rolecall: .*gone.*\n$/],
    ["a.mrg --model gone -o out.props --jobs 2", 1, /^rolecall: .*gone.*\n$/],
    ["a.mrg --frames gone", 1, /^rolecall: Cannot read gone.*\n$/],
  ])("ends `label %s` with status %i", (args, status, message) => {
    const result = label({ "a.mrg": TREE, "b.mrg": TREE, "a.props": BLOCK }, args);
    expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
    expect(existsSync(result.at("out.props"))).toBe(false);
  });

  it("lists every command, and refuses others", () => {
    const listed = rolecall(["--help"]).stdout.match(/(?<=^ {2})[a-z]+/gm);
    expect(listed).toEqual("label lint score train convert search diff report serve help".split(" "));
    expect([rolecall(["lable"]).status, rolecall([]).status, rolecall(["--version"]).status]).toEqual([2, 2, 0]);
  });

  it.each(["1", "2"])("ends quietly when its reader does (%s jobs)", async (jobs) => {
    const child = spawn(process.execPath, [
      CLI,
      "label",
      folderWith({ "a.mrg": TREE.repeat(50_000) })("a.mrg"),
      "--jobs",
      jobs,
    ]);
    const stderr = child.stderr.toArray();
    await once(child.stdout, "data");
    child.stdout.destroy();
    expect([await once(child, "exit"), await stderr]).toEqual([[0, null], []]);
  });

  it("answers before its input has ended", async () => {
    const child = spawn(process.execPath, [CLI, "label", "-"], { cwd: folderWith()() });
    child.stdin.write(TREE + TREE);
    expect(String(await once(child.stdout, "data"))).toContain("sell.01");
    child.stdin.end();
    await once(child, "exit");
  });

  it("gives the same output and messages with several jobs", () => {
    const trees = Array.from({ length: 600 }, (_, n) => TREE.replace("loaf", n % 250 ? `loaf${n}` : "(loaf")).join("");
    const [one, three] = [1, 3].map((jobs) =>
      rolecall(["label", "-", "--to", "jsonl", "--jobs", `${jobs}`], { input: trees }),
    );
    expect(three).toEqual(one);
    expect(one.stdout.split("\n")).toHaveLength(601);
  });
});

describeWithData("masc/dev", () => {
  it("labels every file, with a block for each tree", () => {
    const at = folderWith();
    const { status, stderr } = rolecall(["label", dataPath("masc/dev"), "-o", at()]);
    expect([status, stderr]).toEqual([0, ""]);
    for (const name of readdirSync(dataPath("masc/dev")).filter((name) => name.endsWith(".mrg"))) {
      const { trees } = readTreebank(readFileSync(dataPath("masc/dev", name), "utf8"));
      const props = readFileSync(at(name.replace(/mrg$/, "props")), "utf8");
      const rows = props
        .trimEnd()
        .split("\n\n")
        .map((block) => block.split("\n").length);
      expect(rows, name).toEqual(trees.map(({ tree }) => Math.max(1, tree.words.length)));
      expect(props, name).toContain("(A0*");
    }
  });
});
