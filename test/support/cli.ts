// Runs the built command line, as `npm test` has just built it.
import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { installedPath } from "../../server/src/workspace/installation";

export const CLI = installedPath("dist", "cli.mjs");

interface Options extends Pick<SpawnSyncOptions, "cwd" | "input"> {
  /** Options for Node itself. */
  readonly node?: readonly string[];
}

export function rolecall(args: readonly string[], { node = [], ...options }: Options = {}) {
  const env = { ...process.env, FORCE_COLOR: undefined };
  const { stdout, stderr, status } = spawnSync(process.execPath, [...node, CLI, ...args], {
    ...options,
    env,
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  return { stdout, stderr, status };
}
