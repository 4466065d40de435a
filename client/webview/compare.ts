// The Compare Annotations page: passes keys and clicks to the extension, and shows what the server has drawn.
import type { ComparisonAction, ComparisonStep, ComparisonView } from "../../server/src/protocol/health";
import { part } from "./dom";

declare function acquireVsCodeApi(): { postMessage(step: ComparisonStep): void };

const KEYS: Readonly<Record<string, ComparisonAction>> = {
  a: "takeA",
  b: "takeB",
  "Shift+a": "takeAllA",
  "Shift+b": "takeAllB",
  arrowright: "next",
  arrowleft: "previous",
  n: "nextUndecided",
  delete: "undecide",
  backspace: "undecide",
  z: "undo",
  "Control+z": "undo",
  w: "write",
  "Control+s": "write",
};
/** What the page takes besides its drawings, in pixels. */
const FRAME_HEIGHT = 270;
const FRAME_WIDTH = 40;
/** As in compare.css, a narrower page has one side above the other. */
const SIDE_BY_SIDE = 700;

const api = acquireVsCodeApi();

function send(action: ComparisonAction): void {
  const [columns, rows] = innerWidth >= SIDE_BY_SIDE ? [2, 1] : [1, 2];
  const room = { width: innerWidth / columns - FRAME_WIDTH, height: (innerHeight - FRAME_HEIGHT) / rows };
  api.postMessage({ action, room });
}

addEventListener("keydown", (event) => {
  const { key, code, shiftKey, ctrlKey, metaKey, altKey, repeat } = event;
  // On a keyboard without Latin letters, the key's place stands for its letter.
  const name = (/^\p{ASCII}+$/u.test(key) ? key : code.replace("Key", "")).toLowerCase();
  const action: ComparisonAction | undefined =
    KEYS[`${ctrlKey || metaKey ? "Control+" : ""}${shiftKey ? "Shift+" : ""}${name}`];
  if (!action || altKey) return;
  event.preventDefault();
  // A held key must not decide what nobody has seen.
  if (!repeat || action === "next" || action === "previous") send(action);
});
addEventListener("click", ({ target }) => {
  const action = (target as Element).closest("[data-action]")?.getAttribute("data-action");
  if (action) send(action as ComparisonAction);
});
addEventListener("resize", () => send("show"));
addEventListener("message", ({ data }: MessageEvent<ComparisonView>) => {
  part("page").innerHTML = data.html;
  part("announcer").textContent = data.spoken;
});
send("show");
