// Lists the files below a folder.
import path from "node:path";

/** Sorted, without hidden files, node_modules and these globs, each starting with `folder` as it was given. */
export async function walk(folder: string, excludes: readonly string[] = []): Promise<string[]> {
  const { glob } = await import("tinyglobby");
  const files = await glob("**", { cwd: folder, ignore: ["**/node_modules/**", ...excludes] });
  return files.sort().map((file) => path.join(folder, file));
}
