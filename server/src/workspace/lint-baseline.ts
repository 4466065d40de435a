// Applies a baseline file to reports, for the command line and the editor alike.
import path from "node:path";
import type { Report } from "../lint/report";
import { readText } from "./read";

/** A baseline names files from its own folder, so that it holds wherever the command is run. */
export function fromBaseline(baseline: string, report: Report): Report {
  return { ...report, file: path.relative(path.dirname(baseline), report.file).replaceAll(path.sep, "/") };
}

/** Gives a test of whether a report is a known fault. Throws InputError. */
export async function readBaseline(file: string): Promise<(report: Report) => boolean> {
  const { Baseline } = await import("../lint/baseline");
  const baseline = new Baseline((await readText(file)).text, file);
  return (report) => baseline.excuses(fromBaseline(file, report));
}
