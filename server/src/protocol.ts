// The messages that the VS Code client and the server exchange beyond the Language Server Protocol.
import { NotificationType0, type Position, type Range, RequestType } from "vscode-languageserver";

export const Language = {
  trees: "treebank",
  columns: "propbank-columns",
  pointers: "propbank-pointers",
  conll: "propbank-conll",
} as const;

/** Commands that the server runs, for any client. Each takes a `Cursor` unless it says otherwise. */
export const ServerCommand = {
  labelPredicate: "rolecall.server.labelPredicate",
  /** Takes the data of the code action that offered it. */
  applyFix: "rolecall.server.applyFix",
  fixAll: "rolecall.server.fixAll",
} as const;

/** Commands about stale and set-aside annotation. Each takes a document's `uri`, and the last two a code action's `key`. */
export const FollowCommand = {
  repair: "rolecall.server.repairAnnotation",
  bringAlong: "rolecall.server.bringAlong",
  setAside: "rolecall.server.setAside",
  putBack: "rolecall.server.putBack",
  discard: "rolecall.server.discardAside",
} as const;

/** Takes a `TreeEdit`. */
export const TreeEditCommand = "rolecall.server.editTree";

export interface TreeEdit {
  readonly uri: string;
  readonly range: Range;
  readonly kind: "wrap" | "unwrap" | "relabel" | "intoPrevious" | "intoNext" | "out" | "trace";
  readonly label?: string;
  readonly trace?: { readonly kind: string; readonly side: "previous" | "next"; readonly antecedent: number };
}

export interface Antecedent {
  /** Its position in the tree, in preorder. */
  readonly node: number;
  readonly label: string;
  /** What the phrase around its trace usually is. */
  readonly category: string;
  readonly words: string;
}

export interface NodeSummary {
  readonly label: string;
  readonly antecedents: readonly Antecedent[];
}

/** What the client needs to know to ask the user about an edit of the selected node. */
export const NodeRequest = new RequestType<Pick<TreeEdit, "uri" | "range">, NodeSummary | null, void>("rolecall/node");

export interface InitializationOptions {
  /** The client speaks the messages of this file, and draws the focus's roles itself. */
  readonly extended?: boolean;
  /** False in Restricted Mode, where paths that the workspace gives are not followed. */
  readonly trusted?: boolean;
  readonly theme?: ThemeKind;
}

export type ThemeKind = "light" | "dark" | "highContrast" | "highContrastLight";

export interface Cursor {
  readonly uri: string;
  readonly position: Position;
}

/** The theme colours `rolecall.NAME` and `rolecall.NAMETint` exist for each of these. */
export const ROLE_COLOURS = ["predicate", "arg0", "arg1", "arg2", "arg3", "adjunct"] as const;
export type RoleColour = (typeof ROLE_COLOURS)[number];

/** One piece of an argument, or the predicate. */
export interface RoleMark {
  /** Such as "ARG0 buyer". Empty where the text itself names the role. */
  readonly label: string;
  readonly colour: RoleColour;
  readonly saved: boolean;
  readonly chip: Position;
  readonly tints: readonly Range[];
}

export interface MarkedDocument {
  readonly uri: string;
  readonly version: number | null;
  readonly marks: readonly RoleMark[];
}

/** Moves the focus as the cursor demands, and gives its roles in each document that shows them. */
export const FocusRequest = new RequestType<Cursor, MarkedDocument[] | null, void>("rolecall/focus");

/** Something other than the cursor, such as the model or a file on disk, has changed what should be shown. */
export const RefreshNotification = new NotificationType0("rolecall/refresh");

export const ThemeRequest = new RequestType<{ readonly theme: ThemeKind }, null, void>("rolecall/theme");

export interface Status {
  readonly model: string;
  readonly frames: string;
  /** The annotation files of a tree file, or the tree file of an annotation file. */
  readonly companions: readonly { readonly uri: string; readonly name: string }[];
  /** Why there are no suggestions, or what could not be loaded. */
  readonly notice?: string;
  readonly busy: boolean;
}

export const StatusRequest = new RequestType<{ readonly uri: string }, Status | null, void>("rolecall/status");

/** Gives the files to save along with these trees, once the server has made its edits to them. */
export const TreesSavedRequest = new RequestType<{ readonly uri: string }, string[] | null, void>(
  "rolecall/treesSaved",
);

export interface Question {
  readonly message: string;
  readonly detail: string;
  readonly choices: readonly string[];
}

/** From the server: a modal question. Gives the choice, or null when it is dismissed. */
export const AskRequest = new RequestType<Question, string | null, void>("rolecall/ask");
