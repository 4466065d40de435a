// Cuts a pattern into tokens as Tregex does: the longest token wins, so `<-1` is `<-` and `1`.
import type { TextRange } from "../treebank/problem";
import { PatternError } from "./pattern";
import { CHAIN_RELATIONS, RELATIONS } from "./relations";

export type TokenKind = "relation" | "number" | "word" | "regex" | "role" | "mark" | "end";

export interface Token extends TextRange {
  readonly kind: TokenKind;
  readonly text: string;
}

const RELATION_SYMBOLS = [...RELATIONS.keys(), ...CHAIN_RELATIONS.keys(), "<..."].sort((a, b) => b.length - a.length);

/** Of tokens of equal length the earliest here wins. */
const FORMS: readonly (readonly [TokenKind, RegExp])[] = [
  ["relation", new RegExp(RELATION_SYMBOLS.map(escapeRegex).join("|"), "y")],
  ["number", /-?\d+/y],
  ["word", /__|_ROOT_|[^ \t\r\n\d(/|@!#%&)=?[\]><~_.,$:{};][^ \t\r\n(/@!#%&)=?[\]><~.,$:]*/y],
  ["regex", /\/(?:\\\/|[^\n\r/])*\//y],
  ["mark", /[()[\]{};|&!?@#%=~]/y],
];

/** Between the brackets of a role condition, where a word such as give.01 has a full stop. */
const ROLE_FORMS: typeof FORMS = [
  ["word", /[^\s(),/]+/y],
  ["regex", /\/(?:\\.|[^\n\r/\\])*\//y],
  ["mark", /[(),]/y],
];

/** Tregex has a use for `%` only after a group's number, so no pattern of its own holds one of these. */
const ROLE_KEYWORD = /%[A-Za-z]+/y;
const SPACE = /\s*/y;

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

function matchAt(form: RegExp, text: string, at: number): string {
  form.lastIndex = at;
  return form.exec(text)?.[0] ?? "";
}

export function tokenize(pattern: string): Token[] {
  const tokens: Token[] = [];
  let forms = FORMS;
  let at = matchAt(SPACE, pattern, 0).length;
  while (at < pattern.length) {
    let kind: TokenKind = "role";
    let text = tokens.at(-2)?.text === "#" ? "" : matchAt(ROLE_KEYWORD, pattern, at);
    for (const [formKind, form] of text === "" ? forms : []) {
      const found = matchAt(form, pattern, at);
      if (found.length > text.length) [kind, text] = [formKind, found];
    }
    if (text === "") throw new PatternError(strayMessage(pattern[at]), { start: at, end: at + 1 });
    tokens.push({ kind, text, start: at, end: at + text.length });
    if (kind === "role") forms = ROLE_FORMS;
    else if (text === ")") forms = FORMS;
    at += text.length;
    at += matchAt(SPACE, pattern, at).length;
  }
  const end = pattern.trimEnd().length;
  return [...tokens, { kind: "end", text: "", start: end, end }];
}

function strayMessage(character: string): string {
  return character === "/"
    ? 'This regular expression lacks its closing "/".'
    : 'A label cannot start with "_". Write "__" for any node, or use a regular expression.';
}
