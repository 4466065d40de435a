// What lint is given about one tree, and what it says about it. Nothing here holds an offset in a file,
// so findings stay valid while the text around their tree changes.
import type { Frames } from "../propbank/frames";
import type { Proposition } from "../propbank/proposition";
import type { PropositionSource } from "../propbank/source";
import type { TextEdit } from "../treebank/text-edit";
import type { Tree, TreeNode } from "../treebank/tree";
import type { RuleCode, Severity } from "./rules";

export interface Sentence {
  /** Absent when only the annotation is at hand. */
  readonly tree?: Tree;
  /** Leave out those that are stale: every rule takes their words and nodes on trust. */
  readonly propositions: readonly Proposition[];
  /** How the propositions were written, as `Reading.sources` has it. Only these show a `C-` piece with no base. */
  readonly sources?: readonly PropositionSource[];
  /** Without them, rolesets and their roles are not checked. */
  readonly frames?: Frames;
}

/** A part of a proposition, by positions in `Sentence.propositions` and in its `args` or `links`. */
export interface Place {
  readonly proposition: number;
  /** With neither of these, the place is the predicate's lemma or roleset. */
  readonly argument?: number;
  readonly link?: number;
}

/** Another place that explains a finding. */
export interface Related {
  readonly place: Place;
  readonly message: string;
}

/** A proposition's new content, or its removal. */
export interface Change {
  readonly proposition: number;
  readonly replacement: Proposition | undefined;
  /** For a change of spelling alone, which no Proposition can show: the edit of its record's text. */
  readonly edit?: TextEdit;
}

export interface Fix {
  readonly title: string;
  /** Only a `certain` fix is applied unasked. A `choice` is one of several, and `model` is the labeller's guess. */
  readonly basis: "certain" | "choice" | "model";
  readonly changes: readonly Change[];
}

/** What a rule reports. It has a place, a node or both. */
export interface Fault {
  readonly code: RuleCode;
  readonly message: string;
  /** In the annotation. Absent for a fault of the tree itself. */
  readonly place?: Place;
  /** The constituent concerned, where there is a tree. */
  readonly node?: TreeNode;
  readonly related?: readonly Related[];
  readonly fixes?: readonly Fix[];
}

export interface Finding extends Fault {
  readonly severity: Severity;
}
