// Scratch folders that last for one test.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

/** Writes the files into a new folder, and returns a function from a name in it to its path. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): (name?: string) => string {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), "rolecall-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const at = (name = "") => path.join(root, "work", name);
  mkdirSync(at());
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(at(name)), { recursive: true });
    writeFileSync(at(name), content);
  }
  return at;
}
