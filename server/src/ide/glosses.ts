// The hover's line on a node itself: its address in pointers, and what its label or null element means.
import { type Hover, MarkupKind } from "vscode-languageserver";
import { addressOf, printAddress } from "../propbank/pointer";
import { escapeMarkdown } from "../render/escape";
import { glossesOf } from "../treebank/glossary";
import { isDamaged, isEmpty } from "../treebank/tree";
import { openingOf, type Spot } from "./spot";

const NOT_UNDERSTOOD = "No suggestions: this tree is not in the model's language, or has no tags.";

export function glossAt({ document, segment, offset, sentence, node }: Spot): Hover | undefined {
  if (!sentence || !node) return undefined;
  const { tree, labeller, resources } = sentence;
  // On a word the question is its role, and the hover's room goes to that.
  const isOnWord = node.word !== undefined && offset >= node.wordStart && !isEmpty(node);
  const glosses = (isOnWord ? [] : glossesOf(tree, node))
    .filter(({ term }, _, all) => term !== "-NONE-" || all.length === 1)
    .map(({ term, meaning }) => `**${escapeMarkdown(term)}** ${escapeMarkdown(meaning)}`);
  const address = isDamaged(tree) ? [] : [`node \`${printAddress(addressOf(node))}\``];
  const notice = resources.labeller && !labeller ? NOT_UNDERSTOOD : "";
  const value = [[...glosses, ...address].join(" · "), notice].filter(Boolean).join("\n\n");
  if (value === "") return undefined;
  return { contents: { kind: MarkupKind.Markdown, value }, range: document.rangeOf(openingOf(node), segment) };
}
