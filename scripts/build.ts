// Bundles the command line, the server, their workers, the extension and its panel into dist/.
import { chmodSync, existsSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { type BuildOptions, build } from "esbuild";
import { globSync } from "tinyglobby";
import { FRAME_PACK } from "../server/src/workspace/frames";
import { installedPath } from "../server/src/workspace/installation";
import { libraryNotices } from "./notices";
import { FRAMES_CREDIT, framePack, RELEASE } from "./pack-frames";
import { PROJECT_SCHEMA } from "./project-schema";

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
  [
    { webview: "client/webview/main.ts", compare: "client/webview/compare.ts" },
    { platform: "browser", format: "iife", target: "es2022" },
  ],
];

rmSync("dist", { recursive: true, force: true });
const bundles = await Promise.all(
  BUNDLES.map(([entries, options]) => {
    const entryPoints = Object.fromEntries(Object.entries(entries).filter(([, file]) => existsSync(file)));
    return build({ ...COMMON, ...options, entryPoints, metafile: true });
  }),
);
chmodSync("dist/cli.mjs", 0o755);
writeFileSync("dist/rolecall.schema.json", JSON.stringify(PROJECT_SCHEMA));

const notices = libraryNotices(bundles.map(({ metafile }) => metafile));
try {
  writeFileSync(FRAME_PACK, await framePack(RELEASE));
  notices.unshift(FRAMES_CREDIT);
} catch (error) {
  console.warn(`The frames are left out: ${(error as Error).message}`);
  console.warn("Roles will show their general meanings. To pack frames, set ROLECALL_DATA: see docs/command-line.md.");
}
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
