// Tells the server the kind of colour theme, since a picture in a hover cannot see it.
import * as vscode from "vscode";
import { type ThemeKind, ThemeRequest } from "../../server/src/protocol";
import type { ClientContext } from "./context";

const KINDS: Record<vscode.ColorThemeKind, ThemeKind> = {
  [vscode.ColorThemeKind.Light]: "light",
  [vscode.ColorThemeKind.Dark]: "dark",
  [vscode.ColorThemeKind.HighContrast]: "highContrast",
  [vscode.ColorThemeKind.HighContrastLight]: "highContrastLight",
};

export function currentTheme(): ThemeKind {
  return KINDS[vscode.window.activeColorTheme.kind];
}

export function registerTheme({ own, request }: ClientContext): void {
  own(vscode.window.onDidChangeActiveColorTheme(() => request(ThemeRequest, { theme: currentTheme() })));
}
