// Options that several commands take.
import { InvalidArgumentError, Option } from "commander";

export function encodingOption(): Option {
  return new Option("--encoding <name>", "the encoding of files that are not Unicode, such as gb2312");
}

export function framesOption(): Option {
  return new Option("--frames <path>", "frame files: a folder, one XML file or a .tar.gz (default: PropBank 3.1)");
}

export function modelOption(): Option {
  return new Option("--model <dir>", "a trained model (default: the bundled English one)");
}

export function forceOption(): Option {
  return new Option("--force", "replace files that exist");
}

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(value);
}
