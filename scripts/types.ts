// Writes the library's type declarations to dist/types: those of index.ts, and those that they refer to.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { installedPath } from "../server/src/workspace/installation";

const SOURCE = installedPath("server", "src");
const RELATIVE_IMPORT = /(from |import\()"(\.[^"]*)"/g;

const { config } = ts.readConfigFile(installedPath("tsconfig.json"), ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, installedPath());
const emitting = { noEmit: false, incremental: false, declaration: true, emitDeclarationOnly: true, noCheck: true };
const files = new Set([path.join(SOURCE, "index.ts")]);
const program = ts.createProgram([...files], { ...options, ...emitting });

for (const file of files) {
  const target = installedPath("dist", "types", path.relative(SOURCE, file).replace(/\.ts$/, ".d.ts"));
  program.emit(program.getSourceFile(file), (_, text) => {
    for (const [, , name] of text.matchAll(RELATIVE_IMPORT)) files.add(path.join(path.dirname(file), `${name}.ts`));
    mkdirSync(path.dirname(target), { recursive: true });
    // Under Node's own resolution an import needs its extension.
    writeFileSync(target, text.replace(RELATIVE_IMPORT, '$1"$2.js"'));
  });
}
