// Starts code-server, which is VS Code served to a browser, and a Chromium that can reach nothing else.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Page } from "playwright-core";
import which from "which";

/** How long any one wait may take. It is spent only on failure, so it suits a busy machine. */
export const PATIENCE = 90_000;

export type Settings = Readonly<Record<string, unknown>>;

/** No network, no greetings, and nothing that moves or types by itself. */
const QUIET: Settings = {
  "chat.disableAIFeatures": true,
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "remote.autoForwardPorts": false,
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "window.autoDetectColorScheme": false,
  "workbench.colorTheme": "Light Modern",
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
};

export interface CodeServer {
  readonly url: URL;
  readonly page: Page;
  /** Removed by `stop`. */
  readonly scratch: string;
  /** Replaces the user's settings, but for those that keep the editor quiet. */
  setSettings(settings: Settings): void;
  stop(): Promise<void>;
}

/** `prefix` is the conda environment that holds code-server. */
export async function startCodeServer(prefix: string, vsix?: string): Promise<CodeServer> {
  const executablePath = which.sync("chromium");
  const scratch = mkdtempSync(path.join(tmpdir(), "rolecall-editor-"));
  let processGroup: number | undefined;
  const cleanUp = (): void => {
    if (processGroup !== undefined) process.kill(-processGroup, "SIGKILL");
    processGroup = undefined;
    rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
  };
  process.once("exit", cleanUp);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(1));

  const setSettings = (settings: Settings): void => {
    // Some settings count only as the user's, but only the machine's file is watched for changes.
    for (const scope of ["User", "Machine"]) {
      const folder = path.join(scratch, "data", scope);
      mkdirSync(folder, { recursive: true });
      writeFileSync(path.join(folder, "settings.json"), JSON.stringify({ ...QUIET, ...settings }));
    }
  };
  setSettings({});

  // The bin/code-server wrapper would take `node` from PATH.
  const node = path.join(prefix, "bin", "node");
  const args = [
    path.join(prefix, "share/code-server/out/node/entry.js"),
    `--config=${path.join(scratch, "config.yaml")}`,
    `--user-data-dir=${path.join(scratch, "data")}`,
    `--extensions-dir=${path.join(scratch, "extensions")}`,
  ];
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: scratch, XDG_CONFIG_HOME: scratch };
  if (vsix) execFileSync(node, [...args, "--install-extension", vsix], { env, timeout: PATIENCE });

  const disabled = ["telemetry", "update-check", "workspace-trust", "proxy"].map((name) => `--disable-${name}`);
  // In a process group of its own, so that the extension hosts and language servers end with it.
  const server = spawn(node, [...args, "--auth=none", "--bind-addr=127.0.0.1:0", ...disabled], { env, detached: true });
  processGroup = server.pid;
  const url = await new Promise<URL>((resolve, reject) => {
    let log = "";
    const fail = (why: string): void => reject(new Error(`code-server ${why}:\n${log}`));
    server.stderr.on("data", (data) => {
      log += data;
    });
    createInterface(server.stdout).on("line", (line) => {
      log += `${line}\n`;
      const address = /listening on (http\S+)/.exec(line)?.[1];
      if (address) resolve(new URL(address));
    });
    server.once("error", reject).once("exit", () => {
      processGroup = undefined;
      fail("ended");
    });
    once(AbortSignal.timeout(PATIENCE), "abort").then(() => fail("did not start"));
  });

  const browser = await chromium.launch({
    executablePath,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
  page.setDefaultTimeout(PATIENCE);
  // Leaving a workspace with unsaved files asks first.
  page.on("dialog", (dialog) => dialog.accept());
  const stop = async (): Promise<void> => {
    await browser.close();
    cleanUp();
  };
  return { url, page, scratch, setSettings, stop };
}
