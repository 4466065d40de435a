// Shows the samples labelled in the terminal, and opens them in VS Code with the extension loaded.
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import which from "which";
import { installedPath } from "../server/src/workspace/installation";

process.chdir(installedPath());

// Trying the commands changes files, so the editor gets a copy, which keeps what was done to it.
const folder = path.join("out", "samples");
cpSync("client/media/samples", folder, { recursive: true, force: false });
const samples = globSync("*.mrg", { cwd: folder })
  .sort()
  .map((name) => path.join(folder, name));

for (const sample of samples) {
  const args = [path.join("dist", "cli.mjs"), "label", sample, "--to", "text"];
  console.log(`$ node ${args.join(" ")}\n`);
  const { status } = spawnSync(process.execPath, args, { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

if (which.sync("code", { nothrow: true })) {
  const args = [`--extensionDevelopmentPath=${installedPath()}`, folder, samples[0]];
  // On Windows `code` is a batch file, which only a shell can start.
  const shell = process.platform === "win32";
  spawnSync("code", shell ? args.map((arg) => `"${arg}"`) : args, { stdio: "inherit", shell });
} else {
  console.log("VS Code's `code` command is not on the PATH. `npm run package` makes a .vsix to install in it.");
}
