// Writes SVG elements, and estimates the room that text takes.
import { escapeTerminal, escapeXml } from "./escape";

export type Attributes = Readonly<Record<string, string | number | undefined>>;

export const FONT_SIZE = 12;
export const SMALL_FONT_SIZE = 10;

/** `content` is markup; attribute values are text. */
export function element(name: string, attributes: Attributes, content = ""): string {
  let tag = `<${name}`;
  for (const key in attributes) {
    const value = attributes[key];
    if (value !== undefined) tag += ` ${key}="${typeof value === "number" ? round(value) : escapeXml(value)}"`;
  }
  return content === "" ? `${tag}/>` : `${tag}>${content}</${name}>`;
}

export function text(content: string, attributes: Attributes): string {
  return element("text", attributes, escapeXml(content));
}

/** Path data from a template, with its numbers rounded. */
export function path(commands: TemplateStringsArray, ...numbers: number[]): string {
  return String.raw(commands, ...numbers.map(round));
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export function svg({ width, height }: Size, attributes: Attributes, content: string): string {
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    viewBox: path`0 0 ${width} ${height}`,
    width,
    height,
    "font-family": "system-ui, Segoe UI, Helvetica, Arial, sans-serif",
    "font-size": FONT_SIZE,
    "text-anchor": "middle",
  };
  return element("svg", { ...root, ...attributes }, content);
}

function round(value: number): number {
  return Math.round(value * 10) / 10;
}

function emsOf(character: string): number {
  if (/[ijlI.,:;'|]/.test(character)) return 0.33;
  if (/[ftr !()/\\[\]-]/.test(character)) return 0.42;
  if (/[a-ln-vx-z\d*$?_"`{}]/.test(character)) return 0.63;
  if (/[mwMW@%]/.test(character)) return 1;
  if (/\p{M}/u.test(character)) return 0;
  if (/\p{Ll}/u.test(character)) return 0.75;
  return character < "\u0250" ? 0.78 : 1.1;
}

const ASCII_EMS = Array.from({ length: 128 }, (_, code) => emsOf(String.fromCharCode(code)));

/** The reader's font is unknown, so this errs on the wide side. */
export function textWidth(content: string, size = FONT_SIZE, bold = false): number {
  let ems = 0;
  for (const character of escapeTerminal(content)) ems += ASCII_EMS[character.charCodeAt(0)] ?? emsOf(character);
  return ems * size * (bold ? 1.14 : 1);
}

/** At most `length` characters, the last an ellipsis if any were cut. */
export function clip(content: string, length: number): string {
  const characters = [...content];
  return characters.length <= length ? content : `${characters.slice(0, length - 1).join("")}…`;
}

/** The words, or if they are too long, the first, the one at `kept` and the last, with ellipses for the rest. */
export function abridge(words: readonly string[], length: number, kept = 0): string {
  const whole = words.join(" ");
  if (whole.length <= length) return whole;
  const only = (...positions: number[]): string =>
    words
      .flatMap((word, at) =>
        positions.includes(at) ? clip(word, length) : positions.includes(at - 1) || at === 0 ? "…" : [],
      )
      .join(" ");
  const last = words.length - 1;
  const choices = [only(0, 1, kept, last - 1, last), only(0, kept, last), only(0, kept)];
  return choices.find((choice) => choice.length <= length) ?? only(kept);
}
