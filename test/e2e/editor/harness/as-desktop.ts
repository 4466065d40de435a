#!/usr/bin/env -S node --import tsx
// Stands in for desktop VS Code's executable, so that @vscode/test-electron runs its suite in code-server.
import { format, parseArgs } from "node:util";
import { PATIENCE, startCodeServer } from "./code-server";

const CHATTER =
  /^(Resolv\w+ connection|Creating a socket|\[reconnection|\[Service Worker)|additional builtin extensions/;

const { values, positionals } = parseArgs({ strict: false });
const { url, page, stop } = await startCodeServer(process.env.ROLECALL_CODE_SERVER ?? "");

const code = await new Promise<number>((resolve, reject) => {
  const payload = ["extensionDevelopmentPath", "extensionTestsPath"].map((name) => [
    name,
    `vscode-remote://${url.host}${encodeURI(String(values[name]))}`,
  ]);
  url.search = new URLSearchParams({ folder: positionals[0], payload: JSON.stringify(payload) }).toString();
  const giveUp = setTimeout(() => reject(new Error("The suite has gone silent.")), 3 * PATIENCE).unref();
  page.once("crash", () => reject(new Error("The browser crashed.")));
  Promise.all([
    page.exposeFunction("codeAutomationExit", resolve),
    page.exposeFunction("codeAutomationLog", (_type: string, args: unknown[]) => {
      giveUp.refresh();
      const line = format(...args);
      if (!CHATTER.test(line)) console.log(line);
    }),
  ])
    .then(() => page.goto(url.href))
    .catch(reject);
});
await stop();
process.exit(code);
