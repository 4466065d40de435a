// A tree file with its companions, and what is needed to label and check them.
import type { Severities } from "../lint/rules";
import type { Frames } from "../propbank/frames";
import type { CorpusScheme } from "../propbank/scheme";
import type { Mark } from "../protocol/workbench";
import type { Labeller } from "../srl/api";
import type { AnnotationDocument } from "./annotation";
import type { Companion, Saved } from "./companion";
import type { Segment } from "./document";
import type { MarksDocument } from "./marks";
import { type TreeDocument, treeOf } from "./trees";

/** Replaced as a whole when any part changes, so it can key a cache. The labeller is absent until it has loaded. */
export interface Resources {
  readonly labeller?: Labeller;
  readonly frames?: Frames;
  readonly scheme?: CorpusScheme;
  readonly severities: Severities;
  /** No suggestion may be shown. The labeller then gives none. */
  readonly blind?: boolean;
  /** Whether trees with traces would get pointers as their first companion. */
  readonly prefersPointers?: boolean;
}

/**
 * How the companions' sentences line up with the trees in the editor. Every feature goes through this, so that
 * annotation can follow trees that are being edited. Call `Library.changed` when its answers change unprompted.
 */
export interface Alignment {
  /** The trees that the companions' text is about, by number. The companions are checked against these. */
  basis(): readonly Segment[];
  /** The shown companion's propositions, on a tree in the editor. The same objects while nothing changes. */
  saved(tree: Segment): readonly Saved[];
  /** The tree in the editor that the companions' sentence `number` is about. */
  treeOf(number: number): Segment | undefined;
  /** Whether a sentence is known to be out of step, and is reported as such rather than checked. */
  isStale(companion: Companion, number: number): boolean;
  /** Makes the companions' text be about the trees in the editor. Throws an InputError if they are out of step. */
  prepareToWrite(): Promise<void>;
}

export class Pairing {
  /** The first is the one shown. Edits go to all. */
  companions: readonly Companion[] = [];
  /** Absent for trees that are not a file. */
  marks: MarksDocument | undefined;
  resources: Resources = { severities: {} };
  alignment: Alignment = {
    basis: () => this.trees.counted,
    saved: (tree) => this.companions[0]?.saved(tree.number, treeOf(tree)) ?? [],
    treeOf: (number) => this.trees.counted[number],
    isStale: () => false,
    prepareToWrite: async () => {},
  };

  constructor(readonly trees: TreeDocument) {}

  /** Whether the shown companion has pointers or, if there is none yet, will have. */
  holdsPointers(): boolean {
    const [shown] = this.companions;
    return shown ? shown.document.format === "prop" : this.resources.prefersPointers === true;
  }

  marksOf(tree: Segment): readonly Mark[] {
    return this.marks?.marksOf(this.trees.counted, tree) ?? [];
  }

  companionIn(document: AnnotationDocument): Companion | undefined {
    return this.companions.find((companion) => companion.document === document);
  }
}
