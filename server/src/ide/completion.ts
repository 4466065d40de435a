// What completion in trees and in annotation share: choices, and their form in the protocol.
import { type CompletionItem, type CompletionItemKind, MarkupKind } from "vscode-languageserver";
import { escapeTerminal } from "../render/escape";
import type { Spot } from "./spot";

/** How much of a file on either side of the cursor is read for its habits. */
const NEIGHBOURHOOD = 10_000;

export interface Choice {
  readonly label: string;
  readonly meaning: string;
  readonly kind: CompletionItemKind;
  /** Paragraphs of Markdown. */
  readonly notes?: readonly string[];
}

export interface Completion {
  /** The text before the cursor that a choice replaces. */
  readonly typed: string;
  /** Whether that text only holds the place, and so is not what the choices must match. */
  readonly isPlaceholder?: boolean;
  /** Matches the rest of an earlier choice after the cursor, which is replaced too. */
  readonly rest?: RegExp;
  /** The likeliest first. */
  readonly choices: readonly Choice[];
}

export function completionItems({ document, segment, offset }: Spot, completion: Completion): CompletionItem[] {
  const { typed, rest, isPlaceholder, choices } = completion;
  const end = offset + (rest?.exec(segment.text.slice(offset))?.[0].length ?? 0);
  const range = document.rangeOf({ start: offset - typed.length, end }, segment);
  return choices.map(({ label, meaning, kind, notes = [] }, rank) => ({
    label,
    kind,
    labelDetails: { description: escapeTerminal(meaning) },
    detail: escapeTerminal(meaning),
    documentation: notes.length > 0 ? { kind: MarkupKind.Markdown, value: notes.join("\n\n") } : undefined,
    sortText: String(rank).padStart(4, "0"),
    filterText: (isPlaceholder ? typed : "") + label,
    textEdit: { range, newText: label },
  }));
}

export function textAround({ document, segment, offset }: Spot): { readonly before: string; readonly after: string } {
  const at = segment.offset + offset;
  return {
    before: document.getText({ start: Math.max(0, at - NEIGHBOURHOOD), end: at }),
    after: document.getText({ start: at, end: at + NEIGHBOURHOOD }),
  };
}
