// Checks that labels are explained part by part, and that the glossary covers the corpora.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { CATEGORIES, FUNCTION_TAGS, glossesOf, NULL_ELEMENTS, TAGS } from "../../../server/src/treebank/glossary";
import { parseTree } from "../../../server/src/treebank/parse";
import { nullElementOf } from "../../../server/src/treebank/traces";
import { readTreebank } from "../../../server/src/treebank/treebank";
import { dataPath, describeWithData } from "../../support/data";

test("explains each part of a label", () => {
  const tree = parseTree("(S (NP-SBJ-1 (PRP It)) (PP-PRP-ZZZ=2 (-NONE- *T*-1)) (constructor x))");
  const terms = tree.nodes.map((node) => glossesOf(tree, node).map(({ term }) => term));
  expect(terms).toEqual([["S"], ["NP", "-SBJ", "-1"], ["PRP"], ["PP", "-PRP", "=2"], ["-NONE-", "*T*"], []]);
  expect(glossesOf(tree, tree.nodes[2])[0].meaning).toContain("pronoun");
  expect(glossesOf(tree, tree.nodes[3])[1].meaning).toContain("purpose");
});

describeWithData("the corpora's labels", () => {
  test("in trees", () => {
    const files = globSync(["masc/{train,dev}/*.mrg", "ewt/dev.mrg"], { cwd: dataPath(), absolute: true });
    const unknown = new Set();
    for (const { tree } of files.flatMap((file) => readTreebank(readFileSync(file, "utf8")).trees)) {
      for (const node of tree.nodes) {
        const { category, functionTags } = node.label;
        if (category && !TAGS.has(category) && !CATEGORIES.has(category)) unknown.add(category);
        for (const tag of functionTags) if (!FUNCTION_TAGS.has(tag)) unknown.add(tag);
        if (category === "-NONE-" && !NULL_ELEMENTS.has(nullElementOf(tree, node).kind)) unknown.add(node.word);
      }
    }
    expect(files.length).toBeGreaterThan(1);
    expect([...unknown]).toEqual([]);
  });

  test.each(["ewt/train.gold_conll.gz", "masked/bolt-train.gold_skel.gz", "masked/ontonotes-train.gold_skel.gz"])(
    "in %s",
    (file) => {
      const labels = new Set<string>();
      const text = gunzipSync(readFileSync(dataPath(file))).toString();
      for (const [, tag, phrases] of text.matchAll(/^\S+ +\d+ +\d+ +\S+ +(\S+) +([^*\s]*)\*/gm)) {
        for (const label of [tag, ...phrases.split("(").slice(1)]) labels.add(label);
      }
      expect(labels.size).toBeGreaterThan(50);
      expect([...labels].filter((label) => !TAGS.has(label) && !CATEGORIES.has(label))).toEqual([]);
    },
  );
});
