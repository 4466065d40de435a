// Parses Tregex's pattern language, with conditions on roles added.
import type { TextRange } from "../treebank/problem";
import { type Description, type LabelSet, literalLabels, plainLabels, predicateOf } from "./description";
import {
  type Constraint,
  MAX_NESTING,
  MAX_PATTERN_LENGTH,
  MAX_PATTERN_NODES,
  type NodePattern,
  type NodeTest,
  type Pattern,
  PatternError,
  type PatternWarning,
  type VariableGroup,
} from "./pattern";
import { translateRegex } from "./regex";
import { CHAIN_RELATIONS, NUMBERED_RELATIONS, nthChild, RELATIONS, type Relation } from "./relations";
import { argumentRelation, hasRole, hasRoleset, predicateRelation } from "./roles";
import { type Token, type TokenKind, tokenize } from "./tokens";

const ANY_LABEL: LabelSet = { kind: "any" };
const ANY_NODE: NodePattern = {
  test: { kind: "description", description: { labels: ANY_LABEL, negated: false, basic: false }, groups: [] },
  name: undefined,
  constraint: undefined,
};
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/** Throws a `PatternError` at the first fault. */
export function parsePattern(text: string): Pattern {
  if (text.length > MAX_PATTERN_LENGTH) {
    const range = { start: MAX_PATTERN_LENGTH, end: MAX_PATTERN_LENGTH + 1 };
    throw new PatternError(`A pattern can have at most ${MAX_PATTERN_LENGTH} characters.`, range);
  }
  return new PatternParser(tokenize(text)).pattern();
}

function opensConstraint({ kind, text }: Token): boolean {
  return kind === "relation" || kind === "role" || /^[!?[(]$/.test(text);
}

class PatternParser {
  private at = 0;
  private depth = 0;
  private size = 0;
  private names = new Set<string>();
  /** Those of the whole patterns before a `|`. Tregex lets later ones refer to them, though they are unbound there. */
  private readonly earlierNames = new Set<string>();
  private underNegation = false;
  private usesRoles = false;
  private readonly warnings: PatternWarning[] = [];

  constructor(private readonly tokens: readonly Token[]) {}

  pattern(): Pattern {
    const alternatives: NodePattern[] = [];
    do {
      alternatives.push(this.nodeWithConstraint());
      for (const name of this.names) this.earlierNames.add(name);
      this.names.clear();
    } while (this.accept("|"));
    const { kind, text } = this.next;
    if (Object.values(CLOSERS).includes(text)) throw new PatternError("This bracket closes nothing.", this.next);
    if (kind !== "end") this.expected('a relation, such as "<"');
    return { alternatives, usesRoles: this.usesRoles, warnings: this.warnings };
  }

  private nodeWithConstraint(): NodePattern {
    const node = this.node();
    if (!opensConstraint(this.next)) return node;
    const added = this.disjunction();
    return { ...node, constraint: node.constraint ? { kind: "and", parts: [node.constraint, added] } : added };
  }

  private node(): NodePattern {
    if (this.next.text === "(") return this.bracketed(() => this.nodeWithConstraint());
    this.countPart();
    const negation = this.accept("!");
    const basic = this.accept("@") !== undefined;
    const reference = this.accept("=") ?? this.accept("~");
    let test: NodeTest;
    if (reference) {
      if (negation) this.warn('As in Tregex, this "!" has no effect. Negate the relation instead.', negation);
      const name = this.take("word", "a name");
      if (!this.names.has(name.text) && !this.earlierNames.has(name.text)) {
        throw new PatternError(`No node before this is named "${name.text}".`, name);
      }
      if (reference.text === "=") return { ...ANY_NODE, test: { kind: "backreference", name: name.text } };
      test = { kind: "link", name: name.text, basic };
    } else {
      const labels = this.labels(true);
      const description = { labels, negated: negation !== undefined, basic };
      test = { kind: "description", description, groups: this.variableGroups(labels) };
    }
    return { test, name: this.accept("=") && this.newName(test), constraint: undefined };
  }

  private newName(test: NodeTest): string {
    const name = this.take("word", "a name");
    if (this.names.has(name.text)) {
      throw new PatternError(
        `"${name.text}" already names a node. Write "=${name.text}" alone to mean that one.`,
        name,
      );
    }
    if (this.underNegation && test.kind !== "link") throw new PatternError('A node under "!" cannot be named.', name);
    this.names.add(name.text);
    return name.text;
  }

  private labels(ofNode: boolean): LabelSet {
    if (this.next.kind !== "regex") {
      const { text } = this.take(
        "word",
        ofNode ? "a node, such as NP, /^VB/ or __" : "a label or a regular expression",
      );
      if (text === "__") return ANY_LABEL;
      return text === "_ROOT_" ? { kind: "root" } : literalLabels(text);
    }
    const token = this.tokens[this.at++];
    const source = token.text.slice(1, -1);
    if (ofNode && source === "^.$") {
      this.warn("As in Tregex, this matches only a full stop. For any one character, write /^(.)$/.", token);
    }
    return (ofNode && plainLabels(source)) || { kind: "regex", regex: translateRegex(source, token.start + 1) };
  }

  private variableGroups(labels: LabelSet): VariableGroup[] {
    const groups: VariableGroup[] = [];
    while (this.accept("#")) {
      const number = this.take("number", "a group's number");
      const group = Number(number.text);
      if (labels.kind === "regex" && !(group in labels.regex.groups)) {
        throw new PatternError(`The regular expression has no group ${number.text}.`, number);
      }
      if (!this.accept("%")) this.expected('"%" and a variable');
      this.countPart();
      groups.push({ group, variable: this.take("word", "a variable").text });
    }
    return groups;
  }

  /** Only one alternative matches, so each may give the same names. */
  private disjunction(): Constraint {
    const before = this.names;
    const after = new Set<string>();
    const parts: Constraint[] = [];
    do {
      this.names = new Set(before);
      parts.push(this.conjunction());
      for (const name of this.names) after.add(name);
    } while (this.next.text === "|" && this.startsConstraint(this.at + 1) && this.accept("|"));
    this.names = after;
    return parts.length === 1 ? parts[0] : { kind: "or", parts };
  }

  private conjunction(): Constraint {
    const parts = [this.modified()];
    while (this.accept("&") || opensConstraint(this.next)) {
      parts.push(this.modified());
    }
    return parts.length === 1 ? parts[0] : { kind: "and", parts };
  }

  /** After `|`, this tells another relation from another whole pattern. */
  private startsConstraint(from: number): boolean {
    let at = from;
    while (this.tokens[at].text === "(" || this.tokens[at].text === "!") at++;
    return opensConstraint(this.tokens[at]);
  }

  private modified(): Constraint {
    const mark = this.accept("!") ?? this.accept("?");
    if (!mark) return this.grouped();
    const kind = mark.text === "!" ? "not" : "optional";
    const { underNegation } = this;
    this.underNegation ||= kind === "not";
    const part = this.nested(mark, () => this.modified());
    this.underNegation = underNegation;
    if (part.kind !== "not" && part.kind !== "optional") return { kind, part };
    if (part.kind !== kind) throw new PatternError("A relation cannot be both negated and optional.", mark);
    if (kind === "not") this.warn('As in Tregex, this "!" has no effect: two do not cancel.', mark);
    return part;
  }

  private grouped(): Constraint {
    if (this.next.text === "(" || this.next.text === "[") return this.bracketed(() => this.disjunction());
    if (this.next.kind === "role") return this.roleCondition();
    if (this.accept("<...")) return this.childList();
    return { kind: "relation", relation: this.relation(), target: this.node() };
  }

  private relation(): Relation {
    const symbol = this.take("relation", 'a relation, such as "<"');
    const chain = CHAIN_RELATIONS.get(symbol.text);
    if (chain) {
      const bracketed = this.next.text === "(" || this.next.text === "[";
      if (!bracketed && this.next.kind !== "regex" && this.next.text !== "!") {
        this.expected(`the chain's description, as in "${symbol.text}(VP)"`);
      }
      return chain(predicateOf(bracketed ? this.bracketed(() => this.chainDescription()) : this.chainDescription()));
    }
    const plain = RELATIONS.get(symbol.text);
    if (plain && this.next.kind !== "number") return plain;
    const number = this.take("number", "a position");
    const numbered = NUMBERED_RELATIONS.get(symbol.text.replace(/-$/, ""));
    if (!numbered) {
      const message = `"${symbol.text}" takes no position. Write a label that starts with a digit as a regular expression.`;
      throw new PatternError(message, number);
    }
    const position = Number(symbol.text.endsWith("-") ? `-${number.text}` : number.text);
    if (!position) throw new PatternError("Positions count from 1, or from -1 at the end.", number);
    return numbered(position);
  }

  private chainDescription(): Description {
    const negated = this.accept("!") !== undefined;
    const basic = this.accept("@") !== undefined;
    return { negated, basic, labels: this.labels(false) };
  }

  private childList(): Constraint {
    if (this.next.text !== "{") this.expected('"{"');
    const children = this.bracketed(() => {
      const nodes: NodePattern[] = [];
      if (this.next.text === "}") return nodes;
      do nodes.push(this.node());
      while (this.accept(";"));
      return nodes;
    });
    const at = (target: NodePattern, index: number): Constraint => ({
      kind: "relation",
      relation: nthChild(index + 1),
      target,
    });
    return { kind: "and", parts: [...children.map(at), { kind: "not", part: at(ANY_NODE, children.length) }] };
  }

  private roleCondition(): Constraint {
    const keyword = this.tokens[this.at++];
    const name = keyword.text.slice(1);
    if (!["role", "roleset", "arg", "argof"].includes(name)) {
      throw new PatternError(`There is no "${keyword.text}". There are %role, %roleset, %arg and %argof.`, keyword);
    }
    this.usesRoles = true;
    this.countPart();
    if (this.next.text !== "(") this.expected('"("');
    const [first, second] = this.bracketed(() => [
      this.labels(false),
      name === "role" && this.accept(",") ? this.labels(false) : ANY_LABEL,
    ]);
    if (name === "role") return { kind: "role", holds: hasRole(first, second) };
    if (name === "roleset") return { kind: "role", holds: hasRoleset(first) };
    const relation = name === "arg" ? argumentRelation(first) : predicateRelation(first);
    return { kind: "relation", relation, target: this.node() };
  }

  private bracketed<Result>(parse: () => Result): Result {
    const open = this.tokens[this.at++];
    const closer = CLOSERS[open.text];
    const result = this.nested(open, parse);
    if (this.accept(closer)) return result;
    const { kind, text } = this.tokens[this.at - 1];
    if (closer === "}" && kind === "word" && /[;}]/.test(text)) {
      throw new PatternError(
        'Put a space before ";" and "}", or they are part of the label.',
        this.tokens[this.at - 1],
      );
    }
    if (this.next.kind === "end") throw new PatternError(`This bracket lacks its closing "${closer}".`, open);
    return this.expected(`"${closer}"`);
  }

  private nested<Result>(opening: Token, parse: () => Result): Result {
    if (++this.depth > MAX_NESTING) throw new PatternError(`A pattern can nest at most ${MAX_NESTING} deep.`, opening);
    const result = parse();
    this.depth--;
    return result;
  }

  private countPart(): void {
    if (++this.size > MAX_PATTERN_NODES) {
      throw new PatternError(`A pattern can have at most ${MAX_PATTERN_NODES} nodes and conditions.`, this.next);
    }
  }

  private get next(): Token {
    return this.tokens[this.at];
  }

  private accept(text: string): Token | undefined {
    return this.next.text === text ? this.tokens[this.at++] : undefined;
  }

  private take(kind: TokenKind, what: string): Token {
    return this.next.kind === kind ? this.tokens[this.at++] : this.expected(what);
  }

  private expected(what: string): never {
    const { kind, text } = this.next;
    const found =
      kind === "end" ? "but the pattern ends" : `not "${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
    const hint = kind === "number" ? " Write a label that starts with a digit as a regular expression." : "";
    throw new PatternError(`Expected ${what}, ${found}.${hint}`, this.next);
  }

  private warn(message: string, { start, end }: TextRange): void {
    this.warnings.push({ message, start, end });
  }
}
