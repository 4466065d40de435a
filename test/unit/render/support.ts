// Builds PAF trees for the drawing tests, and reads drawings back.
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { expect } from "vitest";
import type { PafNode } from "../../../server/src/srl/api";
import { parseTree } from "../../../server/src/treebank/parse";
import type { TreeNode } from "../../../server/src/treebank/tree";

/** From brackets with marks, such as `(NP-24 (NN-23 owl))`. */
export function pafFrom(text: string): PafNode {
  const build = (source: TreeNode): PafNode => ({
    category: source.label.category,
    portions: [...String(source.label.index)].reduce((bits, mark) => bits | (1 << (Number(mark) - 1)), 0),
    word: source.word,
    children: source.children.map(build),
    source,
  });
  return build(parseTree(text).root);
}

export interface Element {
  name: string;
  attributes: Record<string, string>;
  text: string;
}

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
});

/** Every element of a well-formed SVG in document order, each with all the text inside it. */
export function elementsOf(svg: string, name?: string): Element[] {
  expect(XMLValidator.validate(svg)).toBe(true);
  const elements: Element[] = [];
  const read = ({ ":@": attributes = {}, ...rest }): string => {
    const [[tag, content]] = Object.entries(rest);
    if (tag === "#text") return content;
    const element = { name: tag, attributes, text: "" };
    elements.push(element);
    element.text = content.map(read).join("");
    return element.text;
  };
  parser.parse(svg).forEach(read);
  return elements.filter((element) => name === undefined || element.name === name);
}

export function textsOf(svg: string): string[] {
  return elementsOf(svg, "text").map(({ text }) => text);
}

export const AWKWARD_WORDS = ["<b>", "]\\(x\\)", "&", "$\\(zap\\)", "&amp;", '"'];
export const AWKWARD_SHOWN = ["<b>", "](x)", "&", "$(zap)", "&amp;", '"'];
