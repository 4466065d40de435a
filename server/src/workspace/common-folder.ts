// The folder from which a set of files is best named.
import path from "node:path";
import { ancestors, isInside } from "./files";

/** The deepest folder that holds them all or, where they are on several drives, the first one's. */
export function commonFolder(files: readonly string[]): string {
  const own = [...ancestors(path.dirname(files[0]))];
  return own.find((folder) => files.every((file) => isInside(folder, file))) ?? own[0];
}
