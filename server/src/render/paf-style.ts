// How the portions of a PAF look, in the hover and in the panel alike.
import { Portion } from "../srl/api";
import { branchPath, type Figure, type Layout } from "./layout";
import { type Colouring, paint } from "./palette";
import { type Attributes, element } from "./svg";

/** The kinds of branch, each drawn over those after it. */
const BRANCHES = [
  { bit: Portion.path, ink: "arg2", width: 3, dashes: undefined },
  { bit: Portion.argument, ink: "arg0", width: 1.4, dashes: undefined },
  { bit: Portion.subcat, ink: "arg3", width: 1.4, dashes: "3 2" },
  { bit: 0, ink: "muted", width: 1, dashes: undefined },
] as const;

function branchKind(portions: number): (typeof BRANCHES)[number] {
  return BRANCHES.find(({ bit }) => portions & bit) ?? BRANCHES[3];
}

/** A line like the branch into a node of these portions. */
export function drawLine(d: string, portions: number, colouring: Colouring): string {
  const { ink, width, dashes } = branchKind(portions);
  return element("path", { d, "stroke-width": width, "stroke-dasharray": dashes, ...paint(colouring, undefined, ink) });
}

export function drawBranches<F extends Figure<F> & { readonly portions: number }>(
  { nodes }: Layout<F>,
  colouring: Colouring,
): string {
  const paths = BRANCHES.map((kind) => {
    // The branch into the top of a PAF is no part of it.
    const own = nodes.filter(
      ({ figure, parent }) => branchKind(parent?.figure.portions ? figure.portions : 0) === kind,
    );
    const d = own.map((node) => (node.parent ? branchPath(node.parent, node) : "")).join("");
    return d && drawLine(d, kind.bit, colouring);
  });
  return paths.reverse().join("");
}

export type Stress = "predicate" | "head" | undefined;

export function stressOf(portions: number): Stress {
  if (portions & Portion.predicate) return "predicate";
  return portions & Portion.head ? "head" : undefined;
}

export function wordStyle(stress: Stress, colouring: Colouring): Attributes {
  if (stress === "predicate") return { "font-weight": "bold", ...paint(colouring, "predicate") };
  if (stress === "head") return { "font-weight": "bold", "text-decoration": "underline", ...paint(colouring, "arg1") };
  return paint(colouring, "text");
}
