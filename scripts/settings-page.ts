// Makes docs/settings.md from the manifest: `npx tsx scripts/settings-page.ts`.
import { writeFileSync } from "node:fs";
import { contributes } from "../package.json";
import { installedPath } from "../server/src/workspace/installation";
import { tableOf } from "./lint-pages";

export const SETTINGS_PAGE = installedPath("docs", "settings.md");

interface Setting {
  readonly default: unknown;
  readonly description?: string;
  readonly markdownDescription?: string;
  readonly enum?: readonly string[];
  readonly enumDescriptions?: readonly string[];
}

function settingRow([name, setting]: [string, Setting]): string[] {
  const values = (setting.enum ?? []).map((value, at) =>
    setting.enumDescriptions ? `<br>\`${value}\`: ${setting.enumDescriptions[at]}` : ` \`${value}\``,
  );
  const meaning = `${setting.markdownDescription ?? setting.description}${values.join("")}`;
  return [`\`${name}\``, `\`${JSON.stringify(setting.default)}\``, meaning];
}

export function settingsPage(): string {
  const { configuration, commands, keybindings, colors } = contributes;
  const keysOf = (id: string): string =>
    [...new Set(keybindings.flatMap(({ command, key }) => (command === id ? `\`${key}\`` : [])))].join(", ");
  return `${[
    "<!-- Made from package.json by scripts/settings-page.ts. -->\n# Settings",
    "These are each user's own. What a whole project shares goes in `rolecall.json`, which outranks them: see [the command line](command-line.md).",
    tableOf(["setting", "default", "meaning"], Object.entries<Setting>(configuration.properties).map(settingRow)),
    "## Commands",
    tableOf(
      ["command", "identifier", "key"],
      commands.map(({ title, command }) => [title, `\`${command}\``, keysOf(command)]),
    ),
    "## Colours",
    "Change these in `workbench.colorCustomizations`.",
    tableOf(
      ["colour", "meaning"],
      colors.map(({ id, description }) => [`\`${id}\``, description]),
    ),
  ].join("\n\n")}\n`;
}

if (process.argv[1] === import.meta.filename) writeFileSync(SETTINGS_PAGE, settingsPage());
