import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { rolecall } from "../../support/cli";
import { folderWith } from "../../support/folder";

const TREE = `( (S (NP-SBJ (NNS <script>Owls)) (VP (VBP have)
  (VP (VP (VBN hunted)) (CC and) (VP (VBN slept)) (CC and) (VP (VBN flown))))) )\n`;
const LINES = `a.mrg 0 2 gold hunt hunt.01 ----- 0:1-ARG0 2:0-rel
a.mrg 0 4 auto sleep <b>sleep.01 ----- 0:1-ARG1 4:0-rel\n`;
const FILES = { "c/a.mrg": TREE, "c/a.prop": LINES };
const textOf = (page) => page.replace(/<style>.*<\/style>/s, "").replace(/(\s*<[^>]+>)+\s*/g, " ");

test("the page has the progress, the frequencies, and each transition with its example", () => {
  const at = folderWith(FILES);
  expect(rolecall(["report", "c", "-o", "r.html"], { cwd: at() })).toEqual({ status: 0, stdout: "", stderr: "" });
  const text = textOf(readFileSync(at("r.html"), "utf8"));
  expect(text).toContain("labelled: 1 labelled by the model, not reviewed: 1 main verbs without a proposition: 1");
  expect(text).toMatch(/ a.mrg 1 of 3 · 33% Roles ARG0 1 ARG1 1 Rolesets hunt.01 1 &#60;b&#62;sleep.01 1/);
  expect(text).toMatch(/ARG0, then ARG1 &#60;script&#62;Owls have hunted .* ARG0 of hunt.01, ARG1 of .* · a.mrg:1/);
});

test("its policy allows its own style sheet and nothing else", () => {
  const { stdout } = rolecall(["report", "c", "--examples", "0"], { cwd: folderWith(FILES)() });
  const hash = createHash("sha256")
    .update(/<style>(.*)<\/style>/s.exec(stdout)[1])
    .digest("base64");
  expect(stdout).toContain(`content="default-src 'none'; style-src 'sha256-${hash}';`);
  expect(stdout).not.toMatch(/<script|href=|src=| style=|Owls/);
});

test("it replaces nothing unasked, and nothing but a page", () => {
  const cwd = folderWith({ ...FILES, "r.html": "mine" })();
  expect(rolecall(["report", "c", "-o", "r.html"], { cwd }).stderr).toContain("--force");
  expect(rolecall(["report", "c", "-o", "c/a.prop", "--force"], { cwd }).status).toBe(2);
});

test("a corpus without annotation has a report, and a damaged one says so", () => {
  const cwd = folderWith({ "new/a.mrg": TREE, "bad/a.mrg": TREE, "bad/a.props": "-\n", "none/x.txt": "" })();
  expect(rolecall(["report", "new"], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("0 of 3 · 0%"),
  });
  expect(rolecall(["report", "bad"], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("The counts may be short"),
    stderr: expect.stringContaining("a.props:1:1"),
  });
  expect(rolecall(["report", `${cwd}/bad`]).stdout).not.toContain(cwd);
  expect(rolecall(["report", "none"], { cwd })).toMatchObject({ status: 1, stdout: "" });
});
