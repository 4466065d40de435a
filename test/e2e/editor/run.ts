// Runs the real-editor tests: every suite/NAME.suite.ts and scenarios/NAME.scenario.ts, or the NAMEs given.
import path from "node:path";
import { globSync } from "tinyglobby";
import { installedPath } from "../../../server/src/workspace/installation";
import type { Tally } from "./harness/mocha-host";
import { runScenarios } from "./harness/scenarios";
import { findEditor, runSuites } from "./harness/suites";

const names = process.argv.slice(2);
const total: Tally = { passed: 0, failed: 0 };

function nameOf(file: string): string {
  return path.basename(file).split(".")[0];
}

function find(pattern: string): string[] {
  return globSync(pattern, { cwd: installedPath("test/e2e/editor"), absolute: true })
    .filter((file) => names.length === 0 || names.includes(nameOf(file)))
    .sort();
}

function fail(reason: unknown): void {
  console.error(reason);
  total.failed++;
}

function skip(what: string, why: string): void {
  const advice = "ROLECALL_CODE_SERVER names a conda environment with code-server; see docs/testing.md";
  if (process.env.CI === "true") fail(`The ${what} must run in CI, but ${why}. ${advice}.`);
  else console.log(`Skipped the ${what}: ${why}. ${advice}.`);
}

function count({ passed, failed }: Tally): void {
  total.passed += passed;
  total.failed += failed;
}

process.chdir(installedPath());
const suites = find("suite/*.suite.ts");
const scenarios = find("scenarios/*.scenario.ts");
for (const name of names) {
  if (![...suites, ...scenarios].map(nameOf).includes(name)) fail(`No suite or scenario is named "${name}".`);
}
if (suites.length > 0) {
  const editor = await findEditor();
  if (editor instanceof Error) skip("editor suites", editor.message);
  else await runSuites(suites, editor).then(count, fail);
}
if (scenarios.length > 0) {
  const prefix = process.env.ROLECALL_CODE_SERVER;
  if (prefix) await runScenarios(scenarios, prefix).then(count, fail);
  else skip("editor scenarios", "there is no code-server");
}
console.log(`${total.passed} passed, ${total.failed} failed`);
process.exit(total.failed > 0 ? 1 : 0);
