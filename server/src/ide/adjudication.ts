// An adjudicator's place among the disagreements of two annotations, and what each key does there.
import { createHash } from "node:crypto";
import { lintSentence } from "../lint/sentence";
import { aboutSameProposition, type Choice, settle } from "../propbank/adjudicate";
import { type Disagreement, describeSide, type Side } from "../propbank/diff";
import type { Proposition } from "../propbank/proposition";
import type { ComparisonAction } from "../protocol/health";
import type { DisputeScene } from "../render/comparison";
import { parseTree } from "../treebank/parse";
import { type Tree, textOf } from "../treebank/tree";

export interface DisputedSentence {
  /** The tree file's name, without its folder. */
  readonly name: string;
  readonly number: number;
  /** The tree's text, which takes less memory than the tree. */
  readonly text: string;
  readonly found: readonly Disagreement[];
}

export interface Dispute {
  readonly sentence: DisputedSentence;
  readonly disagreement: Disagreement;
  /** Stays the same until the sentence or either side's claim changes, whichever file is named first. */
  readonly id: string;
  /** What each side says. The two always differ. */
  readonly claims: Readonly<Record<Choice, string>>;
}

export interface Decision {
  readonly dispute: Dispute;
  /** Undefined takes a decision back. */
  readonly choice: Choice | undefined;
}

export function disputesOf(sentence: DisputedSentence, tree: Tree): Dispute[] {
  const words = textOf(tree, { start: 0, end: tree.words.length });
  const seen = new Map<string, number>();
  return sentence.found.map((disagreement) => {
    const { kind, word } = disagreement;
    const claimOf = (side: Side): string => {
      const spans = kind === "rel" ? side.proposition?.rel : side.argument?.spans;
      const own = [describeSide(kind, side, tree), ...(spans ?? []).map(({ start, end }) => `${start}-${end}`)];
      const args = kind === "predicate" ? (side.proposition?.args ?? []) : [];
      return [...own, ...args.map((argument) => describeSide("argument", { argument }, tree))].join(" ");
    };
    const claims = { a: claimOf(disagreement.a), b: claimOf(disagreement.b) };
    const key = JSON.stringify([sentence.name, sentence.number, words, word, [claims.a, claims.b].sort()]);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    const id = createHash("sha256")
      .update(`${key}${seen.get(key)}`)
      .digest("hex")
      .slice(0, 16);
    return { sentence, disagreement, id, claims };
  });
}

/** Where decisions are kept. */
export interface Ledger {
  choiceOf(dispute: Dispute): Choice | undefined;
  record(decisions: readonly Decision[]): Promise<void>;
}

const CHOICES = { takeA: "a", takeAllA: "a", takeB: "b", takeAllB: "b", undecide: undefined } as const;

export class Adjudicator {
  private position = 0;
  private readonly history: { readonly position: number; readonly before: readonly Decision[] }[] = [];

  constructor(
    private readonly disputes: readonly Dispute[],
    private readonly ledger: Ledger,
  ) {
    this.moveToUndecided(0);
  }

  undecided(): Dispute[] {
    return this.disputes.filter((dispute) => !this.ledger.choiceOf(dispute));
  }

  async act(action: Exclude<ComparisonAction, "show" | "write">): Promise<void> {
    const { disputes, ledger, position } = this;
    if (disputes.length === 0) return;
    if (action === "next") this.position = Math.min(position + 1, disputes.length - 1);
    else if (action === "previous") this.position = Math.max(position - 1, 0);
    else if (action === "nextUndecided") this.moveToUndecided(position + 1);
    else if (action === "undo") await this.undo();
    else {
      const choice = CHOICES[action];
      const current = disputes[position];
      // A key for the whole predicate overrules no decision that has been made.
      const isOpen = (other: Dispute): boolean => other === current || !ledger.choiceOf(other);
      const chosen = action === "takeAllA" || action === "takeAllB" ? this.relatives().filter(isOpen) : [current];
      const before = chosen.map((dispute) => ({ dispute, choice: ledger.choiceOf(dispute) }));
      await ledger.record(chosen.map((dispute) => ({ dispute, choice })));
      this.history.push({ position, before });
      // A decision that leaves a faulty proposition stays in view, with its warning.
      if (choice && this.outcome(parseTree(current.sentence.text)).warnings.length === 0)
        this.moveToUndecided(position);
    }
  }

  scene(): DisputeScene | undefined {
    const current = this.disputes.at(this.position);
    if (!current) return undefined;
    const { name, number, text } = current.sentence;
    const tree = parseTree(text);
    const relatives = this.relatives().map((dispute) => ({
      disagreement: dispute.disagreement,
      choice: this.ledger.choiceOf(dispute),
      isCurrent: dispute === current,
    }));
    const own = { disagreement: current.disagreement, choice: this.ledger.choiceOf(current) };
    return { name, number, tree, position: this.position, ...own, relatives, ...this.outcome(tree) };
  }

  private async undo(): Promise<void> {
    const last = this.history.at(-1);
    if (!last) return;
    await this.ledger.record(last.before);
    this.history.pop();
    this.position = last.position;
  }

  /** Goes round, and stays where it is when all are decided. */
  private moveToUndecided(from: number): void {
    const { disputes, ledger } = this;
    for (let step = 0; step < disputes.length; step++) {
      if (ledger.choiceOf(disputes[(from + step) % disputes.length])) continue;
      this.position = (from + step) % disputes.length;
      return;
    }
  }

  /** The disputes about the current proposition. Those of a sentence stand together, in the order of `found`. */
  private relatives(): Dispute[] {
    const { sentence, disagreement } = this.disputes[this.position];
    const first = this.position - sentence.found.indexOf(disagreement);
    return aboutSameProposition(sentence.found, disagreement).map(
      (other) => this.disputes[first + sentence.found.indexOf(other)],
    );
  }

  /** The current proposition once it is wholly decided, and the faults that mixing the two sides has given it. */
  private outcome(tree: Tree): Pick<DisputeScene, "result" | "warnings"> {
    const relatives = this.relatives();
    const choices = relatives.flatMap((dispute) => this.ledger.choiceOf(dispute) ?? []);
    if (choices.length < relatives.length) return { result: "undecided", warnings: [] };
    const found = relatives.map(({ disagreement }) => disagreement);
    const result = settle(found, choices);
    const faultsOf = (proposition: Proposition | undefined): string[] =>
      lintSentence({ tree, propositions: proposition ? [proposition] : [] }).map(({ message }) => message);
    const isMixed = new Set(choices).size > 1;
    const old = [...faultsOf(found[0].a.proposition), ...faultsOf(found[0].b.proposition)];
    return { result, warnings: isMixed ? faultsOf(result).filter((message) => !old.includes(message)) : [] };
  }
}
