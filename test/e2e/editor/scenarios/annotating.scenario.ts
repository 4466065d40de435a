// The main job in a real editor: see roles, hover an argument, label, undo, save, and be warned.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { installedPath } from "../../../../server/src/workspace/installation";
import type { Editor } from "../harness/editor";
import { eventually } from "../harness/eventually";

function sample(name: string): string {
  return readFileSync(installedPath("client/media/samples", name), "utf8");
}

const ORCHARD = { "orchard.mrg": sample("orchard.mrg"), "orchard.props": sample("orchard.props") };

function expectChips(editor: Editor, pattern: RegExp): Promise<void> {
  return eventually(async () => assert.match((await editor.decorations()).join("|"), pattern), 20_000);
}

/** Waits until the chips in view are those of saved roles, or of suggestions. */
function expectSaved(editor: Editor, saved: boolean): Promise<void> {
  return eventually(async () => {
    await expectNoPrompt(editor);
    const styles = await editor.text
      .locator('.view-lines span[class*="ced-"]')
      .evaluateAll((spans) =>
        spans
          .map((span) => getComputedStyle(span, "::before"))
          .flatMap(({ content, borderTopStyle }) => (content.startsWith('"') ? borderTopStyle : [])),
      );
    assert.deepEqual([...new Set(styles)], [saved ? "solid" : "dashed"]);
  }, 20_000);
}

function expectOnDisk(editor: Editor, name: string, pattern: RegExp): Promise<void> {
  return eventually(() => assert.match(editor.read(name), pattern), 20_000);
}

async function expectNoPrompt(editor: Editor): Promise<void> {
  assert.deepEqual(await editor.page.locator(".monaco-dialog-box, .notification-toast").allInnerTexts(), []);
}

export async function seesHoversLabelsAndIsWarned(editor: Editor): Promise<void> {
  await editor.workspace(ORCHARD);
  await editor.open("orchard.mrg");
  await editor.cursor("gave");
  await expectChips(editor, /^ARG0.*\|give\.01\|ARG2.*\|ARG1/);
  await expectSaved(editor, false);

  await editor.cursor("children");
  await (await editor.hover(/ARG2 of give\.01/)).locator("img").waitFor();
  await editor.keys("Escape");

  // An edit of the trees comes first, so that an undo which missed the label would take this instead.
  await editor.cursor("tart");
  await editor.type("jam");
  await editor.command("Rolecall: Label Predicate");
  await expectSaved(editor, true);
  await editor.keys("Control+Z");
  await expectSaved(editor, false);
  assert.match((await editor.lines()).join(), /jamtart/);
  await editor.keys("Control+Y");
  await expectSaved(editor, true);
  await editor.keys("Control+S");
  await expectOnDisk(editor, "orchard.props", /give\.01\s+\(V\*\)/);
  await expectNoPrompt(editor);

  const warnings = (await editor.problems()).filter({ hasText: "role-transition" });
  await eventually(async () => assert.equal(await warnings.count(), 2));
  await editor.goTo(1, 10);
  await editor.keys("Control+.");
  await editor.page.locator(".action-widget .monaco-list-row.focused", { hasText: "ARGM-TMP" }).waitFor();
  await editor.keys("Enter");
  await eventually(async () => assert.equal(await warnings.count(), 0));
  await editor.keys("Control+S");
  await expectOnDisk(editor, "orchard.props", /^-\s+\(AM-TMP\*\)\s+\(AM-TMP\*\)/);
}

export async function createsACompanionAndUndoesFromEitherFile(editor: Editor): Promise<void> {
  await editor.workspace({ "harbour.mrg": sample("harbour.mrg") });
  await editor.open("harbour.mrg");
  await editor.cursor("bought");
  await expectSaved(editor, false);
  await editor.keys("Alt+Enter");
  await expectSaved(editor, true);
  await editor.keys("Control+Z");
  await expectSaved(editor, false);
  await eventually(() => assert(!existsSync(editor.pathOf("harbour.prop"))), 20_000);

  await editor.keys("Alt+Enter");
  await expectSaved(editor, true);
  await editor.cursor("sell");
  await expectSaved(editor, false);
  await editor.keys("Alt+Enter");
  await expectSaved(editor, true);
  // The trees are unmodified, and saving them still saves the companion.
  assert.equal(await editor.page.locator(".tab.active.dirty").count(), 0);
  await editor.keys("Control+S");
  await expectOnDisk(editor, "harbour.prop", /buy\.01.*\n.*sell\.01.*\*/);
  assert.equal(editor.read("harbour.mrg"), sample("harbour.mrg"));

  await editor.open("harbour.prop");
  await editor.status("editor.mode").filter({ hasText: "PropBank Pointers" }).waitFor();
  await editor.keys("Control+Z");
  await eventually(async () => assert.match((await editor.lines()).join("\n"), /^[^\n]*buy\.01[^\n]*\n$/), 20_000);
  await expectNoPrompt(editor);
}

export async function asksBeforeReplacingAndObeysAutoSave(editor: Editor): Promise<void> {
  await editor.workspace(ORCHARD, { "files.autoSave": "afterDelay", "files.autoSaveDelay": 200 });
  await editor.open("orchard.mrg");
  await editor.cursor("sold");
  await expectSaved(editor, true);
  await editor.keys("Alt+Enter");
  await editor.page.locator(".monaco-dialog-box", { hasText: "− ARGM-LOC “Yesterday”" }).waitFor();
  await editor.answer("Replace");
  await expectOnDisk(editor, "orchard.props", /^-\s+\(AM-TMP\*\)\s+\(AM-TMP\*\)/);
  // VS Code loses track of an undo that comes between a file's being written and its hearing so.
  await editor.cursor("Yesterday");
  await editor.hover(/ARGM-TMP of sell/);
  await editor.keys("Escape", "Control+Z");
  await eventually(() => assert.equal(editor.read("orchard.props"), ORCHARD["orchard.props"]), 20_000);
  await expectNoPrompt(editor);
}

export async function livesWithMSBuild(editor: Editor): Promise<void> {
  const columns = ORCHARD["orchard.props"];
  const files = { "Directory.Build.props": "<Project>\n</Project>\n", "a.props": columns, "mine.props": columns };
  await editor.workspace(files, { "files.associations": { "mine.props": "ini" } });
  const expected = { "a.props": "PropBank Columns", "Directory.Build.props": "XML", "mine.props": "Ini" };
  // The second round comes after the extension has surely seen each file.
  for (const [name, language] of [...Object.entries(expected), ...Object.entries(expected)]) {
    await editor.open(name);
    await editor.status("editor.mode").filter({ hasText: language }).waitFor();
  }
}

/** Also leaves a screenshot of each theme. */
export async function drawsRolesInEveryTheme(editor: Editor): Promise<void> {
  const trees = sample("harbour.mrg");
  await editor.workspace({ "harbour.mrg": trees, ...ORCHARD }, { "editor.minimap.enabled": false });
  await editor.open("orchard.mrg");
  await editor.cursor("sold");
  await editor.keys("Control+B", "Control+Backslash");
  await editor.open("harbour.mrg");
  for (const theme of ["dark", "light", "highContrast"] as const) {
    await editor.theme(theme);
    await editor.open("harbour.mrg");
    await editor.cursor("bought");
    await expectChips(editor, /ARG0.*buy\.01.*ARG1.*ARG2.*ARGM-TMP/);
    await editor.cursor("spring");
    await (await editor.hover(/ARGM-TMP/)).locator("img").waitFor();
    await editor.screenshot(`suggested-${theme}`);
    await editor.keys("Escape");
    await editor.open("orchard.props");
    await editor.cursor("sell.01");
    await editor.text.locator('.view-overlays [class*="ced-"]').first().waitFor();
    await editor.screenshot(`saved-${theme}`);
  }
}

/** Leaves the picture that docs/images/roles.png is a copy of. */
export async function followsATrace(editor: Editor): Promise<void> {
  const settings = { "editor.minimap.enabled": false, "editor.hover.above": false, "editor.fontSize": 15 };
  await editor.workspace({ "harbour.mrg": sample("harbour.mrg") }, settings);
  await editor.open("harbour.mrg");
  await editor.keys("Control+B");
  await editor.cursor("sell");
  await expectChips(editor, /^ARG0.*sell\.01.*ARG1.*ARG2/);
  await editor.cursor("islanders");
  await (await editor.hover(/ARG2 of sell\.01/)).locator("img").waitFor();
  await editor.screenshot("roles");
}
