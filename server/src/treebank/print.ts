// Lays a tree out as the Penn Treebank does: each child under the first, and runs of words on one line.
import type { TextEdit } from "./text-edit";
import { isDamaged, type Tree, type TreeNode } from "./tree";

export interface Indentation {
  readonly newline: string;
  /** Whether each eight columns are a tab, as in files that were laid out in Emacs. */
  readonly tabs: boolean;
}

const TAB_WIDTH = 8;

/**
 * The edits of `tree.text` that re-indent it. They change only white space between tokens: comments, and anything else
 * that is no node, stay. A damaged tree gets none, because its layout is the best clue to where its fault lies.
 */
export function layoutEdits(tree: Tree, indentation: Indentation): TextEdit[] {
  if (isDamaged(tree)) return [];
  const { text, root } = tree;
  const edits: TextEdit[] = [];
  const space = (start: number, end: number, wanted: string): void => {
    // Whether a space follows it decides if `\)` closes a node or belongs to a word.
    if (text.endsWith("\\)", start)) return;
    const old = text.slice(start, end);
    if (old !== wanted && old.trim() === "") edits.push({ start, end, text: wanted });
  };
  const lay = (node: TreeNode, column: number): void => {
    // An untagged word has no brackets.
    if (node.wordStart === node.start) return;
    const labelEnd = node.labelStart + node.label.text.length;
    space(node.start + 1, node.labelStart, "");
    if (node.word !== undefined) {
      space(labelEnd, node.wordStart, " ");
      // The space is what keeps a word's last backslash from escaping the bracket.
      if (!node.word.endsWith("\\")) space(node.wordStart + node.word.length, node.end - 1, "");
      return;
    }
    const inner = column + node.label.text.length + 2;
    const isFlat = node.children.every(({ word }) => word !== undefined);
    let end = labelEnd;
    for (const [at, child] of node.children.entries()) {
      space(end, child.start, at === 0 || isFlat ? " " : indentation.newline + indent(inner, indentation));
      lay(child, inner);
      end = child.end;
    }
    if (node.children.length > 0 && text[end - 1] !== "\\") space(end, node.end - 1, "");
  };
  lay(root, 0);
  return edits;
}

function indent(columns: number, { tabs }: Indentation): string {
  return tabs ? "\t".repeat(Math.floor(columns / TAB_WIDTH)) + " ".repeat(columns % TAB_WIDTH) : " ".repeat(columns);
}
