// Runs the benchmarks whose names start as the arguments do: `npm run bench -- accuracy papers`.
// Without arguments it runs every NAME.bench.ts. A NAME.long.ts takes many minutes, and runs only when it is named.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { globSync } from "tinyglobby";

const nameOf = (file: string): string => file.split(".")[0];
const all = globSync("*.{bench,long}.ts", { cwd: import.meta.dirname }).sort();

function filesNamed(name: string): string[] {
  const exact = all.filter((file) => nameOf(file) === name);
  const files = exact.length > 0 ? exact : all.filter((file) => file.startsWith(name));
  if (files.length === 0) throw new Error(`There is no benchmark "${name}". There are: ${all.map(nameOf).join(", ")}.`);
  return files;
}

const names = process.argv.slice(2);
for (const file of names.length > 0 ? names.flatMap(filesNamed) : all.filter((each) => each.endsWith(".bench.ts"))) {
  console.log(`\n## ${nameOf(file)}\n`);
  const bench: { run: () => Promise<void> | void } = await import(
    pathToFileURL(path.join(import.meta.dirname, file)).href
  );
  await bench.run();
}
