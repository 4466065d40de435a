// Writes a sentence's tree for LaTeX's forest package, with its roles, folds and traces.
import { dominates, type Tree, type TreeNode } from "../treebank/tree";
import { escapeLatex } from "./escape";
import { figureOf, type TreeFigure, type TreeView, traceLinks, wordsBelow } from "./tree-figure";

const OPENING = [
  "% In the preamble: \\usepackage[linguistics]{forest}",
  "\\begin{forest}",
  "where n children=0{tier=word}{}",
];

/** The words stand on one line, and the arrows of traces run below it, where they cross nothing. */
export function treeForest(tree: Tree, view: TreeView = {}): string {
  const root = figureOf(tree, view);
  const shown = preorder(root);
  const leaves = shown.filter(({ children }) => children.length === 0).map(({ node }) => node);
  const named = new Set<TreeNode>();
  const nameOf = (leaf: TreeNode): string => {
    named.add(leaf);
    return `n${leaf.id}`;
  };
  const arrows = traceLinks(
    tree,
    shown.map(({ node }) => node),
  ).flatMap(({ trace, antecedent }) => {
    const below = leaves.filter((leaf) => dominates(antecedent, leaf)).map(nameOf);
    return [
      `\\draw (${below[0]}.south west) -- coordinate (target) (${below.at(-1)}.south east);`,
      `\\draw[->, dashed] (${nameOf(trace)}.south) to[out=-70, in=-90, max distance=4em] (target);`,
    ];
  });

  // Braces keep forest from reading commas, brackets and equals signs as its own.
  const write = ({ node, chips, folded, children }: TreeFigure, indent: string): string => {
    const label =
      escapeLatex(node.label.text) + chips.map(({ caption }) => `\\\\\\textbf{${escapeLatex(caption)}}`).join("");
    if (children.length > 0) {
      return `${indent}[{${label}}\n${children.map((child) => write(child, `${indent}  `)).join("\n")}]`;
    }
    const options = (folded ? ", roof" : "") + (named.has(node) ? `, name=${nameOf(node)}` : "");
    const words = `[{${escapeLatex(wordsBelow(tree, node).join(" "))}}${options}]`;
    return indent + (label ? `[{${label}} ${words}]` : words);
  };
  return [...OPENING, write(root, ""), ...arrows, "\\end{forest}", ""].join("\n");
}

function preorder(figure: TreeFigure): TreeFigure[] {
  return [figure, ...figure.children.flatMap(preorder)];
}
