import fc from "fast-check";
import { expect, test } from "vitest";
import { moveInto, moveOut, relabel, unwrap, wrap } from "../../../server/src/treebank/edit";
import { insertTrace, renameIndex } from "../../../server/src/treebank/edit-indices";
import { parseTree } from "../../../server/src/treebank/parse";
import { InputError } from "../../../server/src/treebank/problem";
import { applyEdits, type TextEdit } from "../../../server/src/treebank/text-edit";
import { nodeAt, type Tree, type TreeNode } from "../../../server/src/treebank/tree";
import { treeText } from "../../support/trees";

type Edit = (tree: Tree, node: TreeNode) => TextEdit[];

/** Edits the node at `$0`. */
function edited(fixture: string, edit: Edit): string {
  const tree = parseTree(fixture.replace("$0", ""));
  return applyEdits(tree.text, edit(tree, nodeAt(tree, fixture.indexOf("$0")) as TreeNode));
}

const previous: Edit = (tree, node) => moveInto(tree, node, "previous");
const next: Edit = (tree, node) => moveInto(tree, node, "next");
const trace: Edit = (tree, node) =>
  insertTrace(tree, node, "next", { kind: "*T*", label: "NP", antecedent: tree.nodes[1] });

test.each<[string, Edit, string]>([
  [
    "(NP $0(JJ a) (NN b) (NN c))",
    (tree, node) => wrap(tree, node, tree.nodes[2], "NML"),
    "(NP (NML (JJ a) (NN b)) (NN c))",
  ],
  ["(NP $0(NML (JJ a) (NN b)) (NN c))", unwrap, "(NP (JJ a) (NN b) (NN c))"],
  ["(VP (NP (NN a))\n  $0(PP (IN b)))", previous, "(VP (NP (NN a)\n  (PP (IN b))))"],
  ["(S $0(RB a) (VP (VB b)))", next, "(S (VP (RB a) (VB b)))"],
  ["(S (VP $0(RB a) (VB b)))", moveOut, "(S (RB a) (VP (VB b)))"],
  ["(S (VP (VB a) $0(RB b)))", moveOut, "(S (VP (VB a)) (RB b))"],
  ["(S $0(NP (NN a)))", (tree, node) => relabel(tree, node, "NP-SBJ"), "(S (NP-SBJ (NN a)))"],
  ["(S (WHNP (WP a)) (VP-1 $0(VB b)))", trace, "(S (WHNP-2 (WP a)) (VP-1 (VB b) (NP (-NONE- *T*-2))))"],
  ["(S (NP-3 (NN a))\n   $0(VP (VB b)))", trace, "(S (NP-3 (NN a))\n   (VP (VB b))\n   (NP (-NONE- *T*-3)))"],
  [
    "$0(S (NP-SBJ-1 (CD 2-1)) (PP=1 (-NONE- *T*-1)) (NP-11 (NN b)))",
    (tree) => renameIndex(tree, 1, "4"),
    "(S (NP-SBJ-4 (CD 2-1)) (PP=4 (-NONE- *T*-4)) (NP-11 (NN b)))",
  ],
])("%s", (fixture, edit, expected) => {
  expect(edited(fixture, edit)).toBe(expected);
});

test.each<[string, Edit, string]>([
  ["(S (NP $0(NN a)))", unwrap, "A word keeps its tag"],
  ["(S (VP (VB a) $0(NN b) (RB c)))", moveOut, "first or last"],
  ["(S (VB a) $0(NN b))", previous, "no previous sister"],
  ["(S (VB a) $0(NN b))", (tree, node) => relabel(tree, node, "-NONE-"), "which words"],
  ["(S (VB a) $0(NN b))", (tree, node) => relabel(tree, node, "NN) (X"), "no spaces or brackets"],
  ["(S $0(NP (NN a) (VB b)", unwrap, "Mend"],
  ["$0(S (NP-1 (NN a)) (NP-2 (NN b)))", (tree) => renameIndex(tree, 1, "2"), "already uses"],
])("%s is refused", (fixture, edit, message) => {
  expect(() => edited(fixture, edit)).toThrow(message);
});

test("every edit is refused, or keeps the words and changes the number of nodes as it says", () => {
  const edits: [Edit, number][] = [
    [(tree, node) => wrap(tree, node, node, "X"), 1],
    [unwrap, -1],
    [previous, 0],
    [next, 0],
    [moveOut, 0],
    [trace, 2],
  ];
  fc.assert(
    fc.property(treeText("", "\n  "), fc.nat(), fc.constantFrom(...edits), (text, at, [edit, growth]) => {
      const tree = parseTree(text);
      let result: Tree;
      try {
        result = parseTree(applyEdits(text, edit(tree, tree.nodes[at % tree.nodes.length])));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(`${error}`).not.toContain("which words");
        return;
      }
      expect(result.problems).toEqual([]);
      expect(result.words.map(({ word }) => word)).toEqual(tree.words.map(({ word }) => word));
      expect(result.nodes.length).toBe(tree.nodes.length + growth);
    }),
    { numRuns: 1000 },
  );
});
