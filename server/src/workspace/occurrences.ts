// One file's predicates and arguments as rows of numbers, with enough of their sentences to show them as hits.

import { nodesOfPointer } from "../propbank/pointer";
import { type Argument, type Proposition, targetOf, UNREVIEWED } from "../propbank/proposition";
import { transitionsOf } from "../propbank/transitions";
import { unlabelledVerbs } from "../propbank/unlabelled";
import type { Hit } from "../protocol/corpus";
import { wordStarts } from "../query/excerpt";
import { InputError, type TextRange } from "../treebank/problem";
import { nodesOfSpan, type Span, spanOf, type TreeNode, textOf } from "../treebank/tree";
import type { Companions } from "./companions";
import { uriOf } from "./scope";
import { type SearchSource, type Sentence, sentencesOf } from "./search-sources";

/** `from` and `to` count characters of the sentence. A predicate's row has the role "". */
export const Field = { tree: 0, role: 1, roleset: 2, from: 3, to: 4, start: 5, end: 7 } as const;
/** `start` and `end` each have a line and a character. */
const ROW_SIZE = 9;
const MAX_PROBLEMS = 3;
/** Stands in a hit for an argument that has no words. */
const NULL_ELEMENT = "∅";

/** Numbers the roles and rolesets. */
export class Names {
  readonly all: string[] = [""];
  private readonly numbers = new Map([["", 0]]);

  add(name: string): number {
    let number = this.numbers.get(name);
    if (number === undefined) {
      number = this.all.push(name) - 1;
      this.numbers.set(name, number);
    }
    return number;
  }

  /** -1 for a name that nothing has. */
  find(name: string): number {
    return this.numbers.get(name) ?? -1;
  }
}

/** Told of each argument that has words, by its first node. */
export type OnArgument = (sentence: Sentence, proposition: Proposition, node: TreeNode, row: number) => void;

export class Occurrences {
  /** The words of each tree, with spaces between. */
  readonly sentences: string[] = [];
  /** Pairs of rows: the same words as an argument of an earlier predicate and of a later one. */
  readonly transitions: number[] = [];
  readonly problems: string[] = [];
  readonly counts = { annotated: 0, propositions: 0, unreviewed: 0, unlabelled: 0 };
  private rows = new Int32Array(0);

  private constructor(
    readonly source: SearchSource,
    private readonly names: Names,
  ) {}

  /** A file that cannot be read to its end has what came before the fault, and a problem. */
  static async read(
    source: SearchSource,
    finder: Companions,
    names: Names,
    onArgument?: OnArgument,
  ): Promise<Occurrences> {
    const own = new Occurrences(source, names);
    const rows: number[] = [];
    const onProblem = (message: string): unknown => own.problems.length < MAX_PROBLEMS && own.problems.push(message);
    try {
      for await (const batch of sentencesOf(source, { finder, onProblem })) {
        for (const { read } of batch) {
          const sentence = read();
          sentence.problems.forEach(onProblem);
          own.add(sentence, rows, onArgument);
        }
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onProblem(error.message);
    }
    own.rows = new Int32Array(rows);
    return own;
  }

  get size(): number {
    return this.rows.length / ROW_SIZE;
  }

  get(row: number, field: number): number {
    return this.rows[row * ROW_SIZE + field];
  }

  wordsOf(row: number): string {
    return this.sentences[this.get(row, Field.tree)].slice(this.get(row, Field.from), this.get(row, Field.to));
  }

  /** Such as "ARG1 of buy.01", or a predicate's roleset alone. */
  labelOf(row: number): string {
    const [role, roleset] = [Field.role, Field.roleset].map((field) => this.names.all[this.get(row, field)]);
    return role === "" ? roleset : `${role} of ${roleset}`;
  }

  hit(row: number, note = this.labelOf(row)): Hit {
    const sentence = this.sentences[this.get(row, Field.tree)];
    const [start, end] = [Field.start, Field.end].map((at) => ({
      line: this.get(row, at),
      character: this.get(row, at + 1),
    }));
    const words = this.wordsOf(row);
    return {
      uri: uriOf(this.source.file),
      range: { start, end },
      before: sentence.slice(0, this.get(row, Field.from)),
      match: words || NULL_ELEMENT,
      after: (words ? "" : " ") + sentence.slice(this.get(row, Field.to)),
      note,
    };
  }

  private add(sentence: Sentence, rows: number[], onArgument: OnArgument | undefined): void {
    const { tree, number, propositions, rangeInRecord } = sentence;
    const { counts, names } = this;
    this.sentences[number] = textOf(tree, { start: 0, end: tree.words.length });
    counts.unlabelled += unlabelledVerbs(tree, propositions);
    if (propositions.length === 0) return;
    const starts = wordStarts(tree);
    const addPosition = positionAdder(sentence, rows);
    const addRow = (role: number, roleset: number, words: Span, inTree: TextRange): number => {
      const from = starts[words.start];
      rows.push(number, role, roleset, from, Math.max(from, starts[words.end] - 1));
      const { start, end } = rangeInRecord?.(words) ?? inTree;
      addPosition(start);
      addPosition(end);
      return rows.length / ROW_SIZE - 1;
    };
    const rowOf = new Map<Argument, number>();
    counts.annotated++;
    for (const proposition of propositions) {
      const terminal = tree.words[proposition.word];
      if (!terminal) continue;
      const roleset = names.add(targetOf(proposition));
      counts.propositions++;
      if (proposition.annotator === UNREVIEWED) counts.unreviewed++;
      addRow(0, roleset, spanOf(terminal), terminal);
      for (const argument of proposition.args) {
        const { role, spans, pointer } = argument;
        const nodes =
          spans.length > 0 ? nodesOfSpan(tree, spans[0]) : pointer && nodesOfPointer(tree, pointer).slice(0, 1);
        if (!nodes?.length) continue;
        const [first, last] = [nodes[0], nodes[nodes.length - 1]];
        const words = { start: first.firstWord, end: last.endWord };
        const row = addRow(names.add(role), roleset, words, { start: first.start, end: last.end });
        rowOf.set(argument, row);
        if (spans.length > 0) onArgument?.(sentence, proposition, first, row);
      }
    }
    for (const { earlier, later } of transitionsOf(propositions)) {
      const [first, second] = [rowOf.get(earlier.argument), rowOf.get(later.argument)];
      if (first !== undefined && second !== undefined) this.transitions.push(first, second);
    }
  }
}

/** Appends the line and character, counted from 0 in the file, of an offset in the sentence's record. */
function positionAdder({ record: { text, place } }: Sentence, rows: number[]): (offset: number) => void {
  const lineStarts = [1 - place.column];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lineStarts.push(at + 1);
  // One offset is near the next, so each search starts from the last line found.
  let line = 0;
  return (offset) => {
    while (lineStarts[line] > offset) line--;
    while (line + 1 < lineStarts.length && lineStarts[line + 1] <= offset) line++;
    rows.push(place.line - 1 + line, offset - lineStarts[line]);
  };
}
