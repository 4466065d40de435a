// Writes HTML. Strings become text, so that only what this file makes is markup.
import { type Span, type Tree, wordOf } from "../treebank/tree";
import { escapeXml } from "./escape";

export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

function print(content: Content): string {
  if (content === false || content === undefined) return "";
  if (content instanceof Markup) return content.source;
  return typeof content === "object" ? content.map(print).join("") : escapeXml(String(content));
}

/** A template whose values are escaped. An attribute's value must stand in quotes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((source, part, at) => source + print(values[at - 1]) + part));
}

export function grouped(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");
}

/**
 * The sentence with some words marked and its predicates in bold. Words further than `context` from all of these give
 * way to an ellipsis.
 */
export function markedSentence(
  tree: Tree,
  marked: readonly Span[],
  predicates: readonly number[],
  context: number,
): Markup {
  const landmarks = [...predicates, ...marked.flatMap(({ start, end }) => [start, end - 1])];
  const isShown = (at: number): boolean => landmarks.some((landmark) => Math.abs(landmark - at) <= context);
  const isMarked = (at: number): boolean => marked.some(({ start, end }) => start <= at && at < end);
  const words = tree.words.flatMap((terminal, at) => {
    if (!isShown(at)) return at === 0 || isShown(at - 1) ? "…" : [];
    const word = escapeXml(wordOf(terminal));
    const opening = isMarked(at) && !isMarked(at - 1) ? "<mark>" : "";
    const closing = isMarked(at) && !isMarked(at + 1) ? "</mark>" : "";
    return opening + (predicates.includes(at) ? `<b>${word}</b>` : word) + closing;
  });
  return new Markup(words.join(" "));
}
