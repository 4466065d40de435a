// Tells from a tree's text alone, without parsing it, that a pattern cannot match there.
import type { LabelSet } from "./description";
import type { Constraint, NodePattern, Pattern } from "./pattern";
import { escapeRegex } from "./tokens";

/** Strings of which a matching tree's text holds at least one. */
type Clause = readonly string[];

/** A test that passes the text of every tree that can match. */
export function textFilter(pattern: Pattern): (text: string) => boolean {
  const tests = eitherOf(pattern.alternatives.map(clausesOfNode))
    .toSorted(rarestFirst)
    .map((clause) => new RegExp(clause.map(escapeRegex).join("|")));
  return (text) => tests.every((test) => test.test(text));
}

/** Longer strings tend to be rarer. */
function rarestFirst(a: Clause, b: Clause): number {
  const shortest = (clause: Clause): number => Math.min(...clause.map((text) => text.length));
  return shortest(b) - shortest(a);
}

function eitherOf(alternatives: readonly Clause[][]): Clause[] {
  if (alternatives.length === 1) return alternatives[0];
  if (alternatives.some((clauses) => clauses.length === 0)) return [];
  return [alternatives.flatMap((clauses) => clauses.toSorted(rarestFirst)[0])];
}

function clausesOfNode({ test, constraint }: NodePattern): Clause[] {
  const own = test.kind === "description" && !test.description.negated ? textsOf(test.description.labels) : [];
  const clause = own.map(verbatimPart);
  return [...(clause.length === 0 || clause.includes("") ? [] : [clause]), ...clausesOf(constraint)];
}

function clausesOf(constraint: Constraint | undefined): Clause[] {
  switch (constraint?.kind) {
    case "relation":
      return clausesOfNode(constraint.target);
    case "and":
      return constraint.parts.flatMap(clausesOf);
    case "or":
      return eitherOf(constraint.parts.map(clausesOf));
    default:
      return [];
  }
}

function textsOf(labels: LabelSet): readonly string[] {
  if (labels.kind === "exact" || labels.kind === "prefix") return labels.texts;
  if (labels.kind !== "regex" || /\||\\Q/.test(labels.regex.source)) return [];
  // The plain characters that the expression starts with, short of any that a quantifier may drop.
  const start = /^\^?((?:(?:[\w'-]|\\[^\w\s])(?![?*{]))*)/u.exec(labels.regex.source);
  return [start?.[1].replace(/\\(.)/gu, "$1") ?? ""];
}

/** The longest part that the file must spell as the pattern does: it may write `*` as `\*`, and `(` as -LRB-. */
function verbatimPart(text: string): string {
  return text.split(/[*/()]/).reduce((longest, part) => (part.length > longest.length ? part : longest));
}
