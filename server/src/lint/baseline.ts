// A baseline: the faults that a corpus is known to have, so that only new ones are reported.
import * as v from "valibot";
import { InputError } from "../treebank/problem";
import type { Report } from "./report";

const BaselineFile = v.object({
  version: v.literal(1),
  /** Fingerprints by file and code. One that is listed twice excuses two faults. */
  files: v.record(v.string(), v.record(v.string(), v.array(v.string()))),
});

type Identity = Pick<Report, "file" | "code" | "fingerprint">;

function keyOf(file: string, code: string, fingerprint: string): string {
  return `${file}\n${code}\n${fingerprint}`;
}

export class Baseline {
  private readonly unmatched = new Map<string, number>();

  /** `name` is for the message, should the text be no baseline. */
  constructor(text: string, name: string) {
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), BaselineFile), text);
    if (!parsed.success) throw new InputError(`${name} is not a baseline. Make one with --write-baseline.`);
    for (const [file, codes] of Object.entries(parsed.output.files)) {
      for (const [code, fingerprints] of Object.entries(codes)) {
        for (const fingerprint of fingerprints) {
          const key = keyOf(file, code, fingerprint);
          this.unmatched.set(key, (this.unmatched.get(key) ?? 0) + 1);
        }
      }
    }
  }

  /** Whether the fault is a known one. Each entry is used up by the fault that it excuses. */
  excuses({ file, code, fingerprint }: Identity): boolean {
    const key = keyOf(file, code, fingerprint);
    const count = this.unmatched.get(key) ?? 0;
    if (count > 0) this.unmatched.set(key, count - 1);
    return count > 0;
  }
}

/** Sorted, with one fault on a line, so that it changes little under version control. */
export function formatBaseline(faults: readonly Identity[]): string {
  const files: v.InferOutput<typeof BaselineFile>["files"] = Object.create(null);
  const keys = faults.map((fault) => ({ fault, key: keyOf(fault.file, fault.code, fault.fingerprint) }));
  for (const { fault } of keys.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))) {
    files[fault.file] ??= {};
    files[fault.file][fault.code] ??= [];
    files[fault.file][fault.code].push(fault.fingerprint);
  }
  return `${JSON.stringify({ version: 1, files }, null, 2)}\n`;
}
