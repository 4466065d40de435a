// Bundles the command line, the server, their workers, the extension and its panel into dist/.
import { chmodSync, existsSync, rmSync } from "node:fs";
import path from "node:path";
import { type BuildOptions, build } from "esbuild";
import { globSync } from "tinyglobby";
import { installedPath } from "../server/src/workspace/installation";

process.chdir(installedPath());

const COMMON: BuildOptions = { bundle: true, outdir: "dist", minify: true, logLevel: "warning" };
const NODE: BuildOptions = { platform: "node", target: "node20", mainFields: ["module", "main"] };
/** Bundled CommonJS libraries still call `require` for Node's own modules. */
const REQUIRE =
  'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);';
/** Splitting keeps what a command does not need, above all the model's code, out of its start-up. */
const MODULES: BuildOptions = {
  ...NODE,
  format: "esm",
  splitting: true,
  chunkNames: "chunks/[name]-[hash]",
  outExtension: { ".js": ".mjs" },
  banner: { js: REQUIRE },
};

const workers = globSync("server/src/**/*.worker.ts").map((file) => [path.basename(file, ".ts"), file]);
const BUNDLES: readonly (readonly [Record<string, string>, BuildOptions])[] = [
  [{ cli: "server/src/cli/main.ts" }, MODULES],
  [{ server: "server/src/lsp/main.ts", index: "server/src/index.ts", ...Object.fromEntries(workers) }, MODULES],
  [
    { extension: "client/src/extension.ts" },
    { ...NODE, format: "cjs", external: ["vscode"], outExtension: { ".js": ".cjs" } },
  ],
  [{ webview: "client/webview/main.ts" }, { platform: "browser", format: "iife", target: "es2022" }],
];

rmSync("dist", { recursive: true, force: true });
await Promise.all(
  BUNDLES.map(([entries, options]) => {
    const entryPoints = Object.fromEntries(Object.entries(entries).filter(([, file]) => existsSync(file)));
    return build({ ...COMMON, ...options, entryPoints });
  }),
);
chmodSync("dist/cli.mjs", 0o755);
