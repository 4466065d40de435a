// Lists the files below a folder.
import path from "node:path";

/** Sorted, without hidden files and node_modules, each starting with `folder` as it was given. */
export async function walk(folder: string): Promise<string[]> {
  const { glob } = await import("tinyglobby");
  const files = await glob("**", { cwd: folder, ignore: "**/node_modules/**" });
  return files.sort().map((file) => path.join(folder, file));
}
