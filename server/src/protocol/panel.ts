// What the tree panel and the exports ask the server to draw.
import { RequestType } from "vscode-languageserver";
import type { Cursor, RoleColour } from "../protocol";

/** How the folds differ from those that make the tree fit. */
export interface Folds {
  /** Differs for each tree and each predicate in focus. Folds that were made for another are dropped. */
  readonly subject: string;
  /** Whether the user has folded or unfolded a node, by its `id`. */
  readonly byUser: Readonly<Record<number, boolean>>;
  /** Opened to show the selection. They stay open, so that the tree does not jump back. */
  readonly visited: readonly number[];
}

export interface Subject {
  readonly cursor: Cursor;
  /** The word of the predicate whose roles are drawn. */
  readonly focus?: number;
  readonly folds?: Folds;
}

/** In pixels. */
export interface Room {
  readonly treeWidth: number;
  readonly treeHeight: number;
  readonly rowsWidth: number;
}

export interface RoleEntry {
  readonly role: string;
  readonly meaning: string;
  readonly colour: RoleColour;
  readonly key?: string;
  /** Whether the roleset defines it. */
  readonly defined: boolean;
}

export interface Example {
  readonly text: string;
  readonly args: readonly { readonly role: string; readonly text: string; readonly colour: RoleColour }[];
}

export interface Drawing {
  /** SVG, coloured by client/media/drawing.css. */
  readonly tree: string;
  readonly rows: string;
  readonly folds: Folds;
  /** The `id`s of the phrases, and of those among them that are folded. */
  readonly phrases: readonly number[];
  readonly folded: readonly number[];
  /** The selected node's `terminal:height`, and what its label means. */
  readonly address: string;
  readonly gloss: string;
  /** Absent where the frames do not have the roleset. */
  readonly meaning?: string;
  /** The roleset's roles, those in use, and those that have a key. */
  readonly roles: readonly RoleEntry[];
  readonly examples: readonly Example[];
  readonly warnings: readonly string[];
}

export const DrawingRequest = new RequestType<
  Subject & { readonly selected: number; readonly room: Room },
  Drawing | null,
  void
>("rolecall/drawing");

export type ExportFormat = "svg" | "forest";

/** Gives the text of a file. */
export const ExportRequest = new RequestType<Subject & { readonly format: ExportFormat }, string | null, void>(
  "rolecall/export",
);
