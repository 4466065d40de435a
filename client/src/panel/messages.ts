// The messages between the extension and the tree panel's page.
import type { Cursor } from "../../../server/src/protocol";
import type { Drawing, Folds, Room } from "../../../server/src/protocol/panel";
import type { Action, Outcome, Progress, SentenceState } from "../../../server/src/protocol/workbench";

export interface Place {
  readonly cursor: Cursor;
  /** The word of the predicate in focus. */
  readonly focus?: number;
}

/** What the page keeps for the extension through a reload of the window. */
export interface Memento extends Place {
  readonly folds: Folds;
}

export interface Scene {
  readonly file: string;
  readonly sentence: SentenceState;
  readonly drawing: Drawing;
  readonly progress?: Progress;
  /** The names of the companions with unsaved changes. */
  readonly unsaved: readonly string[];
  readonly blind: boolean;
  readonly memento: Memento;
}

export type ToPage =
  /** There is no scene while the cursor is in no tree. */
  { readonly kind: "show"; readonly scene?: Scene } | { readonly kind: "outcome"; readonly outcome: Outcome };

/** The commands that the page may run, without `rolecall.`. */
export const PANEL_COMMANDS = [
  "setRole",
  "chooseRoleset",
  "joinPiece",
  "linkTrace",
  "markUnsure",
  "save",
  "exportTreeSvg",
  "exportTreeForest",
] as const;

export type ToExtension =
  /** Also the page's first word, each time that it has loaded. */
  | { readonly kind: "room"; readonly room: Room }
  | { readonly kind: "act"; readonly action: Action }
  | { readonly kind: "roleKey"; readonly key: string }
  | { readonly kind: "command"; readonly command: (typeof PANEL_COMMANDS)[number] }
  | { readonly kind: "undo" | "redo" | "showText" }
  /** Without a node, the selected one. */
  | { readonly kind: "fold"; readonly node?: number }
  | { readonly kind: "unfoldAll" | "foldToFit" };
