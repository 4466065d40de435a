// Ten sentences annotated from nothing, with no mouse: a role, a span and a roleset are corrected on the way.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { installedPath } from "../../../../server/src/workspace/installation";
import type { Editor } from "../harness/editor";
import { eventually } from "../harness/eventually";

function fixture(name: string): string {
  return readFileSync(installedPath("test/fixtures/keyboard", name), "utf8");
}

function expectStatus(editor: Editor, pattern: RegExp): Promise<void> {
  return eventually(async () => assert.match(await editor.status().innerText(), pattern), 60_000);
}

async function pick(editor: Editor, key: string, name: string): Promise<void> {
  await editor.keys(key);
  await editor.pickRows.first().waitFor();
  await editor.type(name);
  await editor.pickRows.and(editor.page.locator(".focused")).filter({ hasText: name }).waitFor();
  await editor.keys("Enter");
  await editor.text.and(editor.page.locator(".focused")).waitFor();
}

async function annotate(editor: Editor, format: string): Promise<void> {
  const settings = { "rolecall.companion.format": format, "rolecall.annotator.name": "ann" };
  await editor.workspace({ "farm.mrg": fixture("farm.mrg") }, settings);
  await editor.open("farm.mrg");
  await expectStatus(editor, /farm\.mrg 0\/10/);
  // VS Code delays the first use of each command, and a later key could overtake it. No other key waits.
  await editor.keys("Alt+N");
  await expectStatus(editor, /“bought”/);
  await editor.keys("Alt+A");
  await expectStatus(editor, /Accepted buy/);
  await editor.keys("Alt+A", "Alt+A");

  // The corrections are deliberate, so that the test needs no mistake of the model.
  await editor.keys("Alt+Period", "Alt+Period");
  await expectStatus(editor, /“in the barn”/);
  await pick(editor, "Alt+O", "ARGM-MNR");
  await editor.keys("Alt+A", "Alt+A");

  // The object is cut in two.
  await editor.keys("Alt+L", "Alt+K");
  await expectStatus(editor, /NP “a lamb”/);
  await pick(editor, "Alt+O", "ARG1");
  await expectStatus(editor, /\+ ARG1 “a lamb”/);
  await editor.keys("Alt+L");
  await pick(editor, "Alt+O", "ARGM-COM");
  await editor.keys("Alt+A");

  await pick(editor, "Alt+M", "see.05");
  await editor.keys("Alt+A", "Alt+A", "Alt+A", "Alt+A");
  await expectStatus(editor, new RegExp(`farm\\.mrg 10/10.*farm\\.${format} unsaved`, "s"));

  await editor.keys("Control+Z");
  await expectStatus(editor, /farm\.mrg 9\/10/);
  await editor.keys("Control+Y");
  await expectStatus(editor, /farm\.mrg 10\/10/);
  await editor.screenshot(`keyboard-${format}`);
  await editor.keys("Control+S");
  await eventually(() => assert.equal(editor.read(`farm.${format}`), fixture(`farm.${format}`)), 20_000);
  await expectStatus(editor, /^(?!.*unsaved)/s);
  assert.equal(editor.read("farm.mrg"), fixture("farm.mrg"));
}

export function annotatesIntoPointers(editor: Editor): Promise<void> {
  return annotate(editor, "prop");
}

export function annotatesIntoColumns(editor: Editor): Promise<void> {
  return annotate(editor, "props");
}

export async function undoesAndRemembersMarks(editor: Editor): Promise<void> {
  await editor.workspace({ "farm.mrg": fixture("farm.mrg") }, { "rolecall.companion.format": "prop" });
  await editor.open("farm.mrg");
  await expectStatus(editor, /0\/10/);
  await editor.keys("Alt+N");
  await expectStatus(editor, /“bought”/);
  await pick(editor, "Alt+Q", "Mark as Not a Predicate");
  await expectStatus(editor, /0\/9.*farm\.marks unsaved/s);
  await editor.keys("Control+Z");
  await expectStatus(editor, /0\/10/);
  await eventually(() => assert(!existsSync(editor.pathOf("farm.marks"))), 20_000);

  await editor.command("Rolecall: Mark as Unsure");
  await editor.page.getByPlaceholder("A note").fill("ask $(zap)");
  await editor.keys("Enter");
  await expectStatus(editor, /1\/10, 1 marked.*ask \$\(zap\)/s);
  await editor.command("Rolecall: Label File");
  await expectStatus(editor, /Labelled 9 predicates/);
  await editor.keys("Control+S");
  await expectStatus(editor, /^(?!.*unsaved)/s);
  await editor.reload();
  await expectStatus(editor, /1\/10, 1 marked/);

  await editor.command("Rolecall: Toggle Blind Mode");
  await expectStatus(editor, /Blind/);
  await editor.cursor("bought");
  await eventually(async () => assert.deepEqual(await editor.decorations(), ["buy.XX"]), 20_000);
}

export async function walksThroughTheSample(editor: Editor): Promise<void> {
  await editor.workspace({});
  await editor.command("Welcome: Open Walkthrough...");
  await editor.pick("Get Started with Rolecall");
  const press = (name: string): Promise<void> => editor.page.getByRole("button", { name, exact: true }).click();
  await press("Open Sample");
  await expectStatus(editor, /harbour\.mrg 0\//);
  await editor.keys("Alt+A", "Alt+A");
  await expectStatus(editor, /harbour\.mrg 1\//);
  await editor.page.getByText("Correct a role").click();
  await editor.page.getByText("lists the roles for it").waitFor();
  // VS Code loads a step's page, but shows it only in a wider column than this.
  await editor.webview().getByText("lists the rolesets").waitFor({ state: "attached" });
  await editor.screenshot("walkthrough");
}
