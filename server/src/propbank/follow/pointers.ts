// Brings the lines of a pointer file along with their trees.
import { lineEnd } from "../../treebank/characters";
import type { TextRange } from "../../treebank/problem";
import type { TextEdit } from "../../treebank/text-edit";
import { isDamaged } from "../../treebank/tree";
import type { PlacedRecord } from "../annotation";
import { lineKey, parsePointerLine } from "../pointer-line";
import type { Alignment } from "./alignment";
import type { SetAside } from "./aside";
import { renumbered } from "./carry";
import { fitOfLine } from "./fit";
import type { CompanionFile, Followed } from "./follow";
import type { Line } from "./restore";
import { narrowEdit } from "./splice";
import { sameTerminals, type Transfer } from "./transfer";

/** What becomes of a record: a new line, or `null` when it is removed. Records that stay as they are have no entry. */
type Outcomes = Map<number, string | null>;

/** Gives the records of edited trees to `transfer`, and renumbers those of trees that only moved. */
export function carryLines(records: readonly PlacedRecord[], alignment: Alignment, transfer: Transfer): Outcomes {
  const outcomes: Outcomes = new Map();
  for (const [row, { text, tree: sentence }] of records.entries()) {
    if (sentence === undefined || sentence >= alignment.before.length) continue;
    const kept = alignment.keptAs(sentence);
    if (kept === sentence) continue;
    const { start, end } = rangeOfLine(text);
    const own = text.slice(start, end);
    if (kept !== undefined) {
      outcomes.set(row, renumbered(own, kept));
      continue;
    }
    outcomes.set(row, null);
    const line = parsePointerLine(own);
    const tree = alignment.before.tree(sentence);
    if (line.header && !isDamaged(tree) && fitOfLine(line, tree) !== "misfit") {
      transfer.carry(own, sentence, row);
      continue;
    }
    // The line was not written for the tree as it stood. The edit may be what puts that right.
    const home = alignment.successorOf(sentence);
    const now = home === undefined ? undefined : alignment.after.tree(home);
    const isMended = now && (fitOfLine(line, now) === "named" || sameTerminals(tree, now));
    if (
      home !== undefined &&
      isMended &&
      (!isDamaged(tree) || sameTerminals(tree, now) || fitOfLine(line, tree) === "misfit")
    ) {
      transfer.linesOf(home).push({ text: renumbered(own, home), row });
    } else if (line.header && fitOfLine(line, tree) !== "misfit") transfer.carry(own, sentence, row);
    else if (home !== undefined && now && fitOfLine(line, now) === "misfit") outcomes.set(row, renumbered(own, home));
    else transfer.keepVerbatim(own, sentence);
  }
  return outcomes;
}

export function editLines(file: CompanionFile, outcomes: Outcomes, lines: readonly Line[]): TextEdit[] {
  const { records } = file;
  const restored: Line[] = [];
  for (const line of lines) {
    if (line.isRestored || line.row === undefined) restored.push(line);
    else outcomes.set(line.row, line.text);
  }
  const edits: TextEdit[] = [];
  let removesEnd = false;
  for (const [row, outcome] of outcomes) {
    const { text, offset } = records[row];
    const { start, end } = rangeOfLine(text);
    if (outcome !== null) edits.push(...narrowEdit(text.slice(start, end), outcome, offset + start));
    else {
      const after = Math.min(text.length, lineEnd(text, end) + 1);
      edits.push({ start: offset + text.lastIndexOf("\n", start) + 1, end: offset + after, text: "" });
      removesEnd ||= offset + after === file.length;
    }
  }
  if (restored.length === 0) return edits;

  const staying = records.flatMap((record, row) => {
    const outcome = outcomes.get(row);
    return outcome === null ? [] : [{ record, sentence: lineKey(outcome ?? record.text)?.tree ?? 0 }];
  });
  const isSorted = staying.every(({ sentence }, at) => at === 0 || staying[at - 1].sentence <= sentence);
  const last = records.at(-1);
  const tail = last
    ? last.offset + Math.min(last.text.length, lineEnd(last.text, rangeOfLine(last.text).end) + 1)
    : file.length;
  let needsBreak = tail === file.length && !file.endsLine && !removesEnd;
  const placed = restored
    .sort((a, b) => (a.row ?? 0) - (b.row ?? 0))
    .map(({ text, row }, earlier) => {
      const sentence = lineKey(text)?.tree ?? 0;
      let at = Math.max(0, Math.min(staying.length, (row ?? Number.POSITIVE_INFINITY) - earlier));
      while (isSorted && at > 0 && staying[at - 1].sentence > sentence) at--;
      while (isSorted && at < staying.length && staying[at].sentence < sentence) at++;
      return { text, at, sentence };
    });
  if (isSorted) placed.sort((a, b) => a.sentence - b.sentence);
  for (const { text, at } of placed) {
    const next = staying.at(at)?.record;
    const start = next ? next.offset + next.text.lastIndexOf("\n", rangeOfLine(next.text).start) + 1 : tail;
    edits.push({
      start,
      end: start,
      text: (!next && needsBreak ? file.style.newline : "") + text + file.style.newline,
    });
    if (!next) needsBreak = false;
  }
  return edits;
}

/** Takes lines that fit no tree out of the companion, to be kept beside it as they were written. */
export function evictLines(file: CompanionFile, offsets: ReadonlySet<number>): Followed {
  const outcomes: Outcomes = new Map();
  const aside = file.records.flatMap(({ text, offset, tree: sentence = 0 }, row): SetAside[] => {
    if (!offsets.has(offset)) return [];
    outcomes.set(row, null);
    const annotation = text.slice(rangeOfLine(text).start).trimEnd();
    return [{ sentence, reason: "not-readable", words: "", roles: [], annotation, tree: "" }];
  });
  return { edits: editLines(file, outcomes, []), aside };
}

/** A record's line, without the comments before it and the space around it. */
function rangeOfLine(record: string): TextRange {
  const end = record.trimEnd().length;
  const line = record.slice(record.lastIndexOf("\n", end - 1) + 1, end);
  return { start: end - line.trimStart().length, end };
}
