// Draws a role as a chip: filled when it is saved, and a dashed outline when it is only suggested.
import { baseline, LABEL_HEIGHT } from "./layout";
import { type Colouring, paint, roleKind } from "./palette";
import { element, SMALL_FONT_SIZE, text, textWidth } from "./svg";

export interface Chip {
  readonly role: string;
  /** The role, perhaps with a sign. */
  readonly caption: string;
  readonly saved: boolean;
}

export function chipWidth({ caption }: Chip): number {
  return textWidth(caption, SMALL_FONT_SIZE, true) + 8;
}

/** `y` is the centre. */
export function drawChip(chip: Chip, left: number, y: number, width: number, colouring: Colouring): string {
  const ink = roleKind(chip.role);
  const box = { x: left, y: y - LABEL_HEIGHT / 2, width, height: LABEL_HEIGHT, rx: 3 };
  const outline = chip.saved ? {} : { "fill-opacity": 0.08, "stroke-dasharray": "3 2" };
  const font = { "font-size": SMALL_FONT_SIZE, "font-weight": "bold" };
  const colour = paint(colouring, chip.saved ? "background" : ink);
  return (
    element("rect", { ...box, ...outline, ...paint(colouring, ink, ink) }) +
    text(chip.caption, { x: left + width / 2, y: baseline(y) - 0.5, ...font, ...colour })
  );
}
