// Gathers the records about one tree into a sentence for the rules, and leads their findings back to the text.
import { type AnnotationRecord, resolveRecord } from "../propbank/annotation";
import { editRecord } from "../propbank/edit";
import type { Proposition } from "../propbank/proposition";
import type { AnnotationProblem, AnnotationProblemCode, PropositionSource, Reading } from "../propbank/source";
import type { Style } from "../propbank/style";
import { InputError, type Problem, type TextRange } from "../treebank/problem";
import type { TextEdit } from "../treebank/text-edit";
import { isDamaged, type Tree } from "../treebank/tree";
import type { Fix, Place } from "./finding";
import type { RuleCode } from "./rules";
import { readWithoutTree } from "./treeless";

export interface OffsetRecord {
  readonly record: AnnotationRecord;
  /** Where its text starts. */
  readonly offset: number;
}

export function shifted<Range extends TextRange>(range: Range, offset: number): Range {
  return { ...range, start: range.start + offset, end: range.end + offset };
}

export function ruleOfProblem(code: AnnotationProblemCode): RuleCode {
  return code === "row-count" || code === "bad-pointer" ? "stale-annotation" : code;
}

/** A reader's problems under their rules, less those that follow from a wrong tree or a row of the wrong length. */
export function rootProblems(problems: readonly AnnotationProblem[], offset: number): Problem<RuleCode>[] {
  const ruled = problems.map(
    ({ code, ...problem }): Problem<RuleCode> => ({
      ...shifted(problem, offset),
      code: ruleOfProblem(code),
    }),
  );
  const misfit = ruled.find(({ code }) => code === "stale-annotation");
  const counts = ruled.filter(({ code }) => code === "column-count");
  return misfit ? [misfit] : counts.length > 0 ? counts : ruled;
}

/** A record that has a problem gives no propositions: what the reader had to leave out would look like more faults. */
export class AnnotatedSentence {
  readonly propositions: Proposition[] = [];
  readonly sources: PropositionSource[] = [];
  readonly problems: Problem<RuleCode>[] = [];
  /** For each proposition, its record, and the position of that record's first proposition. */
  private readonly homes: (OffsetRecord & { readonly first: number; readonly reading: Reading })[] = [];

  /** One block, or the pointer lines of one tree. */
  constructor(
    records: readonly OffsetRecord[],
    readonly tree: Tree | undefined,
  ) {
    for (const { record, offset } of records) {
      const reading = tree && !isDamaged(tree) ? resolveRecord(record, tree) : readWithoutTree(record);
      if (reading.problems.length > 0) {
        this.problems.push(...rootProblems(reading.problems, offset));
        continue;
      }
      const home = { record, offset, first: this.propositions.length, reading };
      for (const [at, proposition] of reading.propositions.entries()) {
        this.propositions.push(proposition);
        this.sources.push(reading.sources[at]);
        this.homes.push(home);
      }
    }
  }

  rangeOf({ proposition, argument, link }: Place): TextRange {
    const { args, links, predicate } = this.sources[proposition];
    const { start, end } = argument !== undefined ? args[argument] : link !== undefined ? links[link] : predicate;
    return shifted({ start, end }, this.homes[proposition].offset);
  }

  /** None when the fix cannot be written: without the tree, or where the format cannot hold its result. */
  editsOf({ changes }: Fix, style: Style): TextEdit[] {
    const edits: TextEdit[] = [];
    for (const home of new Set(changes.map(({ proposition }) => this.homes[proposition]))) {
      const own = changes.filter(({ proposition }) => this.homes[proposition] === home);
      const wanted = home.reading.propositions.flatMap((saved, at) => {
        const change = own.find(({ proposition }) => proposition === home.first + at);
        return change ? (change.replacement ?? []) : saved;
      });
      const written = own[0].edit ? [own[0].edit] : this.write(home.record, wanted, style);
      if (written.length === 0) return [];
      edits.push(...written.map((edit) => shifted(edit, home.offset)));
    }
    return edits;
  }

  private write(record: AnnotationRecord, propositions: readonly Proposition[], style: Style): TextEdit[] {
    try {
      return this.tree ? editRecord(record, this.tree, propositions, style) : [];
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  }
}
