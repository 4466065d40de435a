// Checks the drawing and the LaTeX of a whole tree.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePointer } from "../../../server/src/propbank/pointer";
import { treeForest } from "../../../server/src/render/forest";
import { layOut } from "../../../server/src/render/layout";
import { treeSvg } from "../../../server/src/render/tree";
import { figureOf, foldsToFit } from "../../../server/src/render/tree-figure";
import { parseTree } from "../../../server/src/treebank/parse";
import { treeText } from "../../support/trees";
import { AWKWARD_SHOWN, AWKWARD_WORDS, elementsOf, textsOf } from "./support";

const tree = parseTree("( (S (NP-SBJ-1 (DT The) (NN vole)) (VP (VBD was) (VP (VBN seen) (NP (-NONE- *-1))))))");
const proposition = {
  word: 3,
  lemma: "see",
  rel: [{ start: 3, end: 4 }],
  args: [{ role: "ARG1", spans: [{ start: 0, end: 2 }], pointer: parsePointer("0:1*4:1"), confidence: 0.4 }],
};
const withClass = (svg: string, name: string) =>
  elementsOf(svg).flatMap(({ attributes }) => (attributes.class?.split(" ").includes(name) ? attributes : []));

test("nodes say their label, roles and words", () => {
  const view = { proposition, suggested: true, unsureBelow: 0.5, selected: 8, folded: new Set([2]) };
  const nodes = withClass(treeSvg(tree, view, "classes"), "node");
  expect(nodes.map((node) => `${node.id} ${node["aria-level"]} ${node["aria-label"]}`)).toEqual([
    "node-1 1 S, The vole was seen",
    "node-2 2 NP-SBJ-1, suggested ARG1?, The vole",
    "node-5 2 VP, was seen",
    "node-6 3 VBD, was",
    "node-7 3 VP, seen",
    "node-8 4 VBN, suggested V, seen",
    "node-9 4 NP, suggested ARG1?, *-1",
    "node-10 5 -NONE-, *-1",
  ]);
  expect(nodes.filter((node) => node["aria-selected"] === "true").map(({ id }) => id)).toEqual(["node-8"]);
  expect(nodes.filter((node) => node["aria-expanded"] === "false").map(({ id }) => id)).toEqual(["node-2"]);
});

test("a trace is linked while both ends are in view", () => {
  expect(withClass(treeSvg(tree, {}, "light"), "trace")).toMatchObject([
    { "data-trace": "10", "data-antecedent": "2" },
  ]);
  expect(withClass(treeSvg(tree, { folded: new Set([7]) }, "light"), "trace")).toEqual([]);
});

test("the panel's colours all come from the style sheet", () => {
  const svg = treeSvg(tree, { proposition }, "classes");
  const sheet = readFileSync("client/media/drawing.css", "utf8");
  expect(svg).not.toMatch(/ (style|fill|stroke)=/);
  for (const [name] of svg.matchAll(/(?<=class="|class="\S+ )(fill|stroke)-\w+/g))
    expect(sheet).toContain(`.${name} {`);
});

test("words appear as typed", () => {
  const awkward = parseTree(`(S ${AWKWARD_WORDS.map((word) => `(NN ${word})`).join(" ")})`);
  expect(textsOf(treeSvg(awkward, {}, "dark"))).toEqual(["S", ...AWKWARD_SHOWN.flatMap((word) => ["NN", word])]);
});

test("words keep their order, and no label reaches over a word outside its phrase", () => {
  fc.assert(
    fc.property(treeText(), fc.nat(), (text, pick) => {
      const own = parseTree(text);
      const { firstWord: start, endWord: end } = own.nodes[pick % own.nodes.length];
      const args = [{ role: "R-ARGM-TMP-AND-LONGER", spans: [{ start, end }] }];
      const { nodes, width } = layOut(figureOf(own, { proposition: { ...proposition, args } }), 30);
      const boxes = nodes.map(({ x, figure }) => ({
        ...figure.node,
        left: x - figure.width / 2,
        right: x + figure.width / 2,
      }));
      expect(boxes.every(({ left, right }) => left > -1e-6 && right < width + 1e-6)).toBe(true);
      expect(boxes.every((a) => boxes.every((b) => a.endTerminal > b.firstTerminal || a.right < b.left))).toBe(true);
    }),
  );
});

test("half-typed trees are drawn", () => {
  fc.assert(
    fc.property(treeText(), fc.nat(), (text, cut) => {
      const own = parseTree(text.slice(0, cut % text.length));
      const svg = treeSvg(
        own,
        { proposition, folded: foldsToFit(own, { proposition }, { width: 200, height: 200 }) },
        "classes",
      );
      expect(withClass(svg, "node").length).toBeGreaterThan(0);
      expect(svg).not.toMatch(/NaN|undefined|Infinity/);
    }),
  );
});

test("a hundred words fold to a screen's width with their roles in view", () => {
  const phrase = `(NP (NN owl) ${"(PP (IN near) (NP (NN barn) ".repeat(25)}${"))".repeat(25)})`;
  const long = parseTree(`(S ${phrase} (VP (VBD saw) ${phrase}))`);
  const args = [
    { role: "ARG0", spans: [{ start: 0, end: 51 }] },
    { role: "ARG1", spans: [{ start: 52, end: 103 }] },
  ];
  const view = { proposition: { word: 51, lemma: "see", rel: [{ start: 51, end: 52 }], args } };
  const svg = treeSvg(long, { ...view, folded: foldsToFit(long, view, { width: 900, height: 600 }) }, "light");
  expect(Number(elementsOf(svg)[0].attributes.width)).toSatisfy((width) => width > 750 && width <= 900);
  expect(textsOf(svg)).toEqual(expect.arrayContaining(["ARG0", "V", "saw", "ARG1"]));
  expect(foldsToFit(tree, { proposition }, { width: 900, height: 600 }).size).toBe(0);
});

test("a folded phrase wraps, and keeps its last word", () => {
  const wordsOf = (words: string) => {
    const own = parseTree(`(NP ${words.replace(/\S+/g, "(NN $&)")})`);
    return textsOf(treeSvg(own, { folded: new Set([0]) }, "light")).slice(1);
  };
  expect(wordsOf("the old barn owl")).toEqual(["the old barn", "owl"]);
  expect(wordsOf("the old barn owl that we saw over the field at dusk last week")).toEqual([
    "the old barn",
    "owl that we",
    "saw over the",
    "… week",
  ]);
});

test("forest", () => {
  expect(treeForest(tree, { proposition, folded: new Set([2]) })).toMatchInlineSnapshot(`
    "% In the preamble: \\usepackage[linguistics]{forest}
    \\begin{forest}
    where n children=0{tier=word}{}
    [{S}
      [{NP-SBJ-1\\\\\\textbf{ARG1}} [{The vole}, roof, name=n2]]
      [{VP}
        [{VBD} [{was}]]
        [{VP}
          [{VBN\\\\\\textbf{V}} [{seen}]]
          [{NP\\\\\\textbf{ARG1}}
            [{-NONE-} [{*-1}, name=n10]]]]]]
    \\draw (n2.south west) -- coordinate (target) (n2.south east);
    \\draw[->, dashed] (n10.south) to[out=-70, in=-90, max distance=4em] (target);
    \\end{forest}
    "
  `);
});
