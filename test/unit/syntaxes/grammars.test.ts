// Checks the grammars against the scopes that test/fixtures/syntaxes marks, and the word patterns.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import annotation from "../../../syntaxes/propbank.language-configuration.json";
import trees from "../../../syntaxes/treebank.language-configuration.json";

const TESTER = createRequire(import.meta.url).resolve("vscode-tmgrammar-test/dist/unit.js");
const GRAMMARS = globSync("syntaxes/*.tmLanguage.json").flatMap((file) => ["--grammar", file]);

test.each(["trees.mrg", "columns.props", "pointers.prop", "unified.gold_conll"])("scopes in %s", (name) => {
  const args = [TESTER, ...GRAMMARS, `test/fixtures/syntaxes/${name}`];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(stdout + stderr).toContain("run successfuly");
  expect(status).toBe(0);
});

test.each([
  [trees, "(NP-SBJ-1 (NFP :\\)) (-NONE- *T*-1))", ["NP-SBJ-1", "NFP", ":\\)", "-NONE-", "*T*-1"]],
  [annotation, "hunt.01 (AM-TMP*) 0:1*7:1-ARG0", ["hunt.01", "AM-TMP", "0:1", "7:1", "ARG0"]],
])("words %#", ({ wordPattern }, line, words) => {
  expect(line.match(new RegExp(wordPattern, "g"))).toEqual(words);
});
