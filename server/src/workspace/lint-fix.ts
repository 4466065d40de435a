// Applies lint's certain fixes to a file, or shows what they would change.
import { shifted } from "../lint/annotated";
import { certainEdits } from "../lint/file";
import { InputError } from "../treebank/problem";
import { applyEdits, type TextEdit } from "../treebank/text-edit";
import type { LintedFile } from "./lint";
import { countLineBreaks } from "./place";
import { readText, type TextFile } from "./read";
import { writeText } from "./write";

export interface FileFix {
  readonly file: string;
  readonly before: TextFile;
  /** In the order of the text. */
  readonly edits: readonly TextEdit[];
  readonly count: number;
}

export function fixOf({ file, source }: LintedFile): FileFix | undefined {
  const { edits, fixes: count } = certainEdits(source?.findings ?? []);
  return source && count > 0 ? { file, before: source, edits, count } : undefined;
}

/** Atomically, in the file's own encoding, and only if nobody has changed it since it was read. */
export async function applyFix({ file, before, edits }: FileFix): Promise<void> {
  const { text } = await readText(file, { encoding: before.encoding.name });
  if (text !== before.text) throw new InputError(`${file} is not fixed: it changed while it was being checked.`);
  await writeText(file, applyEdits(text, edits), { force: true, encoding: before.encoding });
}

function endsLine(text: string): boolean {
  return text === "" || text.endsWith("\n");
}

function hunkLines(mark: string, text: string): string[] {
  const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  return lines.map((line) => mark + (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`));
}

/** A unified diff without context. The edits say what changes, so it takes linear time however many there are. */
export function diffOf({ file, before: { text }, edits }: FileFix): string {
  const hunks: { start: number; end: number; edits: TextEdit[] }[] = [];
  for (const edit of edits) {
    const start = edit.start === 0 ? 0 : text.lastIndexOf("\n", edit.start - 1) + 1;
    const last = hunks.at(-1);
    const joins = last !== undefined && (start < last.end || start === last.start);
    const isWholeLines = !joins && start === edit.start && [text.slice(start, edit.end), edit.text].every(endsLine);
    const end = isWholeLines ? edit.end : text.indexOf("\n", edit.end) + 1 || text.length;
    if (joins) {
      last.end = end;
      last.edits.push(edit);
    } else hunks.push({ start, end, edits: [edit] });
  }
  let diff = `--- ${file}\n+++ ${file}\n`;
  let [at, line, growth] = [0, 1, 0];
  // An empty side is numbered by the line before it.
  const side = (first: number, { length }: string[]): string => `${length === 0 ? first - 1 : first},${length}`;
  for (const { start, end, edits: own } of hunks) {
    line += countLineBreaks(text.slice(at, start));
    at = start;
    const old = text.slice(start, end);
    const removed = hunkLines("-", old);
    const added = hunkLines(
      "+",
      applyEdits(
        old,
        own.map((edit) => shifted(edit, -start)),
      ),
    );
    diff += `@@ -${side(line, removed)} +${side(line + growth, added)} @@\n${removed.join("")}${added.join("")}`;
    growth += added.length - removed.length;
  }
  return diff;
}
