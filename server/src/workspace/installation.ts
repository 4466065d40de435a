// Finds the files that are installed with Rolecall, whether it runs from its sources or from a bundle.
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

function findRoot(): string {
  for (let folder = path.dirname(fileURLToPath(import.meta.url)); ; folder = path.dirname(folder)) {
    if (existsSync(path.join(folder, "package.json")) || folder === path.dirname(folder)) return folder;
  }
}

const ROOT = findRoot();

/** A path below the folder that holds Rolecall's package.json. */
export function installedPath(...parts: string[]): string {
  return path.join(ROOT, ...parts);
}

/** The bundle that the build makes of `NAME.worker.ts`. */
export function workerPath(name: string): string {
  return installedPath("dist", `${name}.worker.mjs`);
}
