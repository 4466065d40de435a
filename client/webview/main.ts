// The tree panel's page: shows the scenes that the extension sends, and tells it of keys and clicks.
import type { Action, MarkKind, Outcome, PredicateState } from "../../server/src/protocol/workbench";
import type { Scene, ToPage } from "../src/panel/messages";
import { dataAt, element, fill, part } from "./dom";
import { remember, send } from "./host";
import { showHints, showKeyList } from "./key-lists";
import { listenToKeys } from "./keys";
import { showRoleset } from "./roleset";
import { forgetFraming, READABLE_SCALE, showTree } from "./stage";

const STATUSES: Readonly<Record<PredicateState["status"], string>> = {
  suggested: "suggested",
  unreviewed: "not reviewed",
  reviewed: "reviewed",
};
const MARKS: Readonly<Record<MarkKind, string>> = {
  "not-a-predicate": "not a predicate",
  "no-roleset": "no roleset fits",
  unsure: "unsure",
};
/** Kept free beside the rows, so that a scroll bar does not make them wrap anew. */
const SCROLL_BAR = 14;
const ROWS_PADDING = 6;

let current: Scene | undefined;

function act(action: Action): void {
  send({ kind: "act", action });
}

function show(scene: Scene | undefined): void {
  const before = current;
  current = scene;
  document.body.classList.remove("loading");
  document.body.classList.toggle("empty", !scene);
  if (!scene) return;
  const { sentence, drawing, memento } = scene;
  const predicate = sentence.predicates.find(({ word }) => word === sentence.focus);
  const isNew = drawing.folds.subject !== before?.drawing.folds.subject;
  remember({ memento });
  showHeading(scene, predicate);
  showRoleset(predicate, sentence.selected.node, drawing);
  showKeyList(drawing.roles);
  fill(
    part("selection"),
    element("b", {}, sentence.selected.label),
    ` ${drawing.address} `,
    element("span", { class: "muted" }, drawing.gloss),
  );
  fill(part("warnings"), ...drawing.warnings.map((warning) => element("li", {}, `⚠ ${warning}`)));
  if (drawing.rows !== before?.drawing.rows) {
    part("rows").innerHTML = drawing.rows;
    revealRow();
  }
  part("tree").ariaLabel = `Tree ${sentence.number} of ${scene.file}`;
  showTree(drawing.tree, sentence.selected.node, drawing.folds.subject);
  if (isNew) part("roleset").scrollTop = 0;
  if (isNew && predicate) {
    const roles = predicate.args.map(({ role, text }) => `${role}, ${text}`);
    announce([`${predicate.roleset}, ${STATUSES[predicate.status]}`, ...roles].join(". "));
  }
  if (!before) takeKeyboard();
}

function showHeading({ file, sentence, progress, unsaved, blind }: Scene, predicate: PredicateState | undefined): void {
  const badge = (kind: string, text: string): HTMLElement =>
    element("span", { class: `badge ${kind}`, title: text }, text);
  const marks = sentence.marks.filter(({ word }) => word === sentence.focus);
  fill(
    part("heading"),
    element("h1", { title: file }, `${file} · tree ${sentence.number}`),
    predicate && badge(predicate.status, STATUSES[predicate.status]),
    ...marks.map(({ kind, note }) => badge("warning", MARKS[kind] + (note && `: ${note}`))),
    blind && badge("blind", "blind"),
    element(
      "span",
      { class: "progress" },
      unsaved.length > 0 && element("span", { class: "unsaved", title: unsaved.join(", ") }, "● unsaved"),
      progress &&
        element("progress", {
          max: `${progress.total || 1}`,
          value: `${progress.done}`,
          "aria-label": `Predicates done in ${progress.title}`,
        }),
      progress && `${progress.done}/${progress.total}`,
    ),
  );
}

/** Scrolls to the line of the sentence that has the predicate in focus. */
function revealRow(): void {
  const view = part("sentence");
  const line = view.querySelector(".line.focus")?.getBoundingClientRect();
  const { top, bottom } = view.getBoundingClientRect();
  if (!line) view.scrollTop = 0;
  else if (line.top < top || line.bottom > bottom) view.scrollTop += line.top - top - ROWS_PADDING;
}

function showOutcome({ message = "", refused }: Outcome): void {
  // A new element, so that it fades out in its own time.
  fill(part("message"), message !== "" && element("p", { class: refused ? "refused" : "" }, message));
  if (message) announce(message);
}

/** Added rather than replaced, so that what an action did is read out before the predicate that it led to. */
function announce(text: string): void {
  const announcer = part("announcer");
  if (announcer.childElementCount > 1) announcer.firstElementChild?.remove();
  announcer.append(element("p", {}, text));
}

function takeKeyboard(): void {
  if (document.hasFocus() && document.activeElement === document.body) part("tree").focus({ preventScroll: true });
}

part("tree").addEventListener("click", (event) => {
  const node = dataAt(event, "node");
  part("tree").focus({ preventScroll: true });
  if (node === undefined) return;
  const word = current?.sentence.predicates.find((predicate) => predicate.node === node)?.word;
  // The first click redraws the tree, so the second is no `dblclick` of the same element.
  if (event.detail < 2) act({ kind: "select", node });
  else if (word === undefined) send({ kind: "fold", node });
  else act({ kind: "focus", word });
});

part("rows").addEventListener("click", (event) => {
  const [word, node] = [dataAt(event, "word"), dataAt(event, "node")];
  if (word !== undefined) act({ kind: "focus", word });
  if (node !== undefined) act({ kind: "select", node });
  part("tree").focus({ preventScroll: true });
});

let isMeasured = false;
new ResizeObserver(() => {
  const { clientWidth, clientHeight } = part("tree");
  if (clientWidth === 0) return;
  if (isMeasured) forgetFraming();
  isMeasured = true;
  const [treeWidth, treeHeight] = [clientWidth / READABLE_SCALE, clientHeight / READABLE_SCALE];
  send({ kind: "room", room: { treeWidth, treeHeight, rowsWidth: part("sentence").offsetWidth - SCROLL_BAR } });
}).observe(part("tree"));

window.addEventListener("focus", takeKeyboard);
window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.kind === "show") show(data.scene);
  else if (data.kind === "outcome") showOutcome(data.outcome);
});
showHints();
listenToKeys();
takeKeyboard();
