// Finds where in an annotation record a finding's place is written, and which rule a reader's problem falls under.
import type { AnnotationProblemCode, PropositionSource } from "../propbank/source";
import type { TextRange } from "../treebank/problem";
import type { Place } from "./finding";
import type { RuleCode } from "./rules";

/** `source` is that of the place's proposition. The offsets count from the start of its record. */
export function rangeOfPlace(source: PropositionSource, { argument, link }: Place): TextRange {
  if (argument !== undefined) return source.args[argument];
  return link === undefined ? source.predicate : source.links[link];
}

export function ruleOfProblem(code: AnnotationProblemCode): RuleCode {
  return code === "row-count" || code === "bad-pointer" ? "stale-annotation" : code;
}
