// The colours of drawings, for each kind of theme.
import { baseRole } from "../propbank/roles";
import type { Attributes } from "./svg";

export type Theme = "light" | "dark" | "highContrast" | "highContrastLight";

/** What a role's colour stands for. The numbered roles past ARG2 share one. */
export type RoleKind = "predicate" | "arg0" | "arg1" | "arg2" | "arg3" | "adjunct";

export type Ink = RoleKind | "background" | "text" | "muted" | "warning";

// biome-ignore format: a table
export const PALETTES: Readonly<Record<Theme, Readonly<Record<Ink, string>>>> = {
  light: {
    background: "#ffffff", text: "#1f2328", muted: "#656d76", warning: "#9a6700",
    predicate: "#c4262e", arg0: "#0a60c8", arg1: "#17753a", arg2: "#a84f00", arg3: "#8042d0", adjunct: "#0b7078",
  },
  dark: {
    background: "#1f1f1f", text: "#e0e0e0", muted: "#9da5ad", warning: "#e3c04b",
    predicate: "#ff8f87", arg0: "#74b6ff", arg1: "#72d187", arg2: "#f5ad5e", arg3: "#cda6ff", adjunct: "#5fd0d6",
  },
  highContrast: {
    background: "#000000", text: "#ffffff", muted: "#d0d0d0", warning: "#ffe600",
    predicate: "#ffa39c", arg0: "#8ccbff", arg1: "#7df59a", arg2: "#ffc370", arg3: "#e0bfff", adjunct: "#6ff3fa",
  },
  highContrastLight: {
    background: "#ffffff", text: "#000000", muted: "#404040", warning: "#6b4700",
    predicate: "#9c0a14", arg0: "#00449e", arg1: "#005520", arg2: "#7a3600", arg3: "#5c1fa8", adjunct: "#004f57",
  },
};

/** The predicate's own label among its roles. */
export const PREDICATE_ROLE = "V";

export function roleKind(role: string): RoleKind {
  const base = baseRole(role);
  if (base === PREDICATE_ROLE) return "predicate";
  const number = /^ARG([\dA])/.exec(base)?.[1];
  if (number === undefined) return "adjunct";
  return number === "0" || number === "1" || number === "2" ? `arg${number}` : "arg3";
}

/** A theme's own colours, for a picture that stands alone, or the classes of client/media/drawing.css. */
export type Colouring = Theme | "classes";

export function paint(colouring: Colouring, fill: Ink | undefined, stroke?: Ink): Attributes {
  if (colouring !== "classes") {
    return { fill: fill ? PALETTES[colouring][fill] : "none", stroke: stroke && PALETTES[colouring][stroke] };
  }
  return { class: `fill-${fill ?? "none"}${stroke ? ` stroke-${stroke}` : ""}` };
}
