// Flags annotation that was set aside because it could not follow its tree, until someone settles it.
import { type AsideLine, readAside, type SetAside } from "../propbank/follow/aside";
import { parsePointerLine } from "../propbank/pointer-line";
import { quote } from "../propbank/source";
import type { Problem } from "../treebank/problem";

/** One problem for each line of the file beside a companion, with offsets in that file. */
export function setAsideProblems(text: string): Problem<"stale-annotation">[] {
  return readAside(text).map((line) => ({
    code: "stale-annotation",
    message: describeAside(line),
    start: line.start,
    end: line.end,
  }));
}

export function describeAside({ entry }: Pick<AsideLine, "entry">): string {
  if (!entry) return "This line of set-aside annotation cannot be read. Mend it, or delete it.";
  const { reason, roles, sentence, words } = entry;
  if (reason === "not-readable") {
    return `${targetOfEntry(entry)} did not fit tree ${sentence}, or could not be read, and is set aside as it was written.`;
  }
  const listed = roles.map((role) => role.replace(/: (.*)/, (_, own) => ` ${quote(own)}`)).join(", ");
  if (reason === "arguments-changed") {
    return `${listed} of ${targetOfEntry(entry)} could not follow the edits of tree ${sentence}, and is set aside.`;
  }
  const cause = {
    "sentence-removed": `its sentence, ${quote(words)}, is gone`,
    "tree-unfinished": `tree ${sentence} is half typed. It comes back when the tree is saved whole`,
    "predicate-changed": `its predicate in tree ${sentence} was changed, removed or labelled anew`,
  }[reason];
  return `${targetOfEntry(entry)} (${listed}) is set aside: ${cause}.`;
}

export function targetOfEntry({ annotation }: SetAside): string {
  return parsePointerLine(annotation).header?.fields.roleset.text ?? "a block";
}
