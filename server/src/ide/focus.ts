// The predicate in focus. It stays while the cursor is in its tree, until the cursor lands on another.
import type { DocumentChange, SegmentedDocument } from "./document";
import type { Pairing } from "./pairing";
import { type Sentence, sentenceOf } from "./sentence";
import { type Spot, wordAt } from "./spot";

export interface Focused {
  readonly sentence: Sentence;
  readonly word: number;
}

export class Focus {
  /** The predicate's opening bracket. Unlike its word's number, an offset can be carried through edits. */
  private anchor: { readonly pairing: Pairing; offset: number } | undefined;
  /** The offsets of the nodes that have been selected as this predicate's arguments, though they may be predicates. */
  private readonly held = new Set<number>();

  moveTo(spot: Spot | undefined): Focused | undefined {
    const isHeld = spot?.node && this.within(spot.sentence) && this.held.has(spot.segment.offset + spot.offset);
    const word = spot && !isHeld ? predicateWordAt(spot) : undefined;
    if (spot?.sentence && word !== undefined) this.set({ sentence: spot.sentence, word });
    else if (!this.within(spot?.sentence)) this.anchor = undefined;
    return this.within(spot?.sentence);
  }

  set({ sentence: { pairing, segment, tree }, word }: Focused): void {
    const offset = segment.offset + tree.words[word].start;
    if (this.anchor?.pairing !== pairing || this.anchor.offset !== offset) this.held.clear();
    this.anchor = { pairing, offset };
  }

  /** Keeps the focus when the cursor comes to this offset of the trees. */
  holdAt(offset: number): void {
    this.held.add(offset);
  }

  current(): Focused | undefined {
    const segment = this.anchor?.pairing.trees.segmentAt(this.anchor.offset);
    return this.anchor && segment?.counts ? this.within(sentenceOf(this.anchor.pairing, segment)) : undefined;
  }

  /** The focus, if it is in this sentence. */
  within(sentence: Sentence | undefined): Focused | undefined {
    if (!sentence || sentence.pairing !== this.anchor?.pairing) return undefined;
    const offset = this.anchor.offset - sentence.segment.offset;
    const word = sentence.tree.words.findIndex(({ start }) => start === offset);
    return word >= 0 && sentence.isPredicate(word) ? { sentence, word } : undefined;
  }

  follow(document: SegmentedDocument, { range, text }: DocumentChange): void {
    if (this.anchor?.pairing.trees !== document || this.anchor.offset < range.end) return;
    this.anchor.offset += text.length - (range.end - range.start);
  }

  forget(document: SegmentedDocument): void {
    if (this.anchor?.pairing.trees === document) this.anchor = undefined;
  }
}

/** The predicate that the spot itself is on. */
export function predicateWordAt(spot: Spot): number | undefined {
  const word = spot.saved?.proposition.word ?? wordAt(spot);
  return word !== undefined && spot.sentence?.isPredicate(word) ? word : undefined;
}
