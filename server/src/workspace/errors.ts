// Turns the failures of the file system into messages for the user.
import { InputError } from "../treebank/problem";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "a part of its path is not a folder",
  EISDIR: "it is a folder, not a file",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  EFBIG: "the file would be larger than the system allows",
  EDQUOT: "the disk quota is used up",
  Z_BUF_ERROR: "the gzip data ends too early",
  Z_DATA_ERROR: "the gzip data is damaged",
};

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** An InputError for a failure of the system or of gzip. Any other error is returned as it is. */
export function fileError(error: unknown, action: "read" | "write", file: string): unknown {
  if (!(error instanceof Error && "errno" in error)) return error;
  const cause = CAUSES[errorCode(error) ?? ""] ?? error.message;
  return new InputError(`Cannot ${action} ${file}: ${cause}.`, { cause: error });
}
