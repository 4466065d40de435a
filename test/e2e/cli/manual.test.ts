import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { installedPath } from "../../../server/src/workspace/installation";
import { CLI, rolecall } from "../../support/cli";
import { folderWith } from "../../support/folder";

const PAGES = [
  "README.md",
  ...["command-line", "formats", "lint", "search", "report"].map((name) => `docs/${name}.md`),
];
const SAMPLES = "client/media/samples";

/** The lines of a page's shell blocks that run `rolecall` to its end. Training and the git hook have their own tests. */
function commandsOf(page: string): string[] {
  const blocks = readFileSync(installedPath(page), "utf8").matchAll(/^```(?:sh|console)\n([^`]*)^```/gm);
  return [...blocks]
    .flatMap(([, block]) => block.split("\n"))
    .map((line) => line.replace(/^\$ /, ""))
    .filter((line) => /(?:^|\| |npx )(?:rolecall|node dist\/cli.mjs) (?!train|serve)/.test(line));
}

/** The bundled samples, under each name that the pages use. */
function examples() {
  const trees = installedPath(SAMPLES, "orchard.mrg");
  const props = installedPath(SAMPLES, "orchard.props");
  const converted = (to: string) => rolecall(["convert", props, "--to", to, "--annotator", "gold"]).stdout;
  const [prop, conll] = [converted("prop"), converted("conll")];
  const named = (text: string | Buffer, names: string) => names.split(" ").map((name) => [name, text]);
  const at = folderWith(
    Object.fromEntries([
      ...named(readFileSync(trees), "corpus/story.mrg a.mrg gold.mrg combined/wsj_0001.mrg"),
      ...named(readFileSync(props), "corpus/story.props ben/a.props gold.props predicted.props new.props old.props"),
      ...named(prop, "a.prop ann/a.prop gold.prop prop.txt"),
      ["a.gold_skel", conll.replace(/^(\S+ +\d+ +\d+ +)\S+/gm, "$1[WORD]")],
      [
        "a.conllu",
        conll.replace(/^\S+ +\d+ +(\d+) +(\S+).*/gm, (_, at, word) => `${+at + 1}\t${word}${"\t_".repeat(8)}`),
      ],
    ]),
  );
  cpSync(installedPath(SAMPLES), at(SAMPLES), { recursive: true });
  writeFileSync(at("../rolecall"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, { mode: 0o755 });
  return at;
}

describe.skipIf(process.platform === "win32")("the manual's commands run on the samples", { timeout: 300_000 }, () => {
  it.each(PAGES)("%s", (page) => {
    const at = examples();
    const commands = commandsOf(page);
    expect(commands).not.toEqual([]);
    for (const command of commands) {
      const script = command.replace(/npx rolecall|node dist\/cli.mjs/g, "rolecall");
      const { status, stdout, stderr } = spawnSync("bash", ["--norc", "-o", "pipefail", "-c", script], {
        cwd: at(),
        env: { ...process.env, PATH: `${at("..")}:${process.env.PATH}` },
        encoding: "utf8",
      });
      expect.soft(status, `${command}\n${stdout}${stderr}`).toBe(0);
    }
  });
});
