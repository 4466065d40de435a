import { expect, test } from "vitest";
import { rolecall } from "../../support/cli";
import { folderWith } from "../../support/folder";

const OWLS = "( (S (NP-SBJ (NNS Owls)) (VP (VBP eat) (NP (NNS mice))) (. .)) )\n";
const FILES = { "a.mrg": OWLS + OWLS, "a.prop": "a.mrg 1 1 ann eat eat.01 ----- 0:1-ARG0 1:0-rel 2:1-ARGM-TMP\n" };

test("one file is compared with the model, on its own predicates", () => {
  const { stdout, status } = rolecall(["diff", "a.prop"], { cwd: folderWith(FILES)() });
  expect(status).toBe(0);
  expect(stdout).toContain('    A  ARGM-TMP "mice"\n    B  ARG1 "mice"\n');
  expect(stdout).toContain("B: the model, on A's predicates\n1 disagreement\n");
});

test("the model's own predicates come through a pipe", () => {
  const cwd = folderWith(FILES)();
  const input = rolecall(["label", "a.mrg"], { cwd }).stdout;
  expect(rolecall(["diff", "a.prop", "-"], { cwd, input }).stdout).toContain(
    "predicate\n    A  nothing\n    B  eat.01",
  );
});

test("the model needs trees that it can read, and takes the place of a second file", () => {
  const cwd = folderWith({
    "lone.props": "eat (V*)\n",
    "zh.mrg": "( (IP (NP-SBJ (NN 猫)) (VP (VV 吃) (NP-OBJ (NN 鱼)))) )\n",
    "zh.props": "- (A0*)\n吃.01 (V*)\n- (A1*)\n",
  })();
  expect(rolecall(["diff", "lone.props"], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--trees"),
  });
  expect(rolecall(["diff", "zh.props"], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("cannot read 1"),
  });
  expect(rolecall(["diff", "zh.props", "zh.props", "--model", "m"], { cwd }).status).toBe(2);
});
