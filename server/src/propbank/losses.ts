// What a format cannot hold of a sentence's propositions, for a message before it is written.
import { type Argument, type Proposition, UNREVIEWED } from "./proposition";
import type { Format } from "./records";
import { crosses, mergeSpans } from "./spans";
import { piecesOf } from "./write-columns";

/** Each reads as the object of "cannot hold". */
export type Loss =
  | "trace chains"
  | "links"
  | "arguments that are only a null element"
  | "the annotator"
  | "the mark of unreviewed suggestions"
  | "inflection codes"
  | "prepositions on roles"
  | "confidences"
  | "arguments that cross"
  | "interleaved pieces of one role"
  | "two propositions on one word"
  | "the border between adjacent pieces";

/** The losses that change who did what, rather than drop a detail. */
export function changesRoles(loss: Loss): boolean {
  return (
    loss === "arguments that cross" ||
    loss === "interleaved pieces of one role" ||
    loss === "two propositions on one word"
  );
}

/** A loss is listed once for each proposition that suffers it. */
export function lossesOf(format: Format, propositions: readonly Proposition[]): Loss[] {
  if (format === "jsonl") return [];
  const words = new Set<number>();
  return propositions.flatMap((proposition) => {
    const { args, links, annotator, inflection, word } = proposition;
    const losses: (Loss | false)[] = [args.some(({ confidence }) => confidence !== undefined) && "confidences"];
    if (format === "prop") {
      losses.push(
        args.some(({ spans }) => mergeSpans(spans).length < spans.length) && "the border between adjacent pieces",
      );
    } else {
      const pieces = piecesOf(proposition);
      losses.push(
        args.some(({ pointer }) => pointer?.joins.includes("*")) && "trace chains",
        (links ?? []).length > 0 && "links",
        args.some(({ spans }) => spans.length === 0) && "arguments that are only a null element",
        annotator !== undefined && (annotator === UNREVIEWED ? "the mark of unreviewed suggestions" : "the annotator"),
        /[^-]/.test(inflection ?? "") && "inflection codes",
        args.some(({ preposition }) => preposition !== undefined) && "prepositions on roles",
        pieces.some((a) => pieces.some((b) => crosses(a, b))) && "arguments that cross",
        args.some((a) => args.some((b) => interrupts(b, a))) && "interleaved pieces of one role",
        words.has(word) && "two propositions on one word",
      );
    }
    words.add(word);
    return losses.filter((loss) => loss !== false);
  });
}

/** A `C-` piece joins the latest argument with its role, so another one must not start between the pieces. */
function interrupts(other: Argument, { role, spans }: Argument): boolean {
  if (spans.length < 2 || other.role !== role || other.spans === spans || other.spans.length === 0) return false;
  return spans[0].start <= other.spans[0].start && other.spans[0].start <= spans[spans.length - 1].start;
}
