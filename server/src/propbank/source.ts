// What reading one record of an annotation file gives: propositions, their places in its text, and problems.
import type { Problem, TextRange } from "../treebank/problem";
import type { Proposition } from "./proposition";

export type AnnotationProblemCode =
  /** A cell, pointer or header that cannot be read, or brackets that do not pair. */
  | "annotation-syntax"
  /** A block's role columns are not those of its predicates. */
  | "column-count"
  /** A block has more or fewer rows than its tree has words. */
  | "row-count"
  /** A pointer names a node that its tree does not have. */
  | "bad-pointer"
  | "too-large";

export interface AnnotationProblem extends Problem<AnnotationProblemCode> {
  /** Whether the record has one clear meaning all the same, so that it can be scored and converted. */
  readonly harmless?: boolean;
}

/** Where an argument is written: its first opening cell, or its whole `0:1*7:1-ARG0`. */
export interface ArgumentSource extends TextRange {
  /** The label inside that range, without the `C-` of an orphan. */
  readonly label: TextRange;
  /** The opening cell of each span, or the range of each `terminal:height`. */
  readonly pieces: readonly TextRange[];
  /** Whether it is a `C-` piece with no earlier base. */
  readonly orphan?: boolean;
}

export interface PropositionSource {
  /** The lemma or roleset. */
  readonly predicate: TextRange;
  /** The first `V` cell, or the `rel` pointer. */
  readonly rel: ArgumentSource | undefined;
  /** In the order of `Proposition.args`. In a pointer line, an `R-` role has the source of its base. */
  readonly args: readonly ArgumentSource[];
  /** In the order of `Proposition.links`. */
  readonly links: readonly ArgumentSource[];
  /** The position among its block's role columns. Absent in a pointer line, and for a predicate without a column. */
  readonly column?: number;
}

/** Offsets count from the start of the record's text. */
export interface Reading {
  readonly propositions: readonly Proposition[];
  /** In the order of `propositions`. */
  readonly sources: readonly PropositionSource[];
  readonly problems: readonly AnnotationProblem[];
}

const MAX_PROBLEMS = 20;

export function report(
  problems: AnnotationProblem[],
  code: AnnotationProblemCode,
  { start, end }: TextRange,
  message: string,
): void {
  if (problems.length < MAX_PROBLEMS) problems.push({ code, message, start, end });
}

/** A user's text, short enough for a message. */
export function quote(text: string): string {
  return `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
