// Questions to the whole workspace, and the hits that answer them.
import { NotificationType, type Range, RequestType } from "vscode-languageserver";
import type { Cursor } from "../protocol";
import type { Outcome } from "./workbench";

/** A node in a tree file, or its words in a CoNLL file. The three texts make up its sentence. */
export interface Hit {
  readonly uri: string;
  readonly range: Range;
  readonly before: string;
  readonly match: string;
  readonly after: string;
  /** Such as "ARG1 of buy.01". */
  readonly note?: string;
}

/** Saved annotation, by its labels. Roles are in long form. */
export type LabelQuery =
  /** The predicates with this roleset or bare lemma. */
  | { readonly kind: "roleset"; readonly roleset: string }
  /** The arguments with this role, of one roleset or of any. */
  | { readonly kind: "role"; readonly role: string; readonly roleset?: string }
  /** The constituents that have the first role for one predicate and the second for a later one. */
  | { readonly kind: "transition"; readonly roles: readonly [string, string] };

export type CorpusQuery =
  | LabelQuery
  | { readonly kind: "pattern"; readonly pattern: string }
  /** The annotated arguments nearest to the one at the cursor, the nearest first. */
  | { readonly kind: "similar"; readonly cursor: Cursor };

export interface Findings {
  /** What was looked for, where only the server can say. */
  readonly title?: string;
  /** Why there are no hits, or no more. */
  readonly notice?: string;
  /** The first of the messages about files that are damaged or cannot be read. */
  readonly problems: readonly string[];
}

/** Sends its hits as `HitsNotification`s with the same `id`, and then answers. It can be cancelled. */
export const FindRequest = new RequestType<{ readonly id: number; readonly query: CorpusQuery }, Findings | null, void>(
  "rolecall/find",
);

export const HitsNotification = new NotificationType<{ readonly id: number; readonly hits: readonly Hit[] }>(
  "rolecall/hits",
);

export interface PatternFault {
  /** With the place. */
  readonly message: string;
  /** A pattern with only a warning can be searched for. */
  readonly isError: boolean;
}

/** Says whether the user is writing a pattern, so that the server can list the files meanwhile. */
export const PrepareSearchRequest = new RequestType<{ readonly isWriting: boolean }, null, void>(
  "rolecall/prepareSearch",
);

/** Gives null for a sound pattern. */
export const PatternRequest = new RequestType<{ readonly pattern: string }, PatternFault | null, void>(
  "rolecall/pattern",
);

export interface LemmaCount {
  readonly lemma: string;
  /** How many of its instances are labelled. */
  readonly count: number;
}

/** The workspace's lemmas, the commonest first, after that of the predicate at the cursor. */
export const LemmasRequest = new RequestType<{ readonly cursor?: Cursor }, LemmaCount[] | null, void>(
  "rolecall/lemmas",
);

/** Starts the work queue of a lemma, and gives where to begin. With no cursor, none was started. Without a lemma it ends the queue. */
export const QueueRequest = new RequestType<{ readonly lemma?: string }, Outcome | null, void>("rolecall/queue");
