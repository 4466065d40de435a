// Keeps track of whether a companion is out of step with its basis, looking again only at what has changed.
import { type StaleCause, staleCauses } from "../lint/stale";
import { type Fit, fitAtHome } from "../propbank/follow/fit";
import { parseTree } from "../treebank/parse";
import type { Tree } from "../treebank/tree";
import type { Segment } from "./document";
import type { Track } from "./follow-track";
import { treeOf } from "./trees";

export class Staleness {
  /** From the last check that finished. Their offsets hold only while `isCurrent`. */
  causes: readonly StaleCause[] = [];
  private sentences = new Set<number | undefined>();
  private checked = -1;
  private readonly fits = new WeakMap<Segment, { readonly tree: Segment | undefined; readonly fit: Fit }>();

  constructor(
    private readonly track: Track,
    /** Called when other sentences have turned out to be stale. */
    private readonly onChange: () => void,
  ) {}

  get isCurrent(): boolean {
    return this.checked === this.track.revision;
  }

  has(sentence: number): boolean {
    return this.sentences.has(sentence);
  }

  /** Yields where it can pause, and must be given up if the track changes. */
  *check(): Generator<void, void> {
    if (this.isCurrent) return;
    const { track } = this;
    const { basis, revision, companion } = track;
    const segments = track.segments();
    const fits: Fit[] = [];
    for (const segment of segments) {
      const tree = basis[companion.document.keyOf(segment)?.tree ?? 0];
      let known = this.fits.get(segment);
      if (!known || known.tree !== tree) {
        known = { tree, fit: fitAtHome(companion.document.recordOf(segment), tree && treeOf(tree)) };
        this.fits.set(segment, known);
        yield;
      }
      fits.push(known.fit);
    }
    // The search for a stale record's tree visits the same trees again and again.
    const parsed = new Map<number, Tree>();
    const at = (sentence: number): Tree | undefined => {
      if (basis[sentence] && !parsed.has(sentence)) parsed.set(sentence, parseTree(basis[sentence].text));
      return parsed.get(sentence);
    };
    const records = segments.map((segment) => track.place(segment));
    const before = this.sentences;
    this.causes = staleCauses(companion.document.format, records, { length: basis.length, at }, fits);
    this.sentences = new Set(this.causes.flatMap((cause) => cause.records.map(({ tree }) => tree)));
    this.checked = revision;
    if (before.size !== this.sentences.size || [...before].some((sentence) => !this.has(sentence ?? -1)))
      this.onChange();
  }

  current(): readonly StaleCause[] {
    Array.from(this.check());
    return this.causes;
  }
}
