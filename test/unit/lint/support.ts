// Lints one sentence from the texts of its tree and its annotation.
import { AnnotatedSentence } from "../../../server/src/lint/annotated";
import type { Fix } from "../../../server/src/lint/finding";
import { parseRecord, placeRecords } from "../../../server/src/propbank/annotation";
import { indexFrames } from "../../../server/src/propbank/frames";
import { styleOf } from "../../../server/src/propbank/style";
import { parseTree } from "../../../server/src/treebank/parse";
import { applyEdits } from "../../../server/src/treebank/text-edit";

export function roleset(id: string, numbers: number[], rest = {}) {
  const roles = numbers.map((n) => ({ role: `ARG${n}`, description: "", functionLabel: "", thematicRoles: [] }));
  return { id, name: `sense ${id.slice(-1)}`, file: "", aliases: [], roles, verbNetClasses: [], examples: [], ...rest };
}

export const frames = indexFrames("Test frames", [
  roleset("be.01", [1, 2]),
  roleset("hunt.01", [0, 1]),
  roleset("hunt.02", [0, 1, 2]),
  roleset("blur.01", [], { unreadable: true }),
]);

export function read(tree: string | undefined, format: "prop" | "props", text: string) {
  const records = placeRecords(format, text).map((one) => ({ ...one, record: parseRecord(format, one.text) }));
  const annotated = new AnnotatedSentence(records, tree === undefined ? undefined : parseTree(tree));
  return {
    annotated,
    sentence: { tree: annotated.tree, propositions: annotated.propositions, sources: annotated.sources, frames },
    apply: (fix: Fix) => applyEdits(text, annotated.editsOf(fix, styleOf(format, text))),
  };
}
