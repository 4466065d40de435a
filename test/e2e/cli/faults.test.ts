import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { describe, expect, it } from "vitest";
import { lintPaths } from "../../../server/src/workspace/lint";
import { applyFix, fixOf } from "../../../server/src/workspace/lint-fix";
import { CLI, rolecall } from "../../support/cli";
import { folderWith } from "../../support/folder";

const TREE = "( (S (NP-SBJ (PRP We)) (VP (VBD sold) (NP (NN tea)))))\n";
const BLOCK = "-\t(A0*)\nsell.01\t(V*)\n-\t(A1*)\n\n";
const line = (file: string, tree = 0) => `${file} ${tree} 1 gold sell sell.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG1\n`;

/** Every file in the folder and around it, hidden ones too. */
function contents(at: (name?: string) => string): Record<string, string> {
  const names = globSync("**", { cwd: at(".."), dot: true });
  return Object.fromEntries(names.map((name) => [name, readFileSync(at(`../${name}`), "utf8")]));
}

describe.skipIf(process.platform === "win32")("with room for only a part of the result", () => {
  const lines = Array.from({ length: 100 }, (_, tree) => line("a.mrg", tree)).join("");
  const files = { "a.mrg": TREE.repeat(100), "a.prop": lines + line("a.mrg"), old: "mine" };
  const cramped = (cwd: string, command: string) =>
    spawnSync("sh", ["-c", `ulimit -f 1; "$0" "$1" ${command}`, process.execPath, CLI], { cwd, encoding: "utf8" });
  const failure = { status: 1, stderr: expect.stringMatching(/^rolecall: Cannot write .* than the system allows.$/m) };

  it.each(["label a.mrg -o old --force", "convert a.prop --to jsonl -o old --force", "lint a.mrg --fix --no-model"])(
    "`%s` says so and changes nothing",
    (command) => {
      const at = folderWith(files);
      const before = contents(at);
      expect(cramped(at(), command)).toMatchObject(failure);
      expect(contents(at)).toEqual(before);
    },
  );

  it.each(["convert a.prop --to jsonl", "search NP a.mrg"])("`%s > file` does not pass for done", (command) => {
    expect(cramped(folderWith(files)(), `${command} > new`)).toMatchObject(failure);
  });
});

it("a thread that dies ends the job, and leaves the old file", () => {
  const at = folderWith({
    "a.mrg": TREE.repeat(200),
    old: "mine",
    "die.cjs": 'if (!require("node:worker_threads").isMainThread) setImmediate(() => process.exit(1));',
  });
  const before = contents(at);
  const result = rolecall("label a.mrg -o old --force --jobs 2".split(" "), { cwd: at(), node: ["-r", "./die.cjs"] });
  expect(result).toMatchObject({ status: 1, stderr: "rolecall: A labelling thread failed: it was stopped.\n" });
  expect(contents(at)).toEqual(before);
});

it("a read-only companion is not fixed, and the others are", () => {
  const [a, b] = [line("a.mrg"), line("b.mrg")];
  const at = folderWith({ "a.mrg": TREE, "a.prop": a + a, "b.mrg": TREE, "b.prop": b + b });
  chmodSync(at("a.prop"), 0o444);
  const result = rolecall(["lint", ".", "--fix", "--no-model"], { cwd: at() });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("a.prop: it is read-only.") });
  expect(contents(at)).toMatchObject({ "work/a.prop": a + a, "work/b.prop": b });
});

it("a companion that is deleted while it is checked is not written again", async () => {
  const at = folderWith({ "a.mrg": TREE, "a.prop": line("a.mrg").repeat(2) });
  const fixes = [];
  for await (const linted of lintPaths([at()])) fixes.push(fixOf(linted) ?? []);
  rmSync(at("a.prop"));
  await expect(applyFix(fixes.flat()[0])).rejects.toThrow(/a.prop: there is no such file/);
  expect(contents(at)).toEqual({ "work/a.mrg": TREE });
});

describe("paths", () => {
  it.each(["../outside.mrg", "..\\outside.mrg"])("%s in a line is never followed", (field) => {
    const at = folderWith({ "prop.txt": line(field).repeat(2) });
    writeFileSync(at("../outside.mrg"), TREE);
    const { "work/prop.txt": _, ...before } = contents(at);
    expect(rolecall(["lint", ".", "--fix", "--no-model"], { cwd: at() }).stdout).toContain("[missing-trees]");
    expect(rolecall(["convert", "prop.txt", "--to", "props", "-o", "out"], { cwd: at() }).status).toBe(1);
    expect(contents(at)).toEqual({ ...before, "work/prop.txt": expect.any(String) });
  });

  it("may have spaces, any script and Windows separators", () => {
    const at = folderWith({
      "é 1/树 a.mrg": TREE,
      "é 2/树 a.mrg": "( (INTJ (UH Oh)))\n",
      "prop.txt": line("C:\\My corpus\\é 1\\树 a.mrg"),
    });
    expect(rolecall(["convert", "prop.txt", "--to", "props"], { cwd: at() }).stdout).toBe(BLOCK);
  });

  it("do not turn the lines that name them into comments", () => {
    const at = folderWith({ "#1 a.mrg": TREE });
    rolecall(["label", "#1 a.mrg", "-o", "#1 a.prop"], { cwd: at() });
    expect(rolecall(["convert", "#1 a.prop", "--to", "props"], { cwd: at() }).stdout).toBe(BLOCK);
  });
});
