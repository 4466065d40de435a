// Writes propositions in any format, tree by tree.
import type { Tree } from "../treebank/tree";
import type { Frames } from "./frames";
import { printJson } from "./jsonl";
import type { Proposition } from "./proposition";
import type { Format } from "./records";
import { defaultStyle } from "./style";
import { printBlock } from "./write-columns";
import { printLine } from "./write-line";

export const FORMATS: readonly Format[] = ["props", "prop", "conll", "jsonl"];

export interface AnnotatedTree {
  /** The path of the tree file, as the output should name it. */
  readonly file: string;
  /** The tree's number in that file, from 0. */
  readonly number: number;
  readonly tree: Tree;
  readonly propositions: readonly Proposition[];
}

/** The text for one tree, to be put after that of the tree before it. Frames, if given, name the frame files. */
export function printAnnotation(
  format: Format,
  { file, number, tree, propositions }: AnnotatedTree,
  frames?: Frames,
): string {
  if (format === "jsonl") return printJson(tree, number, propositions, file);
  const style = { ...defaultStyle(format, file), frames };
  if (format !== "prop") return printBlock(tree, propositions, style, number);
  return propositions.map((proposition) => `${printLine(tree, number, proposition, style)}\n`).join("");
}
