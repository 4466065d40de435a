// A user's model must give the same answers in every later release. The fixtures were trained on invented sentences.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { ModelLabeller } from "../../../server/src/srl/labeller";
import { decodeModel } from "../../../server/src/srl/model-file";
import { parseTree } from "../../../server/src/treebank/parse";

const TREES = [
  "(TOP (S (NP (NNS dogs)) (VP (VBP chase) (NP (NNS hens)) (PP (IN in) (NP (NNS barns)))) (. .)))",
  "( (S (NP-SBJ-1 (NNS dogs)) (VP (VBP try) (S (NP-SBJ (-NONE- *PRO*-1)) (VP (TO to) (VP (VB like) (NP (NNS owls)))))) (. .)))",
];

it("runs a model of format 1 as it always did", () => {
  const bytes = gunzipSync(readFileSync(new URL("../../fixtures/models/format-1.bin.gz", import.meta.url)));
  const labeller = new ModelLabeller(decodeModel(bytes));
  const answers = TREES.map(parseTree).flatMap((tree) =>
    labeller
      .label(tree, labeller.findPredicates(tree))
      .map(({ rolesets: [best], args }) =>
        [
          `${best.roleset} ${best.probability.toFixed(4)}`,
          ...args.map(({ role, confidence }) => `${role} ${confidence.toFixed(4)}`),
        ].join(", "),
      ),
  );
  expect(answers).toMatchInlineSnapshot(`
    [
      "chase.01 1.0000, ARG0 0.9960, ARG1 0.9970, ARGM-LOC 0.5443",
      "try.01 0.6711, ARG0 0.9984, ARG1 0.9972",
      "like.01 1.0000, ARG0 0.9956, ARG1 0.9979",
    ]
  `);
});
