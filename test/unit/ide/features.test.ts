import { expect, test } from "vitest";
import { keepingDetails } from "../../../server/src/ide/difference";
import { Focus } from "../../../server/src/ide/focus";
import { hoverAt } from "../../../server/src/ide/hover";
import { markFocus } from "../../../server/src/ide/roles";
import { readSettings } from "../../../server/src/ide/settings";
import { spotAt } from "../../../server/src/ide/spot";
import { foldingRanges, outline } from "../../../server/src/ide/structure";
import { fixture } from "./check";

const TREES = `(TOP (S (NP (NNS Owls))
  (VP (VP (VBP hunt) (NP (NN <b>)))
      (CC and) (VP (VBP sleep)))))
(TOP (NN Dusk))
`;
const PROPS = "- (A0*) (A0*)\nhunt.01 (V*) *\n- (A1*) *\n- * *\nsleep.01 * (V*)\n\n-\n";
const PROP = "a.mrg 0 4 gold sleep sleep.01 ----- 0:1-ARG0 4:0-rel\n";
const at = (text: string, needle: string) => text.replace(needle.replace("$0", ""), () => needle);

function chips(...texts: Parameters<typeof fixture>) {
  const focused = new Focus().moveTo(fixture(...texts).spot);
  const marks = focused ? markFocus(focused, readSettings({}))[0].marks : [];
  return marks.map(({ label, chip }) => `${label} ${chip.line}:${chip.character}`);
}

function hover(trees: string, annotation = PROPS) {
  const { spot, pairing } = fixture(trees, annotation);
  return JSON.stringify(spot && hoverAt(spot, { focus: undefined, resources: pairing.resources, theme: undefined }));
}

function finish<Result>(job: Generator<void, Result>): Result {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
  }
}

test.each(["hu$0nt", "V$0BP hunt", "hunt$0"])("the cursor at %s shows the predicate's roles", (needle) => {
  expect(chips(at(TREES, needle), PROPS)).toEqual(["hunt.01 1:10", "ARG0 0:8", "ARG1 1:21"]);
});

test("a column, a lemma and a pointer line give the focus too", () => {
  const sleep = ["sleep.01 2:19", "ARG0 0:8"];
  expect(chips(TREES, at(PROPS, "(A1*) $0*"))).toEqual(sleep);
  expect(chips(TREES, at(PROPS, "sl$0eep"))).toEqual(sleep);
  expect(chips(TREES, at(PROP, "go$0ld"), "prop")).toEqual(sleep);
  expect(chips(at(TREES, "Ow$0ls"), PROPS)).toEqual([]);
});

test("the focus stays within its tree, through edits, and ends outside it", () => {
  const { pairing, spot } = fixture(at(TREES, "$0sleep"), PROPS);
  const { trees } = pairing;
  const focus = new Focus();
  trees.onChange((change) => focus.follow(trees, change));
  const moveTo = (word: string) => focus.moveTo(spotAt(trees, trees.getText().indexOf(word), pairing))?.word;
  focus.moveTo(spot);
  expect(moveTo("Owls")).toBe(4);
  trees.replace({ start: 4, end: 4 }, "   ");
  expect(["Owls", "hunt", "and", "Dusk", "Owls"].map(moveTo)).toEqual([4, 1, 1, undefined, undefined]);
});

test("an argument's hover takes the nearest predicate, and names the others", () => {
  expect(hover(at(TREES, "$0Owls"))).toMatch(/ARG0\*\* of hunt\.01.*Also \*\*ARG0\*\* of sleep\.01/);
  expect(hover(TREES, at(PROPS, "(A$01*)"))).toContain("ARG1** of hunt.01");
  expect(hover(at(TREES, "$0and"))).toBeUndefined();
});

test("words stay text in a hover", () => {
  expect(hover(at(TREES, "$0hunt"))).toContain(String.raw`\\<b\\>`);
});

test("folds and the outline", () => {
  const { trees } = fixture(TREES).pairing;
  expect(finish(foldingRanges(trees))).toEqual([
    { startLine: 0, endLine: 2 },
    { startLine: 1, endLine: 2 },
  ]);
  expect(finish(outline(trees)).map(({ name }) => name)).toEqual(["0: Owls hunt <b> and sleep", "1: Dusk"]);
});

test("replacing a proposition keeps the pointers of the arguments that stay", () => {
  const { pairing } = fixture(TREES, PROP, "prop");
  const [{ proposition: saved }] = pairing.alignment.saved(pairing.trees.counted[0]);
  const added = { role: "ARGM-DIS", spans: [{ start: 3, end: 4 }] };
  const next = { ...saved, args: [{ role: "ARG0", spans: [{ start: 0, end: 1 }] }, added] };
  expect(keepingDetails(saved, next).args).toEqual([saved.args[0], added]);
});

test("a setting of the wrong kind has its default", () => {
  expect(readSettings({ roles: { show: "sideways", meanings: false }, model: 3 })).toMatchObject({
    "roles.show": "focus",
    "roles.meanings": false,
    "model.path": "",
  });
});
