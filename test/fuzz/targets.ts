// What must hold of each reader, whatever text it is given.
import assert from "node:assert/strict";
import { certainEdits, type LintJob, lintRecords, lintTrees, TreeFile } from "../../server/src/lint/file";
import { parseRecord, placeRecords, resolveRecord } from "../../server/src/propbank/annotation";
import { editRecord } from "../../server/src/propbank/edit";
import { changesRoles, lossesOf } from "../../server/src/propbank/losses";
import type { Proposition } from "../../server/src/propbank/proposition";
import { parseJsonLine } from "../../server/src/propbank/read-jsonl";
import { type AnnotationFormat, records, streamRecords } from "../../server/src/propbank/records";
import { styleOf } from "../../server/src/propbank/style";
import { FORMATS, printAnnotation } from "../../server/src/propbank/write";
import { PatternError } from "../../server/src/query/pattern";
import { Query } from "../../server/src/query/query";
import { parseTree } from "../../server/src/treebank/parse";
import { layoutEdits } from "../../server/src/treebank/print";
import type { TextRange } from "../../server/src/treebank/problem";
import { applyEdits } from "../../server/src/treebank/text-edit";
import { isDamaged, type Tree } from "../../server/src/treebank/tree";
import { type SegmentText, streamSegments } from "../../server/src/treebank/treebank";

const RELATIVE = `( (S (NP-SBJ (NP (NNS Owls))
     (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBP hunt)))))
   (VP (VBD flew) (PRT (RP off)))))
`;
const PLAIN = "(TOP (S (NP-SBJ (PRP We)) (VP (VBD sold) (NP (NN tea)))))\n";
const TREES = new TreeFile(RELATIVE + PLAIN);
const PROPS = `- (A0*) (A0*
- (R-A0*) *
hunt.01 (V*) *)
fly.01 * (V*
- * *)

-\t(ARG0*ARG0)
sell\t(V*V)
-\t(ARG1*ARG1)
`;
const PROP = `a.mrg 0 3 gold hunt hunt.01 ----- 0:1*1:1*2:1-ARG0 0:1*1:1-LINK-SLC 3:0-rel
a.mrg 0 4 gold fly.01 vp--a 0:2-ARG0 4:0,5:1-rel
a.mrg 1 1 gold sell-v sell.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG1-of
`;
const CONLL = `#begin document (a); part 000
a 0 0 Owls NNS (TOP(S(NP* - - - - * (ARG0*) -
a 0 1 that WDT * - - - - * (R-ARG0*) -
a 0 2 hunt VBP *) hunt 01 - - * (V*) -
a 0 3 flew VBD (VP* - - - - * * -
a 0 4 off RP *))) - - - - * * -

a 1 0 We PRP (TOP(S(NP*) - - (ARG0*)
a 1 1 sold VBD (VP* sell sell.01 (V*)
a 1 2 tea NN (NP*)))) - - (ARG1*)
#end document
`;
const ANY_NODE = new Query("__");

function assertInside(ranges: readonly TextRange[], text: string): void {
  for (const { start, end } of ranges) assert(start >= 0 && start <= end && end <= text.length, "a place is outside");
}

function checkLint(job: LintJob, text: string): void {
  const findings = [...job].flat();
  assertInside(findings, text);
  applyEdits(text, certainEdits(findings).edits);
}

/** The parts make up the text, and are the same when it arrives in pieces. */
async function checkCuts(
  text: string,
  ranges: Iterable<TextRange>,
  stream: (pieces: AsyncIterable<string>) => AsyncIterable<SegmentText[]>,
): Promise<void> {
  async function* pieces() {
    const size = 20 + (text.length % 61);
    for (let at = 0; at < text.length; at += size) yield text.slice(at, at + size);
  }
  const whole = Array.from(ranges, ({ start, end }) => text.slice(start, end));
  const streamed: string[] = [];
  for await (const batch of stream(pieces())) streamed.push(...batch.map((part) => part.text));
  assert.equal(whole.join(""), text);
  assert.deepEqual(streamed, whole);
}

function shapeOf({ nodes }: Tree): string {
  return nodes.map(({ label, word, parent }) => `${parent?.id} ${label.text} ${word}`).join("\n");
}

async function checkTrees(text: string): Promise<void> {
  const file = new TreeFile(text);
  await checkCuts(text, file.segments, streamSegments);
  checkLint(lintTrees(file, {}), text);
  for (let number = 0; number < file.length; number++) {
    const tree = file.parse(number);
    assertInside(tree.nodes, tree.text);
    for (const { word = "", wordStart } of tree.terminals) assert(tree.text.startsWith(word, wordStart));
    if (isDamaged(tree)) continue;
    assert.equal(ANY_NODE.quickCount(tree.text) ?? ANY_NODE.count(tree), ANY_NODE.count(tree));
    const laidOut = applyEdits(tree.text, layoutEdits(tree, { newline: "\n", tabs: false }));
    assert.equal(shapeOf(parseTree(laidOut)), shapeOf(tree));
  }
}

/** In whatever format they are written, the predicates are read back without a fault. */
function checkWriting(tree: Tree, propositions: readonly Proposition[], format: (typeof FORMATS)[number]): void {
  if (lossesOf(format, propositions).some(changesRoles)) return;
  const text = printAnnotation(format, { file: "a.mrg", number: 0, tree, propositions });
  const readings =
    format === "jsonl"
      ? [parseJsonLine(text)]
      : placeRecords(format, text).map((record) => resolveRecord(parseRecord(format, record.text), tree));
  const fault = readings.flatMap(({ problems }) => problems).find(({ harmless }) => !harmless);
  assert(!fault, `${fault?.message} in ${text}`);
  const words = (list: readonly Proposition[]) => list.map(({ word }) => word).join();
  assert.equal(words(readings.flatMap((reading) => reading.propositions)), words(propositions), text);
}

async function checkAnnotation(format: AnnotationFormat, text: string): Promise<void> {
  await checkCuts(text, records(format, text), (pieces) => streamRecords(format, pieces));
  const placed = placeRecords(format, text);
  checkLint(lintRecords(format, placed, text.length % 4 ? TREES : undefined, { severities: {} }), text);
  for (const { text: own, tree: number = 0 } of placed) {
    const tree = TREES.at(number);
    if (!tree) continue;
    const record = parseRecord(format, own);
    const { propositions, problems } = resolveRecord(record, tree);
    if (problems.length > 0) continue;
    assert.equal(applyEdits(own, editRecord(record, tree, propositions, styleOf(format, own))), own);
    checkWriting(tree, propositions, FORMATS[(text.length >> 2) % FORMATS.length]);
  }
}

function checkPattern(text: string): void {
  let query: Query;
  try {
    query = new Query(text);
  } catch (error) {
    if (!(error instanceof PatternError)) throw error;
    assertInside([error.range], `${text} `);
    return;
  }
  const tree = TREES.parse(0);
  const { length } = query.matches(tree);
  assert.equal(query.quickCount(tree.text) ?? length, length);
}

export const TARGETS: Record<string, { samples: string[]; check(text: string): Promise<void> | void }> = {
  trees: {
    samples: [
      RELATIVE + PLAIN,
      `<S ID=1>\n( (IP (NP (NN 猫)) (VP (VV 跳))))\n</S>\n-12.5\n(())\n\n(S (NP Owls) (VP hunt))\n`,
      "/* one (1) */\r\n( (IP-MAT (NP-SBJ *pro*)\r\n\t(SYM :\\)) (CD 1\\/2))\r\n  (ID A,1))\r\n(S\n(NP (NN a))\n)\n",
    ],
    check: checkTrees,
  },
  props: { samples: [PROPS, PROPS.replaceAll("\n", "\r\n")], check: (text) => checkAnnotation("props", text) },
  conll: { samples: [CONLL], check: (text) => checkAnnotation("conll", text) },
  pointers: { samples: [PROP], check: (text) => checkAnnotation("prop", text) },
  patterns: {
    samples: [
      "@NP=a < (NP $+ SBAR) !>> VP | <<# NNS",
      "/^WH.*-(\\d+)$/#1%i $++ (S << /T\\*-([0-9]+)/#1%i)",
      "S <+(VP) (VBD|VBP=v . __) [< NP & ?<2 ~v] : (=v > VP)",
      "@NP %role(ARG0, hunt.01) <- /(?i)^[a-z&&[^x]]{1,4}\\p{Upper}?/",
    ],
    check: checkPattern,
  },
};
