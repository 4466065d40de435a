// Runs the pre-commit hook as docs/lint.md prints it, under git itself.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { installedPath } from "../../../server/src/workspace/installation";
import { CLI, rolecall } from "../../support/cli";
import { folderWith } from "../../support/folder";

const [, HOOK] = /```sh\n(#!\/bin\/sh\n.*?)```/s.exec(readFileSync(installedPath("docs/lint.md"), "utf8"));
const OWLS = "( (S (NP-SBJ (NNS Owls)) (VP (VBP hunt) (NP (NNS voles)))) )\n";
const hunt = (last) => `a.mrg 0 1 gold hunt hunt.01 ----- 0:1-ARG0 1:0-rel ${last}\n`;

test.skipIf(process.platform === "win32")("the hook stops new faults, and lets known ones and other files pass", () => {
  const at = folderWith({ "my corpus/a.mrg": OWLS, "my corpus/a.prop": hunt("2:1-ARG0"), "../bin/config": "" });
  writeFileSync(at("../bin/rolecall"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, { mode: 0o755 });
  const env = {
    PATH: `${at("../bin")}${path.delimiter}${process.env.PATH}`,
    GIT_CONFIG_GLOBAL: at("../bin/config"),
    GIT_CONFIG_NOSYSTEM: "1",
  };
  const git = (...args) =>
    spawnSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", ...args], {
      cwd: at(),
      env,
      encoding: "utf8",
    });
  const commit = (files) => {
    for (const [name, text] of Object.entries(files)) writeFileSync(at(name), text);
    git("add", ".");
    const { status, stderr } = git("commit", "-qm", "Change");
    return { status, stderr };
  };
  git("init", "-q");
  writeFileSync(at(".git/hooks/pre-commit"), HOOK, { mode: 0o755 });
  rolecall(["lint", ".", "--write-baseline", "lint-baseline.json"], { cwd: at() });

  expect(commit({})).toEqual({ status: 0, stderr: "No problems in 2 files, besides 1 in the baseline.\n" });
  expect(commit({ "notes.txt": "(((\n" })).toEqual({ status: 0, stderr: "" });
  expect(commit({ "Directory.Build.props": "<Project/>\n" }).status).toBe(0);
  expect(commit({ "my corpus/a.prop": hunt("2:1-ARGM-XYZ") })).toEqual({
    status: 1,
    stderr: expect.stringContaining("[unknown-label]"),
  });
  expect(commit({ "my corpus/a.prop": hunt("2:1-ARG1") }).status).toBe(0);
  expect(commit({ "my corpus/a.mrg": "( (INTJ (UH Hush)) )\n" })).toEqual({
    status: 1,
    stderr: expect.stringContaining("[stale-annotation]"),
  });
});
