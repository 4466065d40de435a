// Conditions on roles and rolesets.
import { expect, test } from "vitest";
import { parseRecord, resolveRecord } from "../../../server/src/propbank/annotation";
import { parseTree } from "../../../server/src/treebank/parse";
import { found } from "./support";

const TEXT = `( (S (NP-SBJ (NP (NNS keepers)) (SBAR (WHNP-1 (WP who)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD wept)))))
  (VP (VBD gave) (NP (NN kelp)) (PP (TO to) (NP (NNS seals))) (PP-TMP (IN at) (NP (NN dusk))))))`;
const PROPOSITIONS = [
  "a.mrg 0 3 gold weep weep.01 ----- 0:1*1:1*2:1-ARG0 3:0-rel 0:1*1:1-LINK-SLC",
  "a.mrg 0 4 gold give give.01 ----- 0:2-ARG0 4:0-rel 5:1-ARG1 6:1-ARG2-to 8:1-ARGM-TMP",
].flatMap((line) => resolveRecord(parseRecord("prop", line), parseTree(TEXT)).propositions);

test.each([
  ["@PP %role(ARG2, give.01)", "PP:to"],
  ["@PP%role(A2,give)", "PP:to"],
  ["@PP %role(ARG2-to)", "PP:to"],
  ["@PP %role(ARG2, give.02)", ""],
  ["@PP !%role(ARG2)", "PP-TMP:at"],
  ["__ %role(ARGM)", "PP-TMP:at"],
  ["__ %role(ARG1|AM-TMP)", "NP:kelp PP-TMP:at"],
  ["__ %role(/^ARG[12]/, /^g/)", "NP:kelp PP:to"],
  ["__ %role(ARG0, weep)", "NP:keepers NP-SBJ:*T*-1"],
  ["__ %role(R-ARG0)", "WHNP-1:who"],
  ["__ %roleset(__)", "VBD:wept VBD:gave"],
  ["VP < (__ %roleset(weep.01))", "VP:wept"],
  ["__ %arg(ARG1) (NP << kelp)", "VBD:gave"],
  ["VBD !%arg(ARG1) __", "VBD:wept"],
  ["@NP %argof(ARG0) (VBD < gave)", "NP-SBJ:keepers"],
  ["@PP [%role(ARG1) | < IN] | NP %role(ARG1)", "NP:kelp PP-TMP:at"],
  ["/^(V)BD/#1%role %roleset(give)", "VBD:gave"],
])("%s", (pattern, expected) => expect(found(pattern, TEXT, PROPOSITIONS)).toBe(expected));

test("a role from columns belongs to the highest node with its words", () => {
  const args = [{ role: "ARG1", spans: [{ start: 4, end: 5 }] }];
  expect(found("__ %role(ARG1, give)", TEXT, [{ word: 3, lemma: "give", rel: [], args }])).toBe("NP:kelp");
});
