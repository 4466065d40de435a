// Shows the keys: the view's buttons, the line of hints, and the full list.
import type { RoleEntry } from "../../server/src/protocol/panel";
import { button, type Content, element, fill, keyCap, part } from "./dom";
import { send } from "./host";
import { bindingOf, KEY_GROUPS } from "./keys";

const IS_MAC = navigator.userAgent.includes("Macintosh");

function caps(...keys: string[]): HTMLElement {
  return element("span", { class: "caps" }, ...keys.map((key) => keyCap(IS_MAC ? key.replace("Ctrl", "Cmd") : key)));
}

export function showHints(): void {
  const tool = (key: string, face: string): HTMLElement => {
    const { title, run } = bindingOf(key);
    return button({ title: `${title} (${key})`, "aria-label": title }, run, face);
  };
  const save = (command: "exportTreeSvg" | "exportTreeForest", face: string): HTMLElement =>
    button(
      { title: `Export as ${face}`, "aria-label": `Export as ${face}` },
      () => send({ kind: "command", command }),
      face,
    );
  fill(
    part("tools"),
    tool("-", "−"),
    tool("+", "+"),
    tool("=", "Fit"),
    tool("Shift+F", "Unfold"),
    save("exportTreeSvg", "SVG"),
    save("exportTreeForest", "LaTeX"),
  );

  const hint = (key: string, text: string): HTMLElement => button({}, bindingOf(key).run, caps(key), text);
  const note = (keys: string[], text: string, kind = ""): HTMLElement =>
    element("span", { class: kind }, caps(...keys), text);
  fill(
    part("hints"),
    hint("Enter", "accept"),
    note(["0–5"], "role"),
    hint("Delete", "clear"),
    note(["↑↓←→"], "move"),
    note([",", "."], "candidate", "minor"),
    note(["[", "]"], "predicate", "minor"),
    hint("/", "all keys"),
  );
}

export function showKeyList(roles: readonly RoleEntry[]): void {
  const dialog = part("keys") as HTMLDialogElement;
  if (dialog.open) return;
  const row = (key: string, ...content: Content[]): HTMLElement[] => [
    element("dt", {}, caps(key)),
    element("dd", {}, ...content),
  ];
  const group = (title: string, rows: HTMLElement[]): HTMLElement =>
    element("section", {}, element("h2", {}, title), element("dl", {}, ...rows));
  const adjuncts = roles.flatMap(({ key, role, colour }) => (key && colour === "adjunct" ? { key, role } : []));
  const roleRows = [
    ...row("0–5", "ARG0 to ARG5"),
    ...row("Shift+0–5", "A further piece of it"),
    ...adjuncts.sort((a, b) => a.key.localeCompare(b.key)).flatMap(({ key, role }) => row(key.toUpperCase(), role)),
  ];
  const groups = Object.entries(KEY_GROUPS).map(([title, bindings]) =>
    group(
      title,
      bindings.flatMap(({ keys, title }) => row(keys[0], title)),
    ),
  );
  fill(
    dialog,
    button({ class: "close", tabindex: "0" }, () => dialog.close(), caps("Escape"), "close"),
    element("div", {}, ...groups, group("Roles", roleRows)),
  );
}
