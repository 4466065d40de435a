import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { applyPatch } from "diff";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { RULES } from "../../../server/src/lint/rules";
import { CLI, rolecall } from "../../support/cli";
import { dataPath, describeWithData } from "../../support/data";
import { folderWith } from "../../support/folder";

const OWLS = "( (S (NP-SBJ (NNS Owls)) (VP (VBP hunt) (NP (NNS voles)))) )\n";
const BATS = "( (S (NP-SBJ (DT The) (NNS bats)) (VP (VBP chase) (NP (NNS moths)))) )\n";
const HUSH = "( (INTJ (UH Hush)) )\n";
const hunt = (tree: number, last = "2:1-ARG1") => `a.mrg ${tree} 1 gold hunt hunt.01 ----- 0:1-ARG0 1:0-rel ${last}\n`;
const chase = (tree: number, last = "3:1-ARG1") =>
  `a.mrg ${tree} 2 gold chase chase.01 ----- 0:1-ARG0 2:0-rel ${last}\n`;

function lint(cwd: string, ...args: string[]) {
  return rolecall(["lint", "--no-model", ...args], { cwd });
}

function brief(cwd: string, ...args: string[]): string[] {
  const reports = JSON.parse(lint(cwd, "--format", "json", ...args).stdout);
  return reports.map(({ file, line, column, severity, code }) => `${file}:${line}:${column} ${severity} ${code}`);
}

describe("output", () => {
  const files = { "my corpus/a.mrg": OWLS, "my corpus/a.prop": hunt(0, "2:1-ARG0") };

  test("text has the place, the related place and the totals; a warning does not fail", () => {
    const at = folderWith(files);
    expect(lint(at("my corpus"), ".")).toEqual({
      status: 0,
      stdout: "a.prop:1:52: warning: hunt.01 has ARG0 twice. [duplicate-role]\n  a.prop:1:35: The other ARG0.\n",
      stderr: "1 warning in 2 files.\n",
    });
    expect(lint(at(), ".", "--fail-on", "warning").status).toBe(1);
    expect(lint(at(), ".", "--severity", "error").stdout).toBe("");
  });

  test("an error fails the run even when the reader has gone", async () => {
    const cwd = folderWith({ "a.mrg": "( (S (NP (NN Rain))\n", "b.mrg": OWLS })();
    const child = spawn(process.execPath, [CLI, "lint", "--no-model", "."], { cwd });
    child.stdout.destroy();
    expect((await once(child, "exit"))[0]).toBe(1);
  });

  test("JSON has exactly the documented fields, and the project file's severity", () => {
    const at = folderWith({ ...files, "rolecall.json": '{ "rules": { "duplicate-role": "error" } }' });
    const { stdout, status } = lint(at("my corpus"), "a.mrg", "--format", "json");
    expect(JSON.parse(stdout)).toEqual([
      {
        file: "a.prop",
        line: 1,
        column: 52,
        severity: "error",
        code: "duplicate-role",
        message: "hunt.01 has ARG0 twice.",
      },
    ]);
    expect(status).toBe(1);
  });

  test("SARIF has the rule, a relative URI and the range", () => {
    const at = folderWith(files);
    const { version, runs } = JSON.parse(lint(at(), at(), "--format", "sarif").stdout);
    const [result] = runs[0].results;
    expect(version).toBe("2.1.0");
    expect(runs[0].tool.driver.rules[result.ruleIndex].id).toBe("duplicate-role");
    expect(result.locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: "my%20corpus/a.prop" },
      region: { startLine: 1, startColumn: 52, endLine: 1, endColumn: 60 },
    });
    expect(result.relatedLocations[0].physicalLocation.region.startColumn).toBe(35);
  });

  test.each(["text", "json", "sarif"])("%s passes no control character on", (format) => {
    const input = "( (S (NN owl) \u001b[2J\u009b1m (VB go)) )\n";
    const { stdout, status } = rolecall(["lint", "-", "--format", format], { input });
    expect(stdout).toContain("2J");
    expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
    expect(status).toBe(1);
  });

  test.each([
    [[], 2, "missing required argument"],
    [[".", "--format", "xml"], 2, "Allowed choices"],
    [["-", "--fix"], 2, "standard input"],
    [["."], 1, "There are no trees"],
    [[".", "--encoding", "klingon"], 1, "not a known encoding"],
    [[".", "--baseline", "none.json"], 1, "Cannot read none.json"],
  ])("%j ends with %i", (args, status, message) => {
    expect(lint(folderWith()(), ...args)).toMatchObject({ status, stderr: expect.stringContaining(message) });
  });
});

describe("awkward files", () => {
  const frame = (lemma: string, extra: string) =>
    `<frameset><predicate lemma="${lemma}"><roleset id="${lemma}.01" name="x"><roles>\n<role n="0"/>${extra}<role n="1"/></roles></roleset></predicate></frameset>`;

  test.each([
    ["escapes", { "a.mrg": "( (S (NP (NN Tea)) (VP (VBZ warms) (NFP ;\\)) (SYM \\*))) )\n" }, []],
    ["a branching root", { "a.mrg": OWLS.replace(")) )", ")) (. .) )"), "a.prop": hunt(0) }, []],
    [
      "a failed parse and a wordless tree",
      { "a.mrg": `(())\n( (NP (-NONE- *PRO*)) )\n${OWLS}`, "a.prop": hunt(2) },
      ["a.mrg:1:1 info failed-parse"],
    ],
    ["an empty tag", { "a.mrg": "( (NP (NN sea) (HYPH ) (NN owl)) )\n" }, ["a.mrg:1:16 error tree-syntax"]],
    ["untagged words", { "a.mrg": "( (S (NP Owls) (VP hunt (NP fat voles))) )\n" }, ["a.mrg:1:1 info missing-tags"]],
    [
      "a stray token",
      { "a.psd": "( (IP-MAT (NP-SBJ *pro*) z (VBD sang)) (ID TALE,1.1))\n" },
      ["a.psd:1:26 error tree-syntax"],
    ],
    [
      "a verb in pieces",
      {
        "a.mrg": "(TOP (S (NP (PRP I)) (VP (VBD woke) (NP (PRP her)) (PRT (RP up)))))\n",
        "a.props": "- (A0*)\nwake (V*)\n- (A1*)\n- (C-V*)\n",
      },
      [],
    ],
    ["a missing column", { "a.props": "- (A0*)\nhope (V*)\nwin (A1*)\n" }, ["a.props:3:1 error column-count"]],
    [
      "a lemma with no frameset",
      {
        "a.gold_conll":
          "#begin document (d); part 000\nd 0 0 Owls NNS (TOP(S(NP*) owl - 1 - * (ARG0*) -\n" +
          "d 0 1 hunt VBP (VP*))) hunt 01 - - * (V*) -\n\n#end document\n",
      },
      [],
    ],
    ["a banner", { "a.mrg": `*x*x*x*\n*x* (C) 1999 *x*\n*x*x*x*\n\n${OWLS}`, "a.prop": hunt(0) }, []],
  ])("%s", (_, files, expected) => {
    expect(brief(folderWith(files)(), ".")).toEqual(expected);
  });

  test("an ill-formed frame file", () => {
    const at = folderWith({
      "a.mrg": OWLS + BATS,
      "a.prop": hunt(0, "2:1-ARG4") + chase(1, "3:1-ARG3"),
      "f/hunt.xml": frame("hunt", "</role>"),
      "f/chase.xml": frame("chase", ""),
    });
    expect(brief(at(), "a.mrg", "--frames", "f")).toEqual([
      "a.prop:2:54 warning unknown-role",
      expect.stringMatching(/^f.hunt.xml:2:\d+ warning frame-syntax/),
    ]);
  });

  test("a legacy encoding", () => {
    const at = folderWith({
      "a.fid": iconv.encode("<S ID=1>\n( (IP (NP-SBJ (NN 老鹰)) (VP (VV 飞))) )\n</S>\n", "gb2312"),
      "a.prop": "a.fid 0 1 gold 飞.01 ----- 0:1-ARG0 1:0-rel\n",
    });
    expect(brief(at(), ".", "--encoding", "gb2312")).toEqual([]);
    expect(lint(at(), ".")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^a.fid:2:1: error: .*--encoding.*\n$/),
    });
  });
});

describe("--fix", () => {
  test("does what --diff shows, keeps the encoding and line ends, and leaves choices alone", () => {
    const stored = (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
    const before = hunt(0) + hunt(0) + chase(1, "3:1-ARG0");
    const at = folderWith({ "a.mrg": OWLS + BATS, "a.prop": stored(before) });
    const after = hunt(0) + chase(1, "3:1-ARG0");
    const { stdout } = lint(at(), ".", "--diff");
    expect(readFileSync(at("a.prop"))).toEqual(stored(before));
    expect(applyPatch(before, stdout)).toBe(after);
    expect(brief(at(), ".", "--fix")).toEqual(["a.prop:2:54 warning duplicate-role"]);
    expect(readFileSync(at("a.prop"))).toEqual(stored(after));
    expect(readdirSync(at())).toEqual(["a.mrg", "a.prop"]);
  });

  test("realigns stale lines, and only the named tree file's", () => {
    const other = hunt(0).replace("a.mrg", "b.mrg");
    const at = folderWith({
      "a.mrg": HUSH + OWLS + BATS,
      "b.mrg": HUSH + OWLS,
      "prop.txt": hunt(0) + other + chase(1),
    });
    expect(lint(at(), "a.mrg")).toMatchObject({ status: 1, stderr: expect.stringContaining("--fix mends 1") });
    expect(lint(at(), "a.mrg", "--fix")).toMatchObject({ status: 0, stdout: "" });
    expect(readFileSync(at("prop.txt"), "utf8")).toBe(hunt(1) + other + chase(2));
  });
});

test.each(["role-transition", "unlikely-role"] as const)(
  "the model finds the example of %s, and --fix leaves it",
  (code) => {
    const { example } = RULES[code];
    const at = folderWith(example);
    const { stdout, status } = rolecall(["lint", ".", "--fix", "--format", "json"], { cwd: at() });
    expect(JSON.parse(stdout)).toEqual([expect.objectContaining({ code, severity: RULES[code].severity })]);
    expect(status).toBe(0);
    for (const [name, text] of Object.entries(example)) expect(readFileSync(at(name), "utf8")).toBe(text);
  },
);

describe("a baseline", () => {
  test("excuses old faults after lines and trees have moved, from any folder, and no new one", () => {
    const at = folderWith({ "c/a.mrg": OWLS + BATS, "c/a.prop": hunt(0, "2:1-ARG0") + chase(1) });
    expect(lint(at(), "c", "--write-baseline", "known.json").status).toBe(0);
    writeFileSync(at("c/a.mrg"), HUSH + OWLS + BATS);
    writeFileSync(at("c/a.prop"), chase(2) + hunt(1, "2:1-ARG0"));
    expect(lint(at("c"), ".", "--baseline", "../known.json", "--fail-on", "warning")).toEqual({
      status: 0,
      stdout: "",
      stderr: "No problems in 2 files, besides 1 in the baseline.\n",
    });
    writeFileSync(at("c/a.prop"), chase(2, "3:1-ARG0") + hunt(1));
    expect(brief(at("c"), ".", "--baseline", "../known.json")).toEqual(["a.prop:1:54 warning duplicate-role"]);
  });

  test("replaces no file without --force", () => {
    const at = folderWith({ "a.mrg": OWLS, "known.json": "mine" });
    expect(lint(at(), ".", "--write-baseline", "known.json").status).toBe(1);
    expect(readFileSync(at("known.json"), "utf8")).toBe("mine");
    expect(lint(at(), ".", "--write-baseline", "known.json", "--force").status).toBe(0);
  });
});

describeWithData("the corpora", () => {
  test.each([
    ["masc/dev", 1_824],
    ["masc/train", 8_731],
    ["ewt/dev.props", 4_977],
    ["ewt/dev.gold_conll.gz", 4_977],
  ])(
    "%s has no error and few warnings",
    (name, propositions) => {
      const { stdout, status } = rolecall(["lint", dataPath(name), "--format", "json", "--severity", "warning"]);
      expect(status).toBe(0);
      expect(JSON.parse(stdout).length).toBeLessThanOrEqual((5 * propositions) / 1000);
    },
    300_000,
  );

  test("masc/drifted is reported, and repaired as far as is certain", () => {
    const at = folderWith();
    cpSync(dataPath("masc/drifted"), at(), { recursive: true });
    for (const name of ["", ...readdirSync(at())]) chmodSync(at(name), 0o755);
    const errors = (...args: string[]) => brief(at(), ".", "--severity", "error", ...args);
    const filesOf = (reports: string[]) => [...new Set(reports.map((report) => report.split(":")[0]))];
    const before = errors();
    const sound = /^(chZ|lw1)\./;
    expect(filesOf(before.filter((report) => report.endsWith("stale-annotation")))).toEqual(
      readdirSync(at()).filter((name) => name.endsWith(".prop") && !sound.test(name)),
    );
    expect(before.filter((report) => report.endsWith("tree-syntax"))).toEqual([
      "enron-thread-159550.mrg:349:27 error tree-syntax",
      "enron-thread-159550.mrg:451:27 error tree-syntax",
    ]);
    expect(filesOf(errors("--fix"))).toEqual(["enron-thread-159550.mrg", "enron-thread-159550.prop"]);
    expect(lint(at(), ".", "--diff").stdout).toBe("");
  });
});
