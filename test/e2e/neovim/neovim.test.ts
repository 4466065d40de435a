// The set-up that docs/other-editors.md gives, in a real Neovim.
import { execFile, spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { FRAME_PACK } from "../../../server/src/workspace/frames";
import { installedPath } from "../../../server/src/workspace/installation";
import { folderWith } from "../../support/folder";
import { TRACED, TREES } from "../lsp/support";

const NVIM = process.env.ROLECALL_NVIM ?? "nvim";
const hasNeovim = spawnSync(NVIM, ["--clean", "-es", "+if !has('nvim-0.11') | cquit | endif", "+quit"]).status === 0;

test("Neovim gets problems, hovers, inlay hints and Label Predicate", { timeout: 180_000 }, async ({ skip }) => {
  skip(!hasNeovim && process.env.CI !== "true", "There is no Neovim 0.11 or later: set ROLECALL_NVIM.");
  expect(hasNeovim, "CI needs Neovim 0.11 or later: set ROLECALL_NVIM").toBe(true);
  const page = readFileSync(installedPath("docs", "other-editors.md"), "utf8");
  const at = folderWith({
    "a.mrg": TREES,
    "b.mrg": TRACED,
    "b.prop": "b.mrg 0 3 gold sell sell.01 ----- 3:0-rel 9:1-ARG1\n",
    "Directory.Build.props": "<Project/>\n",
    ".home/init.lua": page.split("```lua")[1].split("```")[0],
    ".home/rolecall": '#!/bin/sh\nexec "$NODE" "$CLI" "$@"\n',
  });
  const home = at(".home");
  chmodSync(at(".home/rolecall"), 0o755);
  const hasFrames = existsSync(FRAME_PACK);
  const env = {
    PATH: `${home}${path.delimiter}${process.env.PATH}`,
    HOME: home,
    NODE: process.execPath,
    CLI: installedPath("dist", "cli.mjs"),
    SESSION: installedPath("test/e2e/neovim/session.lua"),
    ...(hasFrames && { HAS_FRAMES: "true" }),
  };
  const start = "autocmd VimEnter * ++nested lua dofile(vim.env.SESSION)";
  await promisify(execFile)(NVIM, ["--headless", "-u", ".home/init.lua", "-c", start], {
    cwd: at(),
    env,
    timeout: 150_000,
  });

  const seen = JSON.parse(readFileSync(at("seen.json"), "utf8"));
  expect(seen.fault).toBeUndefined();
  expect(seen.roles).toContainEqual(expect.stringMatching(/^~buy: ARG0/));
  expect(seen.hover).toMatch(/ARG1.* of buy\.01[\s\S]*VBD[\s\S]*4:0/);
  expect(readFileSync(at("a.props"), "utf8")).toMatch(/^-\t\(A0\*\n-\t\*\)\nbuy\.01\t\(V\*\)\n-\t\(A1\*\n-\t\*\)\n/);
  expect(seen.words.slice(0, 3)).toEqual(["The   ", "baker ", "bought"]);
  expect(seen.constituent).toContain("(NN boat)");
  if (hasFrames) expect(seen.frame).toMatch(/^buy\.01 {2}\w/);
  expect(seen.problems).toEqual(["stale-annotation"]);
  expect(seen.msbuild).toBe("xml");
});
