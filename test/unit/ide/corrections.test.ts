import fc from "fast-check";
import { expect, test } from "vitest";
import { type Edit, planEdit } from "../../../server/src/ide/actions";
import { overlaps } from "../../../server/src/ide/corrections";
import { moved, sceneOf, selectedAt } from "../../../server/src/ide/position";
import { companionEdits } from "../../../server/src/ide/saving";
import { disagreements } from "../../../server/src/propbank/diff";
import { InputError } from "../../../server/src/treebank/problem";
import { applyEdits } from "../../../server/src/treebank/text-edit";
import { fixture } from "./check";

const PLAIN =
  "(TOP (S (NP (DT The) (NN crew)) (VP (VBD picked) (NP (NNS nets)) (PRT (RP up)) (PP (IN of) (NP (NN rope))))))";
const RELATIVE = `(TOP (NP (NP (NN sail)) (SBAR (WHNP-1 (WDT that))
  (S (NP-SBJ (NNS storms)) (VP (VBD tore) (NP (-NONE- *T*-1)))))))`;
const CONTROL = `(TOP (S (NP-SBJ (PRP She)) (VP (VBD had) (NP (NN time))
  (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP (VB sell) (NP (NN bread))))))))`;

/** The terminal of each tree's predicate. */
const PREDICATES = { [PLAIN]: 2, [RELATIVE]: 3, [CONTROL]: 5 } as Record<string, number>;

/** The selected node is the one that starts with `needle`. */
function at(trees: string, items: string, needle: string) {
  const header = `a.mrg 0 ${PREDICATES[trees]} ann x x.01 ----- `;
  const { pairing, spot } = fixture(
    trees.replace(needle, (found) => `$0${found}`),
    `${header}${items}\n`,
    "prop",
  );
  const node = spot && selectedAt(spot, undefined);
  if (!spot?.sentence || !node) throw new Error(`No node starts with ${needle}.`);
  return {
    pairing,
    header,
    position: { sentence: spot.sentence, node, word: spot.sentence.saved[0].proposition.word },
  };
}

function write({ pairing, header, position }: ReturnType<typeof at>, action: Edit) {
  const { changes = [] } = planEdit(position, action, "ann");
  const [companion] = pairing.companions;
  const edits = companionEdits({ companion, trees: pairing.trees.counted, file: "a.mrg", frames: undefined }, changes);
  return { changes, items: applyEdits(companion.document.getText(), edits).replace(header, "").trim() };
}

const role = (name: string): Edit => ({ kind: "setRole", role: name });
const CLEAR: Edit = { kind: "clearRole" };

test.each<[string, string, string, string, Edit, string]>([
  ["a role changes", PLAIN, "0:1-ARG0 2:0-rel", "(NP (DT", role("ARG1"), "0:1-ARG1 2:0-rel"],
  ["a numbered role moves", PLAIN, "0:1-ARG0 2:0-rel", "(NNS", role("ARG0"), "3:1-ARG0 2:0-rel"],
  ["a span shrinks", PLAIN, "2:0-rel 5:1-ARGM-LOC", "(NP (NN rope", role("ARGM-LOC"), "2:0-rel 6:1-ARGM-LOC"],
  ["an adjunct repeats", PLAIN, "0:1-ARGM-TMP 2:0-rel", "(PP", role("AM-TMP"), "0:1-ARGM-TMP 2:0-rel 5:1-ARGM-TMP"],
  ["a word clears its argument", PLAIN, "0:1-ARG0 2:0-rel", "(NN crew", CLEAR, "2:0-rel"],
  ["pieces join", PLAIN, "2:0-rel 3:1-ARG1", "(PP", { kind: "join" }, "2:0-rel 3:1,5:1-ARG1"],
  ["a piece goes", PLAIN, "2:0-rel 3:1,5:1-ARG1", "(PP", CLEAR, "2:0-rel 3:1-ARG1"],
  ["a particle comes", PLAIN, "2:0-rel 4:1-ARGM-DIR", "(RP", { kind: "particle" }, "2:0,4:1-rel"],
  ["a particle goes", PLAIN, "2:0,4:1-rel", "(PRT", { kind: "particle" }, "2:0-rel"],
  [
    "a trace leads to the head",
    RELATIVE,
    "3:0-rel",
    "(NP (-NONE-",
    role("ARG1"),
    "0:1*1:1*4:1-ARG1 0:1*1:1-LINK-SLC 3:0-rel",
  ],
  [
    "a chain changes whole",
    RELATIVE,
    "0:1*1:1*4:1-ARG1 0:1*1:1-LINK-SLC 3:0-rel",
    "(WHNP",
    role("ARG2"),
    "0:1*1:1*4:1-ARG2 0:1*1:1-LINK-SLC 3:0-rel",
  ],
  ["a chain goes whole", RELATIVE, "0:1*1:1*4:1-ARG1 0:1*1:1-LINK-SLC 3:0-rel", "(NP (NN sail", CLEAR, "3:0-rel"],
  ["a null element stands alone", CONTROL, "5:0-rel", "(-NONE-", role("ARG0"), "3:1-ARG0 5:0-rel"],
  [
    "a trace is linked",
    CONTROL,
    "0:1-ARG0 5:0-rel",
    "(-NONE-",
    { kind: "link" },
    "0:1*3:1-ARG0 0:1*3:1-LINK-PRO 5:0-rel",
  ],
  [
    "an antecedent is linked",
    CONTROL,
    "3:1-ARG0 5:0-rel",
    "(PRP",
    { kind: "link" },
    "0:1*3:1-ARG0 0:1*3:1-LINK-PRO 5:0-rel",
  ],
  ["a trace is unlinked", CONTROL, "0:1*3:1-ARG0 0:1*3:1-LINK-PRO 5:0-rel", "(-NONE-", CLEAR, "0:1-ARG0 5:0-rel"],
])("%s", (_, trees, before, needle, action, after) => {
  expect(
    write(at(trees, before, needle), action)
      .items.split(" ")
      .sort(),
  ).toEqual(after.split(" ").sort());
});

test.each([
  ["(VBD", "nextCandidate", "NP"],
  ["(PP", "nextCandidate", "NP"],
  ["(VBD", "previousSister", "NP"],
  ["(S ", "child", "VP"],
  ["(PP", "nextSister", undefined],
] as const)("from %s, %s is %s", (needle, move, label) => {
  const { position } = at(PLAIN, "0:1-ARG0 2:0-rel", needle);
  expect(moved(sceneOf(position), position.node, move)?.label.text).toBe(label);
});

test("any corrections leave roles that do not overlap, and that are read back as they were planned", () => {
  const actions = fc.constantFrom<Edit>(
    ...["ARG0", "ARG1", "ARGM-TMP"].map(role),
    CLEAR,
    { kind: "join" },
    { kind: "link" },
    { kind: "particle" },
  );
  const starts = fc.constantFrom([PLAIN, "2:0-rel"], [RELATIVE, "3:0-rel"], [CONTROL, "5:0-rel"]);
  fc.assert(
    fc.property(starts, fc.array(fc.tuple(fc.nat(), actions), { maxLength: 8 }), ([trees, start], steps) => {
      let items = start;
      for (const [number, action] of steps) {
        const here = at(trees, items, "(TOP");
        const { nodes } = here.position.sentence.tree;
        try {
          const written = write(
            { ...here, position: { ...here.position, node: nodes[number % nodes.length] } },
            action,
          );
          items = written.items;
          const read = at(trees, items, "(TOP").position.sentence.saved[0].proposition;
          const planned = written.changes[0]?.proposition ?? read;
          expect(disagreements([planned], [read]).filter(({ kind }) => kind !== "nodes" && kind !== "links")).toEqual(
            [],
          );
          const parts = [read.rel, ...read.args.map(({ spans }) => spans)];
          expect(parts.some((a, at) => parts.slice(at + 1).some((b) => overlaps(a, b)))).toBe(false);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }
    }),
  );
});
