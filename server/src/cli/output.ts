// What commands print: results on standard output or in a file, and messages on standard error.
import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";
import { fileError } from "../workspace/errors";
import type { Text, WriteOptions } from "../workspace/write";

export const EXIT = { fine: 0, badInput: 1, usage: 2 } as const;

/** Users' text without the control characters that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

/** Whether standard output takes colours, as the terminal, NO_COLOR and FORCE_COLOR say. */
export function usesColour(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR === undefined ? process.stdout.isTTY === true && TERM !== "dumb" : FORCE_COLOR !== "0";
}

/** Prints a line on standard error, over the progress bar if there is one. */
export function printMessage(message: string): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${printable(message)}\n`);
}

/** Prints on standard output. Awaiting it keeps memory flat when the reader is slow. */
export async function print(text: string): Promise<void> {
  const { stdout } = process;
  try {
    // On a file, Node's stream takes a write that a full disk has cut short for a whole one.
    if (fstatSync(stdout.fd).isFile()) writeFileSync(stdout.fd, text);
    else if (!stdout.write(text)) await once(stdout, "drain");
  } catch (error) {
    throw fileError(error, "write", "the output");
  }
}

/** Writes a result atomically to the file that `-o` names or, without one, to standard output in UTF-8. */
export async function writeOutput(file: string | undefined, text: Text, options: WriteOptions = {}): Promise<void> {
  if (file !== undefined && file !== "-") return (await import("../workspace/write")).writeText(file, text, options);
  for await (const piece of typeof text === "string" ? [text] : text) {
    await print(process.stdout.isTTY ? piece.replace(UNSAFE_CONTROL, "\uFFFD") : piece);
  }
}

/** Control characters other than line ends, tabs and the escapes that set a colour. */
const UNSAFE_CONTROL = /(?!\p{Cc}\[[\d;]*m|\r\n)[^\P{Cc}\n\t]/gu;
