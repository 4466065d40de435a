// The one Proposition type that every format is read into and written from.
import type { Span } from "../treebank/tree";
import { lemmaOf } from "./roles";

/** A node as `.prop` files name it: `terminal:height`, null elements counted, height 0 being the tag. */
export interface NodeAddress {
  readonly terminal: number;
  readonly height: number;
}

/** Nodes with what joins each to the next: `*` a trace chain, `,` pieces, `;` the pieces of an *ICH*. */
export interface Pointer {
  readonly nodes: readonly NodeAddress[];
  readonly joins: readonly ("*" | "," | ";")[];
}

export interface ArgumentSpan extends Span {
  /** How many brackets of its column hold it, if any do. Only this orders two that have the same words. */
  readonly depth?: number;
}

export interface Argument {
  /** In long form: `ARG0`, `ARGM-TMP`, `R-ARG1`. A `C-` piece is not a role but a further span. */
  readonly role: string;
  /** The overt words, in order. None when the argument is only a null element. */
  readonly spans: readonly ArgumentSpan[];
  /** The exact nodes, where the source gave them. Spans cannot tell a node from its only child, nor name a trace. */
  readonly pointer?: Pointer;
  /** The `on` of PropBank I's `ARG2-on`. */
  readonly preposition?: string;
  /** The model's probability, on a suggestion. */
  readonly confidence?: number;
}

/** `LINK-SLC` and its kin: a tie between nodes that is not a role. */
export interface Link {
  readonly label: string;
  readonly pointer: Pointer;
}

/** The annotator of a model's suggestion that nobody has reviewed. */
export const UNREVIEWED = "auto";

export interface Proposition {
  /** The predicate's position among the overt words. */
  readonly word: number;
  readonly lemma: string;
  /** Such as `buy.01`. Absent where the source gives a bare lemma. */
  readonly roleset?: string;
  /** The predicate's words with their particles: `V` and `C-V` in columns, `rel` in pointers. */
  readonly rel: readonly Span[];
  readonly args: readonly Argument[];
  readonly links?: readonly Link[];
  readonly annotator?: string;
  /** The exact nodes of `rel`, where the source gave them. */
  readonly relPointer?: Pointer;
  /** The field before the roleset, where the source has one: `set` for `set_out.07`, or OntoNotes' `go-v`. */
  readonly frameFile?: string;
  /** PropBank I's code for the verb's form, such as `vp--a`. */
  readonly inflection?: string;
}

/** The lemma and roleset that a `buy.01` or a bare `buy` gives. */
export function parseTarget(target: string): Pick<Proposition, "lemma" | "roleset"> {
  const lemma = lemmaOf(target);
  return { lemma, roleset: lemma === target ? undefined : target };
}

/** The roleset, or the bare lemma where there is none. */
export function targetOf({ lemma, roleset }: Proposition): string {
  return roleset ?? lemma;
}
