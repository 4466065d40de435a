// Knows which version of the trees a companion's text is about, through edits, undo and reverts of either.
import type { PlacedRecord } from "../propbank/annotation";
import { Alignment } from "../propbank/follow/alignment";
import type { SetAside } from "../propbank/follow/aside";
import { type CompanionFile, follow } from "../propbank/follow/follow";
import { narrowEdit } from "../propbank/follow/splice";
import { styleOf } from "../propbank/style";
import { applyEdits, type TextEdit } from "../treebank/text-edit";
import type { Companion } from "./companion";
import type { Segment } from "./document";

/** A version of a file's trees. */
export type Trees = readonly Segment[];

/** A text of the companion, with the trees that it is about and what was aside then. */
export interface State {
  readonly text: string;
  readonly basis: Trees;
  readonly aside: readonly SetAside[];
}

/** Edits of the companion, and the state that they lead to. */
export interface Step {
  readonly edits: readonly TextEdit[];
  readonly state: State;
}

const MAX_STATES = 100;
const MAX_REMEMBERED_CHARACTERS = 50_000_000;

export class Track {
  /** Counts the changes of the companion, its basis and what is aside. */
  revision = 0;
  /** The state of the companion's file. */
  saved: State;
  /** Latest last. */
  private states: State[] = [];
  /** The states that led to the latest by following alone. Each can be gone back to when its trees return. */
  private trail: State[] = [];

  constructor(
    public companion: Companion,
    public basis: Trees,
    public aside: readonly SetAside[] = [],
  ) {
    this.saved = this.state();
  }

  state(): State {
    return { text: this.companion.document.getText(), basis: this.basis, aside: this.aside };
  }

  /** Says what a text means, should the companion have it now or later. */
  remember(state: State): void {
    this.states = newest([...this.states.filter(({ text }) => text !== state.text), state]);
    if (state.text === this.saved.text) this.saved = state;
    this.recognise();
  }

  /** Call it when the companion has changed. A text that is not known is an edit of the last, about the same trees. */
  recognise(): void {
    const { document } = this.companion;
    const candidates = [this.saved, ...this.states].filter(({ text }) => text.length === document.length);
    const text = candidates.length > 0 ? document.getText() : undefined;
    const known = candidates.find((state) => state.text === text);
    if (known) [this.basis, this.aside] = [known.basis, known.aside];
    this.revision++;
  }

  /** What makes the companion be about `trees`. Once remembered, it takes effect when the companion gets its text. */
  stepTo(trees: Trees): Step {
    const now = this.state();
    const last = this.trail.at(-1);
    if (last?.text !== now.text || last.aside !== now.aside) this.trail = [now];
    const earlier = this.trail.findLast(({ basis }) => areSame(basis, trees));
    const { edits, aside } = earlier
      ? { edits: narrowEdit(now.text, earlier.text, 0), aside: earlier.aside }
      : follow(new Alignment(this.basis, trees), this.file(now.text), this.aside);
    const state = { text: applyEdits(now.text, edits), basis: trees, aside };
    this.trail = newest([...this.trail, state]);
    this.remember(now);
    return { edits, state };
  }

  /** The companion's lines or blocks that are about these trees. */
  segments(): readonly Segment[] {
    const { document, paths } = this.companion;
    return paths
      ? document.counted.filter((line) => paths.includes(document.keyOf(line)?.file ?? ""))
      : document.counted;
  }

  place(segment: Segment): PlacedRecord {
    return { text: segment.text, offset: segment.offset, tree: this.companion.document.keyOf(segment)?.tree };
  }

  file(text = this.companion.document.getText()): CompanionFile {
    const format = this.companion.document.format === "prop" ? "prop" : "props";
    const records = this.segments().map((segment) => this.place(segment));
    return {
      format,
      records,
      style: styleOf(format, text),
      length: text.length,
      endsLine: text === "" || text.endsWith("\n"),
    };
  }
}

export function areSame(first: Trees, second: Trees): boolean {
  return first.length === second.length && first.every(({ text }, at) => text === second[at].text);
}

function newest(states: readonly State[]): State[] {
  const room = Math.floor(MAX_REMEMBERED_CHARACTERS / (states[states.length - 1].text.length + 1));
  return states.slice(-Math.max(3, Math.min(MAX_STATES, room)));
}
