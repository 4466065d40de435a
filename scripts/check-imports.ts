// Fails when an import runs against the layers of docs/architecture.md, or a pure layer imports I/O.
import { readFileSync } from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import ts from "typescript";

const LAYERS = "protocol treebank propbank learn srl lint query render ide workspace lsp cli index".split(" ");
const FIRST_IO_LAYER = LAYERS.indexOf("workspace");
const IO_MODULE = /^(node:)?(fs|child_process|worker_threads|net|https?|os|process)(\/|$)|^tinyglobby$/;

function layerOf(file: string): number {
  return LAYERS.indexOf(/^server\/src\/([^/.]+)/.exec(file)?.[1] ?? "");
}

function faultOf(file: string, specifier: string): string | undefined {
  const target = specifier.startsWith(".") ? path.posix.join(path.posix.dirname(file), specifier) : "";
  if (file.startsWith("client/")) {
    return layerOf(target) > 0 ? "the client may import only the server's protocol" : undefined;
  }
  if (layerOf(file) < 0) return "the file is in no known layer";
  if (target.startsWith("client/")) return "the server may not import the client";
  if (layerOf(target) > layerOf(file)) return "imports must point to an earlier layer";
  if (layerOf(file) < FIRST_IO_LAYER && IO_MODULE.test(specifier)) return "this layer does no I/O";
  return undefined;
}

for (const file of globSync(["server/src/**/*.ts", "client/**/*.ts"])) {
  for (const { fileName } of ts.preProcessFile(readFileSync(file, "utf8")).importedFiles) {
    const fault = faultOf(file, fileName);
    if (fault === undefined) continue;
    console.error(`${file}: "${fileName}": ${fault}`);
    process.exitCode = 1;
  }
}
