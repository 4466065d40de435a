// Shows a companion's saved roles on the trees as they are being edited, without writing anything.
import { Alignment } from "../propbank/follow/alignment";
import { type Carried, carryLine } from "../propbank/follow/carry";
import { lineOfColumn } from "../propbank/follow/columns";
import { carryEntry } from "../propbank/follow/restore";
import { parsePointerLine } from "../propbank/pointer-line";
import { resolveLine } from "../propbank/resolve-line";
import type { Saved } from "./companion";
import type { Segment } from "./document";
import type { Track, Trees } from "./follow-track";
import { treeOf } from "./trees";

/** The record of roles that are set aside, and so are written nowhere in the companion. */
const DETACHED: Segment = { text: "", counts: false, offset: 0, line: 0, number: 0 };

/** In trees. */
const VERY_LARGE = 3_000;

/** It holds for one revision of the track and one version of the trees. */
export class FollowedView {
  readonly revision: number;
  private whole: Alignment | undefined;
  private readonly local = new Map<number, Alignment>();
  private readonly shown = new Map<Segment, readonly Saved[]>();

  constructor(
    private readonly track: Track,
    private readonly trees: Trees,
    private readonly isStale: (sentence: number) => boolean,
  ) {
    this.revision = track.revision;
  }

  saved(tree: Segment): readonly Saved[] {
    const { track } = this;
    const alignment = this.alignmentAround(tree.number);
    const sources = alignment.sourcesOf(tree.number).filter((sentence) => !this.isStale(sentence));
    const isKept = sources.length > 0 && alignment.keptAs(sources[0]) === tree.number;
    const unfinished = track.aside.filter(
      ({ reason, sentence }) => reason === "tree-unfinished" && sources.includes(sentence),
    );
    const kept = isKept ? track.companion.saved(sources[0], treeOf(tree)) : undefined;
    if (kept && unfinished.length === 0) return kept;
    const known = this.shown.get(tree);
    if (known) return known;
    const target = [{ sentence: tree.number, tree: treeOf(tree) }];
    const shown = [
      ...(kept ?? sources.flatMap((sentence) => this.carried(alignment, sentence, tree))),
      ...unfinished.flatMap((entry) => this.placed(carryEntry(entry, target, "edit"), tree)),
    ];
    this.shown.set(tree, shown);
    return shown;
  }

  treeOf(sentence: number): Segment | undefined {
    const now = this.alignmentAround(sentence).successorOf(sentence);
    return now === undefined ? undefined : this.trees[now];
  }

  /**
   * Aligning edits that lie far apart takes more than a frame in a very large file. There, a tree whose neighbours have
   * stayed in place is shown as though it were the only edit. What is written always follows the whole alignment.
   */
  private alignmentAround(number: number): Alignment {
    const { trees } = this;
    const { basis } = this.track;
    const isInPlace = (at: number): boolean => basis[at] === trees[at];
    const isAlone =
      basis.length === trees.length && number < trees.length && isInPlace(number - 1) && isInPlace(number + 1);
    if (this.whole || trees.length < VERY_LARGE || !(isAlone || isInPlace(number))) {
      this.whole ??= new Alignment(basis, trees);
      return this.whole;
    }
    const edited = isInPlace(number) ? -1 : number;
    const local =
      this.local.get(edited) ?? new Alignment(basis, edited < 0 ? basis : basis.with(number, trees[number]));
    this.local.set(edited, local);
    return local;
  }

  private carried(alignment: Alignment, sentence: number, tree: Segment): Saved[] {
    const old = alignment.before.tree(sentence);
    const map = alignment.terminalsOf(sentence);
    return this.track.companion.saved(sentence, old).flatMap((saved) => {
      const line = saved.document.format === "prop" ? saved.record.text : lineOfColumn(saved.proposition, old);
      return this.placed(map && carryLine(line, old, map), tree, saved);
    });
  }

  private placed(carried: Carried | undefined, tree: Segment, saved?: Saved): Saved[] {
    if (carried?.sentence !== tree.number) return [];
    const { propositions, sources } = resolveLine(parsePointerLine(carried.text), treeOf(tree));
    const [proposition] = propositions;
    if (!proposition) return [];
    const { document } = this.track.companion;
    if (!saved) return [{ proposition, document, record: DETACHED, source: { ...sources[0], column: 0 } }];
    // Some arguments may be missing, and each that is left keeps the place where it is written.
    const written = saved.proposition.args.map(({ role }, at) => ({ role, source: saved.source.args[at] }));
    const args = proposition.args.map(({ role }, at) => {
      const found = written.findIndex((other) => other.role === role);
      return found < 0 ? sources[0].args[at] : written.splice(found, 1)[0].source;
    });
    return [{ ...saved, proposition, source: { ...saved.source, args } }];
  }
}
