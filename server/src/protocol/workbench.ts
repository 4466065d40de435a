// The annotator's actions and what they act on. The text's commands and the tree panel both speak these.
import { NotificationType, NotificationType0, type Range, RequestType } from "vscode-languageserver";
import type { Cursor } from "../protocol";

/** The last two go through the predicate's arguments and the other nodes that could be, in the order of the text. */
export type Move = "parent" | "child" | "previousSister" | "nextSister" | "previousCandidate" | "nextCandidate";

export type Destination = "previous" | "next" | "unlabelled" | "leastConfident" | "marked";

export type MarkKind = "not-a-predicate" | "no-roleset" | "unsure";

export interface Mark {
  /** The position among the overt words. */
  readonly word: number;
  readonly kind: MarkKind;
  readonly note: string;
}

/** Each is about the predicate in focus and the node at the cursor. One that changes a file is one undo step. */
export type Action =
  /** Saves the roles that are shown as reviewed, and goes to the next unlabelled predicate. */
  | { readonly kind: "accept" }
  | { readonly kind: "go"; readonly to: Destination }
  | { readonly kind: "move"; readonly to: Move }
  /** Selects a node by its `id`, and keeps the focus even if the node is a predicate. */
  | { readonly kind: "select"; readonly node: number }
  | { readonly kind: "focus"; readonly word: number }
  /** In long form, such as `ARG0`, `ARGM-TMP` or `R-ARG1`. */
  | { readonly kind: "setRole"; readonly role: string }
  | { readonly kind: "clearRole" }
  /** Makes the node a further piece of the argument with this role, by default the nearest. */
  | { readonly kind: "join"; readonly role?: string }
  /** Puts the node in one chain with the argument with this role, by default the nearest. */
  | { readonly kind: "link"; readonly role?: string }
  /** Makes the node part of the predicate, or takes it out again. */
  | { readonly kind: "particle" }
  | { readonly kind: "setRoleset"; readonly roleset: string }
  /** Makes the selected word a predicate. */
  | { readonly kind: "addPredicate" }
  | { readonly kind: "removeProposition" }
  | { readonly kind: "mark"; readonly mark: MarkKind; readonly note?: string }
  | { readonly kind: "unmark" }
  | { readonly kind: "labelSentence" }
  | { readonly kind: "labelFile" };

export interface Outcome {
  /** Where the cursor is to go: a node's bracket, perhaps in a file that is not open yet. */
  readonly cursor?: Cursor;
  /** What happened, for the status bar and for screen readers. */
  readonly message?: string;
  /** Set when nothing was done. `message` says why. */
  readonly refused?: true;
}

export const ActionRequest = new RequestType<
  { readonly cursor: Cursor; readonly action: Action },
  Outcome | null,
  void
>("rolecall/action");

/** The key of each role in the tree panel. */
export const ROLE_KEYS: Readonly<Record<string, string>> = {
  0: "ARG0",
  1: "ARG1",
  2: "ARG2",
  3: "ARG3",
  4: "ARG4",
  5: "ARG5",
  a: "ARGM-ADV",
  b: "ARGM-LVB",
  c: "ARGM-CAU",
  d: "ARGM-DIR",
  e: "ARGM-EXT",
  g: "ARGM-GOL",
  i: "ARGM-DIS",
  j: "ARGM-ADJ",
  k: "ARGM-REC",
  l: "ARGM-LOC",
  m: "ARGM-MNR",
  n: "ARGM-NEG",
  o: "ARGM-MOD",
  p: "ARGM-PRP",
  q: "ARGM-PRR",
  s: "ARGM-PRD",
  t: "ARGM-TMP",
  w: "ARGM-COM",
  x: "ARGM-CXN",
};

export interface ArgumentState {
  readonly role: string;
  /** The `id`s of its overt nodes, and then of its traces. */
  readonly nodes: readonly number[];
  readonly text: string;
  /** Only on a suggestion. */
  readonly confidence?: number;
}

export interface PredicateState {
  readonly word: number;
  /** The `id` of its terminal. */
  readonly node: number;
  /** The `id`s of its word and particles. */
  readonly rel: readonly number[];
  /** Or a bare lemma. */
  readonly roleset: string;
  /** `unreviewed` is in the companion, but nobody has accepted it. */
  readonly status: "suggested" | "unreviewed" | "reviewed";
  readonly args: readonly ArgumentState[];
}

/** A role or a roleset to choose. */
export interface Choice {
  readonly name: string;
  readonly meaning: string;
  /** Absent in blind mode, and where the model has no opinion. */
  readonly probability?: number;
}

export interface Progress {
  /** What is being worked through, such as the file's name. */
  readonly title: string;
  /** The predicates that are reviewed, or set aside with a mark. */
  readonly done: number;
  readonly total: number;
  /** Those marked "unsure" or "no roleset fits". */
  readonly marked: number;
}

export interface SentenceState {
  readonly number: number;
  readonly predicates: readonly PredicateState[];
  /** The `word` of the predicate in focus. */
  readonly focus?: number;
  /** The node at the cursor. `range` is in the trees. */
  readonly selected: { readonly node: number; readonly label: string; readonly text: string; readonly range: Range };
  readonly marks: readonly Mark[];
}

export interface WorkbenchState {
  /** The URI of the tree file. */
  readonly trees: string;
  /** The URIs of the files that actions write to. Only the client knows whether they have unsaved changes. */
  readonly files: readonly string[];
  readonly blind: boolean;
  /** Absent until it has been counted. */
  readonly progress?: Progress;
  /** Absent between trees. */
  readonly sentence?: SentenceState;
}

export const StateRequest = new RequestType<Cursor, WorkbenchState | null, void>("rolecall/state");

/** The roles for the selected node and the rolesets for the focus, the likeliest first. */
export const ChoicesRequest = new RequestType<
  Cursor,
  { readonly roles: readonly Choice[]; readonly rolesets: readonly Choice[] } | null,
  void
>("rolecall/choices");

/** The state has changed, though the cursor and the text have not. */
export const StateNotification = new NotificationType0("rolecall/stateChanged");

/** How far Label File has come. Cancelling the action's request stops it. */
export const FillingNotification = new NotificationType<{ readonly percentage: number }>("rolecall/filling");
