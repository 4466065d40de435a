import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseLabel } from "../../../server/src/treebank/label";
import { parseTree } from "../../../server/src/treebank/parse";
import { segments } from "../../../server/src/treebank/segment";
import { traceChain } from "../../../server/src/treebank/traces";
import { nodeAt, nodeOfSpan, nodesOfSpan, wordOf } from "../../../server/src/treebank/tree";
import { readTreebank, streamSegments } from "../../../server/src/treebank/treebank";
import { dataPath, describeWithData } from "../../support/data";
import { treeText } from "../../support/trees";

/** Each tree's words, then each problem's code and the text that it marks. */
function check(text, sentences, problems = []) {
  const treebank = readTreebank(text);
  expect(treebank.trees.map(({ tree }) => tree.words.map(wordOf).join(" "))).toEqual(sentences);
  expect(treebank.problems.map(({ code, start, end }) => `${code} ${text.slice(start, end)}`)).toEqual(problems);
}

describe("dialects", () => {
  it.each([
    ["a branching root", "( (S (NN Rain) (VBD fell)) (. .) )", ["Rain fell ."]],
    ["null elements", "( (S (NP (-NONE- *PRO*)) (VB Go)))\n(TOP (NP (-NONE- *)))", ["Go", ""]],
    ["bare empty categories and IDs", "( (IP-MAT (NP-SBJ *con*) (C 0) (VBD ran)) (ID A,1))", ["ran"]],
    ["stars that are words", "(ROOT (NP (SYM *) (NFP ***) (SYM \\*) (CD 0)))", ["* *** * 0"]],
    ["escaped brackets", "(ROOT (S (NFP ;\\)) (NFP \\(:) (NN a\\/b)))\n(ROOT (NN x))", [";) (: a/b", "x"]],
    ["a word that ends in a backslash", "(ROOT (S (SYM \\) (NP (SYM \\))))\n(ROOT (NN x))", ["\\ \\", "x"]],
    ["no-break spaces", "(S\u00a0(CD\u00a03\u00a01/2)\u00a0(NN cups))", ["3\u00a01/2 cups"]],
    ["a byte-order mark and CRLF", "\ufeff(S (NN a)\r\n  (NN b))\r\n\r\n(S (NN c))", ["a b", "c"]],
    ["a banner", "*x* (C) us *x*\n\n( (NN a))", ["a"]],
    ["SGML", "<ID>x (y)</ID>\n<S ID=1>\n( (NN a))\n</S>\n<S ID=2>( (NN b))\n</S>", ["a", "b"]],
    ["comments", "/* (one)\n(two) */\n( (NN a))\n# (three)\n( (NN b))", ["a", "b"]],
    ["parser scores", "2 1\n-41.5\n(S1 (NN a))\n-4.2e+01\n(S1 (NN b))", ["a", "b"]],
    ["several trees on a line", "(S (NN a)) (NP (NN b)) (S (NN c))", ["a", "b", "c"]],
    ["lines that are not indented", "(S\n(NP (NN a))\n(S (VB b)))\n(S\n(NN c))", ["a b", "c"]],
    ["an indented file", "  ( (S (NN a)\n     (NN b)))\n  ( (NN c))", ["a b", "c"]],
  ])("reads %s", (_, text, sentences) => check(text, sentences));

  it("splits labels", () => {
    expect(parseLabel("PP-LOC-CLR=2-1")).toMatchObject({
      category: "PP",
      functionTags: ["LOC", "CLR"],
      index: 1,
      gapIndex: 2,
    });
    expect(parseLabel("-LRB-")).toMatchObject({ category: "-LRB-", functionTags: [] });
  });
});

describe("faults", () => {
  it.each([
    ["a failed parse", "(())\n(S1 (NN a))", ["", "a"], ["failed-parse (())"]],
    ["a tag with no word", "(S (NN a) (HYPH ) (NN b))", ["a b"], ["tree-syntax (HYPH )"]],
    ["a stray word", "(S (NP (DT a) (NN b)) z (VBD c))", ["a b c"], ["tree-syntax z"]],
    ["missing tags", "( (S (NP He) (VP saw (NP it)) .))", ["He saw it ."], ["missing-tags ("]],
    ["an unclosed terminal", "(S (DT a (NN b))\n(S (NN c))", ["a b", "c"], ["tree-syntax (DT a"]],
    ["an unclosed tree", "(S (NP (NN a))\n(NP (NN b))\n(S (NN c))", ["a", "b", "c"], ["tree-syntax (S"]],
    ["an early close", "(S (NP (NN a)))\n   (VP (VB b)))\n(S (NN c))", ["a b", "c"], ["tree-syntax )"]],
    [
      "two opposite faults",
      "(S (NP (NN a))\n(S (NN b))\n(S (NN c)))",
      ["a", "b", "c"],
      ["tree-syntax (S", "tree-syntax )"],
    ],
    ["text between trees", "(S (NN a))\noops\n(S (NN b))\nend", ["a", "b"], ["tree-syntax oops", "tree-syntax end"]],
    ["deep nesting", `${"(".repeat(100_000)}\n( (NN a))`, ["", "a"], ["too-large ("]],
    ["a huge sentence", `( (S ${"(NN a) ".repeat(50_000)}))\n( (NN a))`, ["", "a"], ["too-large ("]],
  ])("reports %s", (_, text, sentences, problems) => check(text, sentences, problems));

  const layouts = fc.constantFrom(["", "\n    ", "\n\n"], ["", "\n\t\t", "\n"], ["TOP", " ", "\n"]);

  it("keeps a typed or deleted bracket from damaging other trees", () => {
    const files = layouts.chain(([root, inner, outer]) =>
      fc.tuple(fc.array(treeText(root, inner), { minLength: 3, maxLength: 3 }), fc.constant(outer)),
    );
    fc.assert(
      fc.property(files, fc.nat(), fc.constantFrom("(", ")", "(NP ", ")))", ""), ([trees, outer], seed, typed) => {
        const brackets = [...trees[1].matchAll(/[()]/g)].map((match) => match.index).slice(typed ? 1 : 0);
        const at = brackets[seed % brackets.length];
        const edited = trees[1].slice(0, at) + typed + trees[1].slice(typed ? at : at + 1);
        const read = readTreebank([trees[0], edited, trees[2]].join(outer)).trees;
        expect(read.map(({ tree }) => tree.text.trim())).toEqual([trees[0], edited.trim(), trees[2]]);
        expect(read.map(({ tree }) => tree.problems.length > 0)).toEqual([false, true, false]);
      }),
      { numRuns: 1000 },
    );
  });

  const noise = fc
    .array(
      fc.constantFrom("(", ")", "(S", "(NN a)", "( ", "\n", "\n\n", " ", "x", "\\", "/*", "*/", "<p>", "(ID b)", "7"),
      { maxLength: 40, size: "max" },
    )
    .map((parts) => parts.join(""));

  it("gives consistent trees for any text", () => {
    fc.assert(
      fc.property(noise, (text) => {
        for (const { tree } of readTreebank(text).trees) {
          expect(tree.nodes.map((node) => node.id)).toEqual([...tree.nodes.keys()]);
          expect(tree.nodes.filter((node) => node.word !== undefined)).toEqual(tree.terminals);
          for (const node of tree.nodes.slice(1)) expect(node.endTerminal).toBeGreaterThan(node.firstTerminal);
          for (const node of tree.terminals) expect(node.children).toEqual([]);
        }
      }),
      { numRuns: 2000 },
    );
  });

  it("cuts a stream as it cuts the whole text", async () => {
    await fc.assert(
      fc.asyncProperty(noise, fc.integer({ min: 1, max: 9 }), async (text, size) => {
        async function* pieces() {
          for (let at = 0; at < text.length; at += size) yield text.slice(at, at + size);
        }
        const streamed = [];
        for await (const batch of streamSegments(pieces())) streamed.push(...batch.map((segment) => segment.text));
        expect(streamed).toEqual([...segments(text)].map(({ start, end }) => text.slice(start, end)));
      }),
      { numRuns: 3000 },
    );
  });
});

describe("finding nodes", () => {
  const text = "( (S (NP-SBJ-1 (NNS Owls)) (VP (VBP try) (S (NP-SBJ (-NONE- *PRO*-1)) (VP (TO to) (VB nap))))))";
  const tree = parseTree(text);

  it("finds them by offset and by span", () => {
    expect(nodeAt(tree, text.indexOf("try"))?.label.text).toBe("VBP");
    expect(nodeOfSpan(tree, { start: 2, end: 4 })?.label.text).toBe("S");
    expect(nodeOfSpan(tree, { start: 0, end: 2 })).toBeUndefined();
    expect(nodesOfSpan(tree, { start: 0, end: 2 }).map((node) => node.label.text)).toEqual(["NP-SBJ-1", "VBP"]);
  });

  it("follows traces", () => {
    expect(traceChain(tree, tree.terminals[2].parent).map((node) => node.label.text)).toEqual(["NP-SBJ", "NP-SBJ-1"]);
  });
});

describeWithData("real trees", () => {
  it("have as many words as their columns have rows", () => {
    for (const folder of ["masc/train", "masc/dev", "ewt"]) {
      for (const name of readdirSync(dataPath(folder)).filter((file) => file.endsWith(".mrg"))) {
        const { trees, problems } = readTreebank(readFileSync(dataPath(folder, name), "utf8"));
        const blocks = readFileSync(dataPath(folder, name.replace(/mrg$/, "props")), "utf8")
          .trim()
          .split("\n\n");
        expect(problems, name).toEqual([]);
        expect(
          trees.map(({ tree }) => Math.max(1, tree.words.length)),
          name,
        ).toEqual(blocks.map((block) => block.split("\n").length));
      }
    }
  });
});
