// Runs the benchmarks named on the command line, or all of them: `npm run bench -- accuracy kernel`.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { globSync } from "tinyglobby";

async function main(): Promise<void> {
  const all = globSync("*.bench.ts", { cwd: import.meta.dirname }).map((file) => path.basename(file, ".bench.ts"));
  const names = process.argv.length > 2 ? process.argv.slice(2) : all.sort();
  for (const name of names) {
    if (!all.includes(name)) throw new Error(`There is no benchmark "${name}". There are: ${all.join(", ")}.`);
    console.log(`\n## ${name}\n`);
    const bench: { run: () => Promise<void> | void } = await import(
      pathToFileURL(path.join(import.meta.dirname, `${name}.bench.ts`)).href
    );
    await bench.run();
  }
}

main().catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
