// Shows the tree: zoom and pan, with the selection kept in view.
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { part } from "./dom";
import { remember, remembered } from "./host";

/** A tree is folded to fit at this scale. */
export const READABLE_SCALE = 0.9;
/** Below this, words are hard to read, so the rest of a tree is panned to. */
const SMALLEST_FIT = 0.75;
const LARGEST_FIT = 1.4;
/** What is kept in view around the selection, in pixels. */
const SURROUNDINGS = 36;
const ZOOM_STEP = 1.25;

const [frame, sheet] = [part("tree"), part("sheet")];
const canvas = select(frame);
const restored = remembered().viewpoint;
let subject = restored?.subject;
let isZoomed = restored?.isZoomed ?? false;
let shown = "";

const behaviour = zoom<HTMLElement, unknown>()
  .scaleExtent([0.1, 4])
  .clickDistance(4)
  // As on a page, the wheel scrolls, and zooms with Ctrl, which is also how a pinch arrives.
  .filter((event: MouseEvent) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button))
  .wheelDelta(({ deltaY }: WheelEvent) => Math.max(-0.3, Math.min(0.3, -deltaY / 50)))
  .on("zoom", ({ transform: { x, y, k }, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
    sheet.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
    frame.classList.toggle("more-left", x < -1);
    frame.classList.toggle("more-right", x + k * sheet.offsetWidth > frame.clientWidth + 1);
    isZoomed ||= sourceEvent?.type === "wheel";
  })
  .on("end", ({ transform: { x, y, k } }: D3ZoomEvent<HTMLElement, unknown>) => {
    if (subject) remember({ viewpoint: { subject, x, y, scale: k, isZoomed } });
  });

canvas.call(behaviour).on("dblclick.zoom", null);
if (restored) canvas.call(behaviour.transform, zoomIdentity.translate(restored.x, restored.y).scale(restored.scale));
frame.addEventListener(
  "wheel",
  ({ deltaX, deltaY, shiftKey, ctrlKey, metaKey }) => {
    if (!ctrlKey && !metaKey) pan(shiftKey ? deltaX || deltaY : deltaX, shiftKey ? 0 : deltaY);
  },
  { passive: true },
);

/** Scrolls by pixels of the screen. */
export function pan(right: number, down: number): void {
  const { k } = zoomTransform(frame);
  canvas.call(behaviour.translateBy, -right / k, -down / k);
}

export function zoomBy(steps: number): void {
  isZoomed = true;
  canvas.call(behaviour.scaleBy, ZOOM_STEP ** steps);
  revealSelection();
}

/** Goes back to the scale that fits, with the roles in the middle. */
export function fit(): void {
  isZoomed = false;
  frameRoles();
}

/** `svg` is the server's, which has escaped the words. */
export function showTree(svg: string, selected: number, newSubject: string): void {
  const anchor = `node-${selected}`;
  const old = { node: selection()?.id, width: sheet.offsetWidth };
  const was = document.getElementById(anchor)?.getBoundingClientRect();
  if (svg !== shown) sheet.innerHTML = svg;
  shown = svg;
  frame.setAttribute("aria-activedescendant", anchor);
  behaviour.translateExtent([
    [0, 0],
    [sheet.offsetWidth, sheet.offsetHeight],
  ]);
  if (newSubject !== subject) {
    subject = newSubject;
    frameRoles();
    return;
  }
  // When a fold or a role moves the nodes, the selected one stays where the eye is.
  const now = selection()?.getBoundingClientRect();
  if (was && now) pan(now.x + now.width / 2 - (was.x + was.width / 2), now.y - was.y);
  if (old.node !== undefined && (old.node !== anchor || old.width !== sheet.offsetWidth)) {
    if (!isZoomed) canvas.call(behaviour.scaleTo, Math.min(zoomTransform(frame).k, fittingScale()));
    revealSelection();
  }
}

/** The panel has another size, so the next tree is framed afresh. */
export function forgetFraming(): void {
  subject = undefined;
}

function selection(): Element | null {
  return sheet.querySelector('[aria-selected="true"]');
}

/** What holds the nodes with roles, in the drawing's own pixels. With no roles, it is the selection. */
function rolesBox(): DOMRect {
  const holders = sheet.querySelector(".holder") ? ".holder" : '[aria-selected="true"]';
  const boxes = [...sheet.querySelectorAll<SVGGElement>(holders)].map((node) => node.getBBox());
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) - y;
  return new DOMRect(x, y, width, height);
}

function fittingScale(): number {
  const scaleFor = (width: number, height: number): number =>
    Math.min(frame.clientWidth / width, frame.clientHeight / height);
  const whole = scaleFor(sheet.offsetWidth, sheet.offsetHeight);
  if (whole >= SMALLEST_FIT) return Math.min(LARGEST_FIT, whole);
  const { width, height } = rolesBox();
  return Math.max(SMALLEST_FIT, Math.min(READABLE_SCALE, scaleFor(width + SURROUNDINGS, height + SURROUNDINGS)));
}

function frameRoles(): void {
  if (!isZoomed) canvas.call(behaviour.scaleTo, fittingScale());
  const { x, y, width, height } = rolesBox();
  canvas.call(behaviour.translateTo, x + width / 2, y + height / 2);
  revealSelection(0);
}

function revealSelection(margin = SURROUNDINGS): void {
  const [node, view] = [selection()?.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (!node) return;
  const beyond = (start: "left" | "top", end: "right" | "bottom"): number =>
    Math.min(0, node[start] - margin - view[start]) + Math.max(0, node[end] + margin - view[end]);
  pan(beyond("left", "right"), beyond("top", "bottom"));
}
