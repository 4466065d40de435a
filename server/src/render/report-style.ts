// The report's style sheet. In the editor its colours are the theme's, and elsewhere they follow the system's.
import { type Ink, PALETTES } from "./palette";

const THEME_COLOURS: Partial<Record<Ink, string>> = {
  background: "editor-background",
  text: "editor-foreground",
  muted: "descriptionForeground",
  warning: "editorWarning-foreground",
};

/** The steps of the matrix's shading. */
export const HEATS = 6;

const inks = (Object.keys(PALETTES.light) as Ink[]).map((ink) => {
  const fallback = `light-dark(${PALETTES.light[ink]}, ${PALETTES.dark[ink]})`;
  return `:root { --${ink}: var(--vscode-${THEME_COLOURS[ink] ?? `rolecall-${ink}`}, ${fallback}); }
.${ink} { --ink: var(--${ink}); }`;
});

/** Halfway up, neither the text's colour nor the background's could be read on it, so the steps leave that out. */
const heats = [7, 15, 25, 38, 88, 100].map(
  (share, at) =>
    `.heat${at} { background: color-mix(in srgb, var(--arg0) ${share}%, var(--background)); color: var(--${share > 50 ? "background" : "text"}); }`,
);

export const REPORT_STYLE = `
${inks.join("\n")}
${heats.join("\n")}
:root { --line: var(--vscode-contrastBorder, color-mix(in srgb, var(--muted) 25%, transparent)); }
.alone { color-scheme: light dark; }
* { box-sizing: border-box; print-color-adjust: exact; }
body { margin: 0; padding: 0; background: var(--background); color: var(--text); font: 13px / 1.45 var(--vscode-font-family, system-ui, sans-serif); }
main { max-width: 1100px; margin: auto; padding: 20px 24px 48px; }
h1 { margin: 0; font-size: 22px; font-weight: 600; overflow-wrap: anywhere; }
h2 { margin: 28px 0 4px; font-size: 15px; font-weight: 600; }
p { margin: 4px 0 8px; color: var(--muted); }
dl { display: flex; flex-wrap: wrap; gap: 8px 36px; margin: 12px 0 0; }
dl div { display: flex; flex-direction: column-reverse; }
dt { color: var(--muted); }
dd { margin: 0; font-size: 20px; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); gap: 0 40px; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th { font-weight: normal; text-align: left; }
.bars { width: 100%; table-layout: fixed; }
.bars th { width: 10em; padding: 1px 8px 1px 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.bars td:last-child { width: 5em; text-align: right; }
.progress th { width: 36%; }
.progress td:last-child { width: 13em; }
.bars svg { display: block; width: 100%; height: 11px; }
rect { fill: var(--ink); }
rect.muted, i.muted { opacity: 0.3; }
i { display: inline-block; width: 10px; height: 10px; margin-right: 5px; background: var(--ink); }
.legend span { margin-right: 18px; white-space: nowrap; }
.total { margin-bottom: 8px; border-bottom: 1px solid var(--line); }
.total * { font-weight: 600; }
summary { margin: 4px 0; color: var(--muted); cursor: pointer; }
a, a:hover, button { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-decoration: none; cursor: pointer; }
a:hover, button:hover { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--vscode-focusBorder, var(--text)); outline-offset: -1px; }
.scroll { overflow-x: auto; }
.matrix { font-size: 11px; }
.matrix th { padding: 0 8px 0 0; white-space: nowrap; text-align: right; }
.matrix thead th { padding: 0 0 6px; text-align: center; vertical-align: bottom; }
.matrix thead span { writing-mode: vertical-rl; rotate: 180deg; }
.matrix tbody td { min-width: 36px; height: 23px; padding: 0; border: 1px solid var(--line); text-align: center; }
.matrix td > :is(a, button) { display: block; width: 100%; padding: 0 3px; line-height: 22px; }
.matrix tbody tr:hover th { font-weight: 600; }
[popover] { width: min(820px, 92vw); max-height: 86vh; padding: 16px 20px; border: 1px solid var(--line); border-radius: 6px; background: var(--background); color: var(--text); }
[popover]::backdrop { background: rgb(0 0 0 / 35%); }
[popover] h2 { margin-top: 0; }
[popover] > button { float: right; color: var(--muted); }
ul { margin: 0; padding: 0; list-style: none; overflow-wrap: anywhere; }
li { padding: 6px 0; border-top: 1px solid var(--line); }
small { display: block; color: var(--muted); }
mark { border-radius: 2px; background: color-mix(in srgb, var(--arg0) 22%, transparent); color: inherit; }
`;
