// Scores predicted propositions against gold ones, counting arguments as CoNLL-2005's srl-eval.pl does.
import type { Span } from "../treebank/tree";
import type { Proposition } from "./proposition";
import { piecesOf } from "./write-columns";

export interface Counts {
  correct: number;
  excess: number;
  missed: number;
}

/** The three measures are percentages. */
export interface Figures extends Readonly<Counts> {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

export interface Score {
  readonly sentences: number;
  /** The gold file's. */
  readonly propositions: number;
  /** How many of them have every argument right. */
  readonly perfect: number;
  /** The arguments of the gold predicates, as srl-eval.pl counts them. */
  readonly overall: Figures;
  /** By role, in long form and in order. */
  readonly roles: Readonly<Record<string, Figures>>;
  /** The arguments' words alone. */
  readonly unlabelled: Figures;
  /** The arguments, with those of predicates that the gold file lacks counted as excess. */
  readonly endToEnd: Figures;
  readonly predicates: Figures;
  /** Over the shared predicates that have a roleset on both sides. */
  readonly rolesets: { readonly correct: number; readonly total: number; readonly accuracy: number };
  /** Counts by gold role and then by predicted role, with `NO_ARGUMENT` for words that one side did not mark. */
  readonly confusion: Readonly<Record<string, Readonly<Record<string, number>>>>;
}

export const NO_ARGUMENT = "none";

export function figuresOf({ correct, excess, missed }: Readonly<Counts>): Figures {
  const precision = correct > 0 ? (100 * correct) / (correct + excess) : 0;
  const recall = correct > 0 ? (100 * correct) / (correct + missed) : 0;
  const f1 = correct > 0 ? (2 * precision * recall) / (precision + recall) : 0;
  return { correct, excess, missed, precision, recall, f1 };
}

export function noCounts(): Counts {
  return { correct: 0, excess: 0, missed: 0 };
}

/** Predicates are paired by their word, and where one word has two, in order. */
export function pairByWord(
  first: readonly Proposition[],
  second: readonly Proposition[],
): [Proposition | undefined, Proposition | undefined][] {
  const unpaired = [...second];
  const pairs = first.map((one): [Proposition | undefined, Proposition | undefined] => {
    const at = unpaired.findIndex(({ word }) => word === one.word);
    return [one, at < 0 ? undefined : unpaired.splice(at, 1)[0]];
  });
  for (const other of unpaired) pairs.push([undefined, other]);
  return pairs;
}

interface Scored extends Span {
  readonly role: string;
  /** The pieces, when there is more to the argument than its start and end. */
  readonly parts: string;
  /** srl-eval.pl counts a `C-` piece inside its own base twice, and then finds no gold argument like it. */
  readonly unmatchable?: boolean;
}

function scoredArguments(proposition: Proposition | undefined): Scored[] {
  if (!proposition) return [];
  const scored: Scored[] = [];
  const all = [...proposition.rel];
  for (const { role, spans } of proposition.args) {
    if (spans.length === 0) continue;
    for (const span of spans) {
      if (all.some(({ start, end }) => start < span.end && span.start < end)) return nestedArguments(proposition);
      all.push(span);
    }
    scored.push({
      role,
      start: spans[0].start,
      end: spans[spans.length - 1].end,
      parts: spans.length > 1 ? partsOf(spans) : "",
    });
  }
  return scored;
}

function partsOf(spans: readonly Span[]): string {
  return spans
    .map(({ start, end }) => `${start}-${end}`)
    .sort()
    .join();
}

/** To srl-eval.pl the brackets inside an argument are pieces of it too, and of two on the same words the inner counts. */
function nestedArguments(proposition: Proposition): Scored[] {
  const pieces = piecesOf(proposition);
  const children = pieces.map((): Span[] => []);
  for (const [at, piece] of pieces.entries()) {
    const parent = pieces.findLastIndex((other, index) => index < at && other.end >= piece.end);
    if (parent >= 0) children[parent].push(piece);
  }
  const args: { role: string; start: number; end: number; parts: Span[] }[] = [];
  for (const [at, { label, start, end }] of pieces.entries()) {
    if (pieces[at + 1]?.start === start && pieces[at + 1].end === end) continue;
    const role = label.replace(/^C-/, "");
    const base = role === label ? undefined : args.findLast((other) => other.role === role);
    if (!base) args.push({ role, start, end, parts: children[at] });
    else {
      if (base.parts.length === 0) base.parts.push({ start: base.start, end: base.end });
      base.parts.push({ start, end });
      base.end = end;
    }
  }
  return args
    .filter(({ role }) => role !== "V")
    .map((one) => {
      const distinct = new Set(partsOf(one.parts).split(","));
      return { ...one, parts: [...distinct].join(), unmatchable: distinct.size < one.parts.length };
    });
}

/** Takes sentences one at a time, so that nothing but counts is kept. */
export class Scorer {
  private sentences = 0;
  private perfect = 0;
  private spuriousArguments = 0;
  private readonly predicates = noCounts();
  private readonly rolesets = { correct: 0, total: 0 };
  private readonly confusion = new Map<string, Map<string, number>>();

  /** Adds a sentence, and returns its own part of the overall counts. */
  add(gold: readonly Proposition[], predicted: readonly Proposition[]): Counts {
    this.sentences++;
    const counts = noCounts();
    for (const [wanted, found] of pairByWord(gold, predicted)) {
      this.predicates[!wanted ? "excess" : found ? "correct" : "missed"]++;
      if (!wanted) {
        this.spuriousArguments += scoredArguments(found).length;
        continue;
      }
      if (wanted.roleset !== undefined && found?.roleset !== undefined) {
        this.rolesets.total++;
        if (wanted.roleset === found.roleset) this.rolesets.correct++;
      }
      const faults = counts.excess + counts.missed;
      this.addArguments(scoredArguments(wanted), scoredArguments(found), counts);
      if (faults === counts.excess + counts.missed) this.perfect++;
    }
    return counts;
  }

  private addArguments(gold: Scored[], predicted: readonly Scored[], counts: Counts): void {
    for (const { role, start, end, parts, unmatchable } of predicted) {
      const at = gold.findIndex((other) => other.start === start && other.end === end && other.parts === parts);
      this.count(at < 0 || unmatchable ? NO_ARGUMENT : gold.splice(at, 1)[0].role, role, counts);
    }
    for (const { role } of gold) this.count(role, NO_ARGUMENT, counts);
  }

  private count(gold: string, predicted: string, counts: Counts): void {
    let row = this.confusion.get(gold);
    if (!row) {
      row = new Map();
      this.confusion.set(gold, row);
    }
    row.set(predicted, (row.get(predicted) ?? 0) + 1);
    tally(gold, predicted, 1, counts, counts);
  }

  result(): Score {
    const overall = noCounts();
    const unlabelled = noCounts();
    const names = [...new Set([...this.confusion].flatMap(([gold, row]) => [gold, ...row.keys()]))].sort();
    const roles = new Map(names.map((role) => [role, noCounts()]));
    for (const [gold, row] of this.confusion) {
      for (const [predicted, count] of row) {
        tally(gold, predicted, count, overall, overall);
        tally(gold, predicted, count, roles.get(gold) ?? noCounts(), roles.get(predicted) ?? noCounts());
        unlabelled[gold === NO_ARGUMENT ? "excess" : predicted === NO_ARGUMENT ? "missed" : "correct"] += count;
      }
    }
    roles.delete(NO_ARGUMENT);
    const { correct, total } = this.rolesets;
    return {
      sentences: this.sentences,
      propositions: this.predicates.correct + this.predicates.missed,
      perfect: this.perfect,
      overall: figuresOf(overall),
      roles: Object.fromEntries([...roles].map(([role, counts]) => [role, figuresOf(counts)])),
      unlabelled: figuresOf(unlabelled),
      endToEnd: figuresOf({ ...overall, excess: overall.excess + this.spuriousArguments }),
      predicates: figuresOf(this.predicates),
      rolesets: { correct, total, accuracy: total > 0 ? (100 * correct) / total : 0 },
      confusion: Object.fromEntries([...this.confusion].map(([gold, row]) => [gold, Object.fromEntries(row)])),
    };
  }
}

/** Counts a gold role that was given a predicted one. */
export function tally(gold: string, predicted: string, count: number, ofGold: Counts, ofPredicted: Counts): void {
  if (gold === predicted) ofGold.correct += count;
  else {
    if (gold !== NO_ARGUMENT) ofGold.missed += count;
    if (predicted !== NO_ARGUMENT) ofPredicted.excess += count;
  }
}
