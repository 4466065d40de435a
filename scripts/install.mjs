// Installs the dependencies, unless node_modules already holds the versions that package.json pins.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const root = new URL("../", import.meta.url);

function manifest(folder) {
  const file = new URL(`${folder}/package.json`, root);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
}

const pinned = Object.entries(manifest(".").devDependencies);
if (pinned.some(([name, version]) => manifest(`node_modules/${name}`).version !== version)) {
  // On Windows npm is a batch file, which only a shell can start.
  process.exitCode =
    spawnSync("npm ci --include=dev --ignore-scripts", { cwd: root, stdio: "inherit", shell: true }).status ?? 1;
}
