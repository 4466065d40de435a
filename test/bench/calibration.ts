// Measures how well confidences match accuracy, and draws the reliability diagram.
import { sameSpans } from "../../server/src/propbank/spans";
import { element, svg, text } from "../../server/src/render/svg";
import type { GoldSentence } from "../../server/src/srl/evaluate";
import type { Output } from "./gold";

const BINS = 10;

export interface Bin {
  count: number;
  /** Sums over the bin's arguments. */
  right: number;
  confidence: number;
}

export function binsOf(gold: readonly GoldSentence[], output: Output): Bin[] {
  const bins = Array.from({ length: BINS }, () => ({ count: 0, right: 0, confidence: 0 }));
  for (const [at, suggestions] of output.entries()) {
    for (const [index, { args }] of suggestions.entries()) {
      for (const { role, spans, confidence } of args) {
        const bin = bins[Math.min(BINS - 1, Math.floor(confidence * BINS))];
        bin.count++;
        bin.confidence += confidence;
        bin.right += Number(
          gold[at].propositions[index].args.some((arg) => arg.role === role && sameSpans(arg.spans, spans)),
        );
      }
    }
  }
  return bins.filter(({ count }) => count > 0);
}

/** The expected calibration error, in percent. */
export function calibrationError(bins: readonly Bin[]): number {
  const sum = (value: (bin: Bin) => number): number => bins.reduce((total, bin) => total + value(bin), 0);
  return (100 * sum(({ right, confidence }) => Math.abs(right - confidence))) / sum(({ count }) => count);
}

export function reliabilityDiagram(bins: readonly Bin[]): string {
  const x = (share: number): number => 60 + 300 * share;
  const y = (share: number): number => 330 - 300 * share;
  const line = (x1: number, y1: number, x2: number, y2: number, stroke: string): string =>
    element("line", { x1, y1, x2, y2, stroke });
  const grid = [0, 0.2, 0.4, 0.6, 0.8, 1].flatMap((tick) => [
    line(x(tick), y(0), x(tick), y(1), "#e4e4e4"),
    line(x(0), y(tick), x(1), y(tick), "#e4e4e4"),
    text(`${Math.round(100 * tick)}%`, { x: x(tick), y: y(0) + 16 }),
    text(`${Math.round(100 * tick)}%`, { x: x(0) - 18, y: y(tick) + 4 }),
  ]);
  const points = bins.flatMap(({ count, right, confidence }) => [
    element("circle", { cx: x(confidence / count), cy: y(right / count), r: 4, fill: "#1f62b0" }),
    text(String(count), {
      x: x(confidence / count) - 8,
      y: y(right / count) - 6,
      "font-size": 10,
      "text-anchor": "end",
      fill: "#1f62b0",
    }),
  ]);
  const parts = [
    element("title", {}, "Confidence against accuracy"),
    element("rect", { width: 390, height: 380, fill: "white" }),
    ...grid,
    line(x(0), y(0), x(1), y(1), "#888"),
    ...points,
    text("confidence (figures: arguments in the bin)", { x: x(0.5), y: 368 }),
    text("arguments that are right", { transform: `translate(14 ${y(0.5)}) rotate(-90)` }),
  ];
  return `${svg({ width: 390, height: 380 }, {}, parts.join(""))}\n`;
}
