// A sentence with one proposition's roles in brackets, for terminals and for Markdown.
import picocolors from "picocolors";
import type { Proposition } from "../propbank/proposition";
import { type Span, type Tree, wordOf } from "../treebank/tree";
import { escapeMarkdown, escapeTerminal } from "./escape";
import { PREDICATE_ROLE, type RoleKind, roleKind } from "./palette";

export interface RoleSpan extends Span {
  /** With `C-` on every piece but the first. */
  readonly role: string;
  /** The position in `Proposition.args`; -1 for the predicate. */
  readonly argument: number;
}

/** The pieces of the predicate and its arguments, outer before inner, cut to the words that the tree has. */
export function roleSpans(tree: Tree, { rel, args }: Proposition): RoleSpan[] {
  return [{ role: PREDICATE_ROLE, spans: rel }, ...args]
    .flatMap(({ role, spans }, at) =>
      spans.map(({ start, end }, piece) => ({
        start,
        end: Math.min(end, tree.words.length),
        role: piece === 0 ? role : `C-${role}`,
        argument: at - 1,
      })),
    )
    .filter(({ start, end }) => start < end)
    .sort((a, b) => a.start - b.start || b.end - a.end);
}

interface Markup {
  word(word: string, within: RoleSpan | undefined): string;
  open(role: string): string;
  close(role: string): string;
}

function bracket(tree: Tree, proposition: Proposition, markup: Markup, context = Number.POSITIVE_INFINITY): string {
  const spans = roleSpans(tree, proposition);
  const isNearEdge = (at: number): boolean =>
    spans.some(({ start, end }) => Math.min(Math.abs(at + 0.5 - start), Math.abs(at + 0.5 - end)) < context);
  const isShown = (at: number): boolean =>
    spans.length === 0 || isNearEdge(at) || (isNearEdge(at - 1) && isNearEdge(at + 1));
  const parts = tree.words.flatMap((terminal, at) => {
    if (!isShown(at)) return at === 0 || isShown(at - 1) ? "…" : [];
    const around = spans.filter(({ start, end }) => start <= at && at < end);
    const opening = around.map(({ start, role }) => (start === at ? markup.open(role) : ""));
    const closing = around.map(({ end, role }) => (end === at + 1 ? markup.close(role) : "")).reverse();
    return opening.join("") + markup.word(wordOf(terminal), around.at(-1)) + closing.join("");
  });
  return parts.join(" ");
}

const TERMINAL_COLOURS = {
  predicate: "red",
  arg0: "blue",
  arg1: "green",
  arg2: "yellow",
  arg3: "magenta",
  adjunct: "cyan",
} as const satisfies Record<RoleKind, string>;

const PLAIN = picocolors.createColors(false);
const COLOURED = picocolors.createColors(true);

/** `[ARG0 The owl] [V saw] [ARG1 a vole] .` */
export function sentenceText(tree: Tree, proposition: Proposition, coloured = false): string {
  const colours = coloured ? COLOURED : PLAIN;
  const paint = (role: string, content: string): string => colours[TERMINAL_COLOURS[roleKind(role)]](content);
  return bracket(tree, proposition, {
    word: (word, within) => (within?.argument === -1 ? colours.bold(escapeTerminal(word)) : escapeTerminal(word)),
    open: (role) => `${paint(role, `[${escapeTerminal(role)}`)} `,
    close: (role) => paint(role, "]"),
  });
}

/** The same with the roles in bold. Words further than `context` from every bracket give way to an ellipsis. */
export function sentenceMarkdown(tree: Tree, proposition: Proposition, context = 6): string {
  const markup: Markup = {
    word: escapeMarkdown,
    open: (role) => `\\[**${escapeMarkdown(role)}** `,
    close: () => "\\]",
  };
  return bracket(tree, proposition, markup, context);
}
