// Locates the corpora, which tests use only when ROLECALL_DATA names them.
import path from "node:path";
import { describe } from "vitest";

const data = process.env.ROLECALL_DATA;

export function dataPath(...parts: string[]): string {
  return path.resolve(data ?? "", ...parts);
}

export function describeWithData(name: string, suite: () => void): void {
  if (data) describe(name, suite);
  else describe.skip(`${name} (skipped: ROLECALL_DATA is not set)`, suite);
}
