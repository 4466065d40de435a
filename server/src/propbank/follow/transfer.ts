// Moves the propositions of edited trees to the new trees, or aside; whatever the companion's format.
import { isDamaged, type Tree } from "../../treebank/tree";
import type { Alignment } from "./alignment";
import { type SetAside, setAside } from "./aside";
import { carryLine, type Occasion, renumbered } from "./carry";
import { Homecoming, type Line, restore } from "./restore";
import { groupBy } from "./sequence";

export class Transfer {
  /** By new tree. */
  readonly lines = new Map<number, Line[]>();
  private readonly added: SetAside[] = [];

  constructor(
    private readonly alignment: Alignment,
    private readonly occasion: Occasion,
  ) {}

  linesOf(sentence: number): Line[] {
    const lines = this.lines.get(sentence) ?? [];
    this.lines.set(sentence, lines);
    return lines;
  }

  /** Carries a proposition of an old tree that was edited or removed. */
  carry(text: string, sentence: number, row?: number): void {
    const { alignment } = this;
    const tree = alignment.before.tree(sentence);
    const map = alignment.terminalsOf(sentence);
    const carried = map && carryLine(text, tree, map);
    if (carried && !isDamaged(carried.tree)) {
      this.linesOf(carried.sentence).push({ text: carried.text, row });
      if (carried.lost.length === 0) return;
      const missing = [...carried.lost];
      this.added.push(setAside(text, tree, { sentence: carried.sentence, reason: "arguments-changed", missing }));
      return;
    }
    const home = carried?.sentence ?? this.alignment.successorOf(sentence);
    let reason: SetAside["reason"] = "sentence-removed";
    if (home !== undefined) reason = isDamaged(alignment.after.tree(home)) ? "tree-unfinished" : "predicate-changed";
    this.added.push(setAside(text, tree, { sentence: home ?? this.placeOf(sentence), reason, row }));
  }

  /** Keeps a record that cannot be understood, as it was written. */
  keepVerbatim(text: string, sentence: number): void {
    const place = {
      sentence: this.alignment.successorOf(sentence) ?? this.placeOf(sentence),
      reason: "not-readable",
    } as const;
    this.added.push(setAside(text, this.alignment.before.tree(sentence), place));
  }

  /** Once everything has been carried: lets earlier entries return, but not to `closed` trees, and gives all that are aside. */
  finish(earlier: readonly SetAside[], closed: ReadonlySet<number> = new Set()): SetAside[] {
    const homecoming = new Homecoming(this.alignment, this.occasion);
    const outcomes = new Map<SetAside, SetAside | undefined>();
    // An argument can return only to a proposition that is there.
    for (const entry of earlier.toSorted((a, b) => Number(!!a.missing) - Number(!!b.missing))) {
      const carried = homecoming.carry(entry);
      const left =
        carried && !closed.has(carried.sentence) ? restore(entry, carried, this.linesOf(carried.sentence)) : entry;
      outcomes.set(entry, left === entry ? this.relocated(entry, carried?.sentence) : left);
    }
    for (const entry of this.undisputed()) {
      const carried = homecoming.carry(entry);
      if (carried && !closed.has(carried.sentence))
        outcomes.set(entry, restore(entry, carried, this.linesOf(carried.sentence)));
    }
    return [...earlier, ...this.added].flatMap((entry) => (outcomes.has(entry) ? (outcomes.get(entry) ?? []) : entry));
  }

  /**
   * When one of several copies of a tree is removed, nothing tells which. That does not matter if the copies that have
   * annotation agree: these are the entries of one of them.
   */
  private undisputed(): SetAside[] {
    const removed = this.added.filter(({ reason }) => reason === "sentence-removed");
    return [...groupBy(removed, ({ tree }) => tree).values()].flatMap((entries) => {
      const copies = [...groupBy(entries, ({ sentence }) => sentence).values()];
      const contents = copies.map((own) => own.map(({ annotation }) => renumbered(annotation, 0)).join("\n"));
      return new Set(contents).size === 1 ? copies[0] : [];
    });
  }

  private relocated(entry: SetAside, found: number | undefined): SetAside {
    const isGone = entry.reason === "sentence-removed";
    const home = found ?? (isGone ? undefined : this.alignment.successorOf(entry.sentence));
    if (home === undefined) {
      const reason = entry.reason === "not-readable" ? entry.reason : "sentence-removed";
      return { ...entry, sentence: this.placeOf(entry.sentence), reason };
    }
    const isFinished = entry.reason === "tree-unfinished" && !isDamaged(this.alignment.after.tree(home));
    return { ...entry, sentence: home, reason: isFinished ? "predicate-changed" : entry.reason };
  }

  /** Where a removed tree would stand: as far after the last tree that is left as it was. */
  private placeOf(sentence: number): number {
    for (let before = Math.min(sentence, this.alignment.before.length) - 1; before >= 0; before--) {
      const now = this.alignment.keptAs(before);
      if (now !== undefined) return now + sentence - before;
    }
    return sentence;
  }
}

export function sameTerminals(first: Tree, second: Tree): boolean {
  const { terminals } = second;
  return (
    first.terminals.length === terminals.length && first.terminals.every(({ word }, at) => word === terminals[at].word)
  );
}
