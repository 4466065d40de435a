// The file beside an adjudication's result that remembers its decisions. Lines are only ever added to it.
import { existsSync } from "node:fs";
import { appendFile, mkdir } from "node:fs/promises";
import path from "node:path";
import * as v from "valibot";
import type { Decision, Dispute, Ledger } from "../ide/adjudication";
import type { Choice } from "../propbank/adjudicate";
import { fileError } from "./errors";
import { readText } from "./read";

const Entry = v.union([
  v.object({ id: v.string(), tree: v.number(), word: v.number(), take: v.nullable(v.string()) }),
  v.object({ written: v.string() }),
]);
const Line = v.pipe(v.string(), v.parseJson(), Entry);
type Entry = v.InferOutput<typeof Entry>;

export function decisionsFileOf(result: string): string {
  return `${result}.decisions`;
}

export class Decisions implements Ledger {
  /** The digest of the result as it was last written. */
  written: string | undefined;
  /** Whether there have been decisions since. */
  isUnwritten = false;
  private readonly taken = new Map<string, string | null>();
  /** Whether the file ends inside a line, as it may after a crash. */
  private isTorn = false;

  private constructor(private readonly file: string) {}

  static async beside(result: string): Promise<Decisions> {
    const decisions = new Decisions(decisionsFileOf(result));
    const { text } = existsSync(decisions.file) ? await readText(decisions.file) : { text: "" };
    for (const line of text.split("\n")) {
      const parsed = v.safeParse(Line, line);
      // What a damaged line said is undecided again.
      if (parsed.success) decisions.apply(parsed.output);
    }
    decisions.isTorn = text !== "" && !text.endsWith("\n");
    return decisions;
  }

  choiceOf({ id, claims }: Dispute): Choice | undefined {
    const claim = this.taken.get(id);
    return claim === claims.a ? "a" : claim === claims.b ? "b" : undefined;
  }

  record(decisions: readonly Decision[]): Promise<void> {
    return this.append(
      decisions.map(({ dispute: { id, sentence, disagreement, claims }, choice }) => ({
        id,
        tree: sentence.number,
        word: disagreement.word,
        take: choice ? claims[choice] : null,
      })),
    );
  }

  recordWriting(digest: string): Promise<void> {
    return this.append([{ written: digest }]);
  }

  /** What cannot be kept on disk does not count. */
  private async append(entries: readonly Entry[]): Promise<void> {
    const text = (this.isTorn ? "\n" : "") + entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
    try {
      this.isTorn = true;
      await mkdir(path.dirname(this.file), { recursive: true });
      await appendFile(this.file, text);
      this.isTorn = false;
    } catch (error) {
      throw fileError(error, "write", this.file);
    }
    for (const entry of entries) this.apply(entry);
  }

  private apply(entry: Entry): void {
    this.isUnwritten = "id" in entry;
    if ("id" in entry) this.taken.set(entry.id, entry.take);
    else this.written = entry.written;
  }
}
