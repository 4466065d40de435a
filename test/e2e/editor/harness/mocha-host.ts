// Runs the bundled suites inside the extension host, and writes how many tests passed and failed.
import { writeFileSync } from "node:fs";
import Mocha from "mocha";

export interface Tally {
  passed: number;
  failed: number;
}

/** Passed in the ROLECALL_SUITE variable, as JSON. */
export interface SuiteOrder {
  readonly files: readonly string[];
  readonly resultFile: string;
  readonly timeout: number;
}

export async function run(): Promise<void> {
  const { files, resultFile, timeout }: SuiteOrder = JSON.parse(process.env.ROLECALL_SUITE ?? "");
  const mocha = new Mocha({ ui: "bdd", color: false, timeout });
  for (const file of files) mocha.addFile(file);
  const tally: Tally = { passed: 0, failed: 0 };
  await new Promise((resolve) => {
    mocha
      .run(resolve)
      .on("pass", () => tally.passed++)
      .on("fail", () => tally.failed++);
  });
  writeFileSync(resultFile, JSON.stringify(tally));
}
