// The panel's keys: one table for what they do and for the lists that show them.
import type { Action, Destination, Move } from "../../server/src/protocol/workbench";
import type { ToExtension } from "../src/panel/messages";
import { part } from "./dom";
import { send } from "./host";
import { fit, pan, zoomBy } from "./stage";

export interface Binding {
  /** As `nameOf` gives them. The first is the one that is shown. */
  readonly keys: readonly string[];
  readonly title: string;
  run(): void;
}

const PAN_STEP = 120;

function bind(keys: string, title: string, what: ToExtension | (() => void)): Binding {
  return { keys: keys.split(" "), title, run: typeof what === "function" ? what : () => send(what) };
}

const act = (action: Action): ToExtension => ({ kind: "act", action });
const move = (to: Move): ToExtension => act({ kind: "move", to });
const go = (to: Destination): ToExtension => act({ kind: "go", to });

export const KEY_GROUPS: Readonly<Record<string, readonly Binding[]>> = {
  Label: [
    bind("Enter", "Accept, and go to the next", act({ kind: "accept" })),
    bind("Delete Backspace", "Clear the role", act({ kind: "clearRole" })),
    bind("Space", "Choose a role", { kind: "command", command: "setRole" }),
    bind("R", "Choose a roleset", { kind: "command", command: "chooseRoleset" }),
    bind("&", "Join as a further piece", { kind: "command", command: "joinPiece" }),
    bind("*", "Link in a chain", { kind: "command", command: "linkTrace" }),
    bind("H", "Add or remove a particle", act({ kind: "particle" })),
    bind("V", "Make the word a predicate", act({ kind: "addPredicate" })),
    bind("Shift+Delete Shift+Backspace", "Remove the proposition", act({ kind: "removeProposition" })),
    bind("Z", "Not a predicate", act({ kind: "mark", mark: "not-a-predicate" })),
    bind("Y", "No roleset fits", act({ kind: "mark", mark: "no-roleset" })),
    bind("?", "Unsure, with a note", { kind: "command", command: "markUnsure" }),
    bind("Ctrl+Z", "Undo", { kind: "undo" }),
    bind("Ctrl+Shift+Z Ctrl+Y", "Redo", { kind: "redo" }),
    bind("Ctrl+S", "Save", { kind: "command", command: "save" }),
  ],
  Move: [
    bind("↑", "Parent", move("parent")),
    bind("↓", "Child", move("child")),
    bind("←", "Previous sister", move("previousSister")),
    bind("→", "Next sister", move("nextSister")),
    bind(",", "Previous candidate", move("previousCandidate")),
    bind(".", "Next candidate", move("nextCandidate")),
    bind("[ PageUp", "Previous predicate", go("previous")),
    bind("] PageDown", "Next predicate", go("next")),
    bind("U", "Least confident suggestion", go("leastConfident")),
    bind("Escape", "Back to the text", { kind: "showText" }),
  ],
  View: [
    bind("F", "Fold or unfold", { kind: "fold" }),
    bind("Shift+F", "Unfold all", { kind: "unfoldAll" }),
    bind("+", "Zoom in", () => zoomBy(1)),
    bind("-", "Zoom out", () => zoomBy(-1)),
    bind("=", "Fold and zoom to fit", () => {
      send({ kind: "foldToFit" });
      fit();
    }),
    bind("Shift+↑", "Pan up", () => pan(0, -PAN_STEP)),
    bind("Shift+↓", "Pan down", () => pan(0, PAN_STEP)),
    bind("Shift+←", "Pan left", () => pan(-PAN_STEP, 0)),
    bind("Shift+→", "Pan right", () => pan(PAN_STEP, 0)),
    bind("/", "All keys", () => (part("keys") as HTMLDialogElement).showModal()),
  ],
};

const BINDINGS = new Map(
  Object.values(KEY_GROUPS)
    .flat()
    .flatMap((binding) => binding.keys.map((key) => [key, binding])),
);

export function bindingOf(key: string): Binding {
  return BINDINGS.get(key) as Binding;
}

const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  " ": "Space",
};

/** A sign or digit is named as typed, whichever of Shift and AltGr the keyboard needs for it. Ctrl is also Cmd. */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const control = (ctrlKey && !altKey) || metaKey ? "Ctrl+" : "";
  if (/^[^\p{L}\s]$/u.test(key) && !(altKey && /\d/.test(key))) return control + key;
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return `${control}${altKey ? "Alt+" : ""}${shiftKey ? "Shift+" : ""}${name}`;
}

function jobOf(event: KeyboardEvent): (() => void) | undefined {
  const name = nameOf(event);
  // Elsewhere, arrows and Space scroll what has the keyboard.
  if (event.target !== part("tree") && /^([↑↓←→]|Space|Page\w+)$/.test(name)) return undefined;
  if (BINDINGS.has(name)) return bindingOf(name).run;
  if (/^[A-Z\d]$/.test(name)) return () => send({ kind: "roleKey", key: name.toLowerCase() });
  const digit = event.shiftKey && name.length === 1 && /^Digit([0-5])$/.exec(event.code)?.[1];
  return digit ? () => send(act({ kind: "join", role: `ARG${digit}` })) : undefined;
}

export function listenToKeys(): void {
  let isInChord = false;
  document.addEventListener("keydown", (event) => {
    if (["Shift", "Control", "Alt", "Meta"].includes(event.key)) return;
    // The key after Ctrl+K completes one of VS Code's chords, and must not set a role.
    const isOurs = !isInChord && !document.body.classList.contains("loading") && !part("keys").hasAttribute("open");
    isInChord = !isInChord && nameOf(event) === "Ctrl+K";
    const job = isOurs ? jobOf(event) : undefined;
    if (!job) return;
    event.preventDefault();
    // VS Code listens on the window, and would act on the key too.
    event.stopPropagation();
    // A held Enter would accept predicates that nobody has seen.
    if (!(event.repeat && event.key === "Enter")) job();
  });
}
