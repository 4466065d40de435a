// Runs scenarios against the packaged extension, all in one start of code-server.
import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../../../../package.json";
import { installedPath } from "../../../../server/src/workspace/installation";
import { startCodeServer } from "./code-server";
import { Editor } from "./editor";
import type { Tally } from "./mocha-host";

/** Every export of a scenario file is one of these. It starts with `editor.workspace` and fails by throwing. */
type Scenario = (editor: Editor) => Promise<void>;

export async function runScenarios(files: readonly string[], prefix: string): Promise<Tally> {
  const vsix = installedPath(`${manifest.name}-${manifest.version}.vsix`);
  if (!existsSync(vsix)) throw new Error(`${vsix} is missing: run "npm run package" first.`);
  const server = await startCodeServer(prefix, vsix);
  const tally: Tally = { passed: 0, failed: 0 };
  try {
    for (const file of files) {
      const scenarios: Record<string, Scenario> = await import(pathToFileURL(file).href);
      if (Object.keys(scenarios).length === 0) throw new Error(`${file} exports no scenario.`);
      for (const [exported, scenario] of Object.entries(scenarios)) {
        const name = `${path.basename(file, ".scenario.ts")}.${exported}`;
        // A key can reach a starved browser before the editor is ready for it. The first failure stays in the log.
        const passed =
          (await passes(name, scenario, new Editor(server))) ||
          (await passes(`${name}.again`, scenario, new Editor(server)));
        tally[passed ? "passed" : "failed"]++;
      }
    }
  } finally {
    await server.stop();
  }
  return tally;
}

async function passes(name: string, scenario: Scenario, editor: Editor): Promise<boolean> {
  const start = performance.now();
  try {
    await scenario(editor);
    console.log(`  ✔ ${name} (${Math.round((performance.now() - start) / 1000)} s)`);
    return true;
  } catch (error) {
    console.error(`  ✘ ${name}\n`, error);
    console.error(`  Screenshot: ${await editor.screenshot(`failed-${name}`).catch(() => "none")}`);
    return false;
  }
}
