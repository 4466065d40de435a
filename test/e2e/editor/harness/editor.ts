// Drives VS Code in a browser as a user would: by keys, the palette and the mouse.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { FrameLocator, Locator, Page } from "playwright-core";
import type { Theme } from "../../../../server/src/render/palette";
import { installedPath } from "../../../../server/src/workspace/installation";
import type { CodeServer, Settings } from "./code-server";
import { eventually } from "./eventually";

/** Each theme's name in the settings, and the class that the workbench has while it is on. */
const THEMES: Readonly<Record<Theme, readonly [string, string]>> = {
  light: ["Light Modern", "vs"],
  dark: ["Dark Modern", "vs-dark"],
  highContrast: ["Default High Contrast", "hc-black"],
  highContrastLight: ["Default High Contrast Light", "hc-light"],
};

export class Editor {
  readonly page: Page;
  private folder = "";
  private file = "";
  private settings: Settings = {};

  constructor(private readonly server: CodeServer) {
    this.page = server.page;
  }

  /** Opens a new folder that holds only these files, with only these user settings. */
  async workspace(files: Readonly<Record<string, string | Uint8Array>>, settings: Settings = {}): Promise<void> {
    await this.page.goto("about:blank");
    this.folder = path.join(mkdtempSync(path.join(this.server.scratch, "workspace-")), "corpus");
    mkdirSync(this.folder);
    for (const [name, content] of Object.entries(files)) this.write(name, content);
    this.settings = {};
    this.configure(settings);
    await this.page.goto(`${this.server.url}?${new URLSearchParams({ folder: this.folder })}`);
    await this.ready();
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent("load"), this.command("Developer: Reload Window")]);
    await this.ready();
  }

  private async ready(): Promise<void> {
    await this.page.waitForFunction("performance.getEntriesByName('code/didStartWorkbench').length > 0");
    await this.page.waitForFunction("performance.getEntriesByName('code/didLoadExtensions').length > 0");
  }

  /** Changes user settings. The editor notices a moment later. */
  configure(settings: Settings): void {
    this.settings = { ...this.settings, ...settings };
    this.server.setSettings(this.settings);
  }

  async theme(theme: Theme): Promise<void> {
    const [name, className] = THEMES[theme];
    this.configure({ "workbench.colorTheme": name });
    await this.page.locator(`.monaco-workbench.${className}`).waitFor();
  }

  pathOf(name: string): string {
    return path.join(this.folder, name);
  }

  /** What is on disk. */
  read(name: string): string {
    return readFileSync(this.pathOf(name), "utf8");
  }

  /** Writes to disk behind the editor's back. */
  write(name: string, content: string | Uint8Array): void {
    mkdirSync(path.dirname(this.pathOf(name)), { recursive: true });
    writeFileSync(this.pathOf(name), content);
  }

  /** The text editor of the active group. */
  get text(): Locator {
    return this.page.locator(".editor-group-container.active .editor-instance > .monaco-editor");
  }

  async open(name: string): Promise<void> {
    await this.quickOpen(this.pathOf(name));
    await this.choose(path.basename(name));
    await this.text.and(this.page.locator(`.focused[data-uri$="/${encodeURI(name)}"]`)).waitFor();
    this.file = name;
  }

  /** Counted from 1. */
  async goTo(line: number, column = 1): Promise<void> {
    await this.quickOpen(`:${line}:${column}`);
    await this.choose(new RegExp(`line ${line}\\b`, "i"));
    await this.status("editor.selection")
      .filter({ hasText: `Ln ${line},` })
      .waitFor();
  }

  /** Puts the cursor at the start of `needle`, where the file last opened has it on disk. */
  async cursor(needle: string, occurrence = 1): Promise<void> {
    const parts = this.read(this.file).split(needle);
    assert(parts.length > occurrence, `${this.file} has no occurrence ${occurrence} of "${needle}"`);
    const lines = parts.slice(0, occurrence).join(needle).split("\n");
    const before = lines[lines.length - 1];
    // Go to Line counts a tab as several columns, so from the first one on the cursor walks.
    const [plain] = before.split("\t");
    await this.goTo(lines.length, plain.length + 1);
    await this.keys(...Array.from(before.slice(plain.length), () => "ArrowRight"));
  }

  type(text: string): Promise<void> {
    return this.page.keyboard.type(text);
  }

  /** Presses each in turn: `keys("Control+K", "Control+I")`. */
  async keys(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Runs a command from the palette by its whole title, such as "Rolecall: Label Predicate". */
  async command(title: string): Promise<void> {
    // The palette lists the commands that were enabled when it opened.
    await eventually(async () => {
      await this.quickOpen(`>${title}`);
      await this.pickRows.getByText(title, { exact: true }).first().click({ timeout: 5_000 });
    });
  }

  /** In a picker that is open or about to open: types `filter`, and accepts the row with that text. */
  async pick(filter: string): Promise<void> {
    await this.pickInput.fill(filter);
    await this.choose(filter);
  }

  get pickRows(): Locator {
    return this.page.locator(".quick-input-widget .quick-input-list .monaco-list-row:visible");
  }

  private get pickInput(): Locator {
    return this.page.locator(".quick-input-widget .quick-input-box input");
  }

  private async quickOpen(query: string): Promise<void> {
    await eventually(async () => {
      await this.keys("F1");
      await this.pickInput.fill(query, { timeout: 5_000 });
    });
  }

  private async choose(hasText: string | RegExp): Promise<void> {
    await this.pickRows.and(this.page.locator(".focused")).filter({ hasText }).waitFor();
    await this.keys("Enter");
  }

  /** Shows the hover at the cursor, asking again until it has this text. */
  async hover(hasText: string | RegExp = /\S/): Promise<Locator> {
    const hover = this.page.locator(".monaco-hover:visible").filter({ hasText, hasNotText: "Loading..." });
    await eventually(async () => {
      await this.keys("Escape", "Control+K", "Control+I");
      await hover.waitFor({ timeout: 5_000 });
    });
    return hover;
  }

  /** The rows of the Problems view, which this opens. The keyboard stays with the text. */
  async problems(): Promise<Locator> {
    const view = this.page.locator(".markers-panel");
    if (!(await view.isVisible())) {
      await this.command("Problems: Focus on Problems View");
      await view.waitFor();
      await this.command("View: Focus Active Editor Group");
    }
    return view.locator('.monaco-list-row[aria-level="2"]');
  }

  /** The lines in view, with inlay hints but without decorations' text. */
  async lines(): Promise<string[]> {
    const lines = await this.text
      .locator(".view-lines > .view-line")
      .evaluateAll((all) =>
        all.map((line) => ({ top: line.getBoundingClientRect().top, text: line.textContent ?? "" })),
      );
    return lines.sort((a, b) => a.top - b.top).map(({ text }) => text.replaceAll("\u00a0", " "));
  }

  /** The text that decorations put before or after characters in view, in reading order. */
  async decorations(): Promise<string[]> {
    const found = await this.text.locator('.view-lines span[class*="ced-"]').evaluateAll((spans) =>
      spans.flatMap((span) =>
        ["::before", "::after"].map((side) => ({
          top: span.closest(".view-line")?.getBoundingClientRect().top ?? 0,
          content: getComputedStyle(span, side).content,
        })),
      ),
    );
    return found
      .filter(({ content }) => content.startsWith('"'))
      .sort((a, b) => a.top - b.top)
      .map(({ content }) => content.slice(1, -1).trim());
  }

  /** One of VS Code's own status bar items, such as `editor.mode`, or with no name the whole bar. */
  status(name?: string): Locator {
    return this.page.locator(name ? `.statusbar [id="status.${name}"]` : ".statusbar");
  }

  /** Presses a button of a modal dialog or a notification. */
  async answer(button: string): Promise<void> {
    const prompts = this.page.locator(".monaco-dialog-box, .notification-toast");
    await prompts.getByRole("button", { name: button, exact: true }).click();
  }

  webview(): FrameLocator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  /** Writes out/screenshots/NAME.png and returns its path. */
  async screenshot(name: string): Promise<string> {
    const file = installedPath("out/screenshots", `${name}.png`);
    await this.page.screenshot({ path: file });
    return file;
  }
}
