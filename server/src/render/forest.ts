// Writes a sentence's tree for LaTeX's forest package, with its roles, folds and traces.
import { type Tree, type TreeNode, wordOf } from "../treebank/tree";
import { escapeLatex } from "./escape";
import { figureOf, type TreeFigure, type TreeView, traceLinks, wordsBelow } from "./tree-figure";

const PREAMBLE = "% In the preamble: \\usepackage[linguistics]{forest}";

export function treeForest(tree: Tree, view: TreeView = {}): string {
  const root = figureOf(tree, view);
  const links = traceLinks(tree, shownNodes(root));
  const named = new Set(links.flatMap(({ trace, antecedent }) => [trace, antecedent]));
  const lines: string[] = [];

  // Braces keep forest from reading commas, brackets and equals signs as its own.
  const write = ({ node, chips, folded, children }: TreeFigure, indent: string): void => {
    const roles = chips.map(({ caption }) => `\\\\\\textbf{${escapeLatex(caption)}}`).join("");
    const name = named.has(node) ? `, name=n${node.id}` : "";
    const label = `${indent}[{${escapeLatex(node.label.text)}${roles}}`;
    if (node.word !== undefined) {
      const word = `[{${escapeLatex(wordOf(node))}}${name}]`;
      lines.push(node.label.text || roles ? `${label} ${word}]` : indent + word);
    } else if (folded) {
      lines.push(`${label}${name} [{${escapeLatex(wordsBelow(tree, node).join(" "))}}, roof]]`);
    } else {
      lines.push(label + name);
      for (const child of children) write(child, `${indent}  `);
      lines[lines.length - 1] += "]";
    }
  };
  write(root, "");

  const arrows = links.map(({ trace, antecedent }) => {
    const side = antecedent.id < trace.id ? "west" : "east";
    return `\\draw[->, dashed] (n${trace.id}) to[out=south ${side}, in=${side === "west" ? "east" : "west"}] (n${antecedent.id});`;
  });
  return [PREAMBLE, "\\begin{forest}", ...lines, ...arrows, "\\end{forest}", ""].join("\n");
}

function shownNodes({ node, children }: TreeFigure): TreeNode[] {
  return [node, ...children.flatMap(shownNodes)];
}
