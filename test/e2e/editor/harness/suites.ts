// Runs mocha suites in an editor's extension host, through @vscode/test-electron.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { downloadAndUnzipVSCode, runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { installedPath } from "../../../../server/src/workspace/installation";
import { PATIENCE } from "./code-server";
import type { SuiteOrder, Tally } from "./mocha-host";

const HARNESS = installedPath("test/e2e/editor/harness");

/** The executable to run the suites in, or the reason why there is none. */
export async function findEditor(): Promise<string | Error> {
  if (process.env.ROLECALL_CODE_SERVER) return path.join(HARNESS, "as-desktop.ts");
  if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    return new Error("desktop VS Code needs a display");
  }
  return downloadAndUnzipVSCode().catch((error) => new Error(`desktop VS Code could not be downloaded (${error})`));
}

export async function runSuites(sources: readonly string[], vscodeExecutablePath: string): Promise<Tally> {
  // Inside the project, since VS Code gives a module the API of the extension whose folder holds it.
  const outdir = installedPath("out/editor-suite");
  const bundleOf = (source: string): string => path.join(outdir, `${path.basename(source, ".ts")}.cjs`);
  await build({
    entryPoints: [path.join(HARNESS, "mocha-host.ts"), ...sources],
    entryNames: "[name]",
    outdir,
    outExtension: { ".js": ".cjs" },
    bundle: true,
    platform: "node",
    external: ["vscode", "mocha"],
  });

  const scratch = mkdtempSync(path.join(tmpdir(), "rolecall-suite-"));
  process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));
  const workspace = path.join(scratch, "workspace");
  mkdirSync(workspace);
  const resultFile = path.join(scratch, "result.json");
  const order: SuiteOrder = { files: sources.map(bundleOf), resultFile, timeout: PATIENCE };
  await runTests({
    vscodeExecutablePath,
    extensionDevelopmentPath: installedPath(),
    extensionTestsPath: bundleOf("mocha-host.ts"),
    extensionTestsEnv: { ROLECALL_SUITE: JSON.stringify(order) },
    launchArgs: [workspace, `--user-data-dir=${path.join(scratch, "data")}`],
  });
  // An extension host that crashes exits with 0.
  if (!existsSync(resultFile)) throw new Error("The extension host ended before the suite did.");
  const tally: Tally = JSON.parse(readFileSync(resultFile, "utf8"));
  if (tally.passed + tally.failed === 0) throw new Error("The suite ran no test.");
  return tally;
}
