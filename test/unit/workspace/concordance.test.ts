// The index's hits lie where their nodes do, however a file is saved, and its counts are those of its hits.
import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { LabelQuery } from "../../../server/src/protocol/corpus";
import { CorpusIndex } from "../../../server/src/workspace/corpus-index";
import { folderWith } from "../../support/folder";

const TREES = `( (S (NP-SBJ-1 (NNP Zoë) (NNP 𝒜sh))
     (VP (VBD tried)
         (S (NP-SBJ (-NONE- *PRO*-1)) (VP (TO to) (VP (VB sell) (NP (CD 1\\/2)))))))) ( (S (NP-SBJ (-NONE- *PRO*))
  (VP (VB Sell) (NP (NN kelp)))))
`;
const PROP = `a.mrg 0 2 gold try try.01 ----- 0:1-ARG0 2:0-rel 3:2-ARG1
a.mrg 0 5 gold sell sell.01 ----- 0:1*3:1-ARG0 5:0-rel 6:1-ARG1
a.mrg 1 1 auto sell sell.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG1
`;

function indexOf(files: Record<string, string>) {
  const scope = { folders: [{ path: folderWith(files)(), excludes: [] }], editors: [] };
  const index = new CorpusIndex(() => {});
  return {
    census: () => index.census(scope),
    hits: async (query: LabelQuery) => (await index.labels(scope, { query, limit: 100 })).hits,
  };
}

test.each<[string, (text: string) => string]>([
  ["as it is", (text) => text],
  ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["with a byte-order mark", (text) => `\uFEFF${text}`],
  ["after blank lines, with no last line end", (text) => `\n\n${text.trimEnd()}`],
])("a file saved %s", async (_, save) => {
  const { hits } = indexOf({ "a.mrg": save(TREES), "a.prop": save(PROP) });
  const document = TextDocument.create("", "", 0, save(TREES).replace("\uFEFF", ""));
  const shown = async (role: string) =>
    (await hits({ kind: "role", role, roleset: "sell.01" })).map(({ range, before, match, after }) => [
      document.getText(range),
      `${before}[${match}]${after}`,
    ]);
  expect(await shown("ARG0")).toEqual([
    ["(NP-SBJ-1 (NNP Zoë) (NNP 𝒜sh))", "[Zoë 𝒜sh] tried to sell 1/2"],
    ["(NP-SBJ (-NONE- *PRO*))", "[∅] Sell kelp"],
  ]);
  expect(await shown("ARG1")).toEqual([
    ["(NP (CD 1\\/2))", "Zoë 𝒜sh tried to sell [1/2]"],
    ["(NP (NN kelp))", "Sell [kelp]"],
  ]);
});

test("each count of the census is the number of its hits", async () => {
  const { census, hits } = indexOf({ "a.mrg": TREES, "a.prop": PROP, "b.mrg": TREES });
  const { files, roles, rolesets, transitions } = await census();
  expect(files).toMatchObject([
    { sentences: 2, annotated: 2, propositions: 3, unreviewed: 1, unlabelled: 0 },
    { sentences: 2, annotated: 0, propositions: 0, unreviewed: 0, unlabelled: 3 },
  ]);
  expect([roles, rolesets, transitions].map((counts) => counts.join(" "))).toEqual([
    "ARG0,3 ARG1,3",
    "sell.01,2 try.01,1",
    "ARG0,ARG0,1",
  ]);
  for (const [role, count] of roles) expect(await hits({ kind: "role", role })).toHaveLength(count);
  for (const [roleset, count] of rolesets) expect(await hits({ kind: "roleset", roleset })).toHaveLength(count);
  expect(await hits({ kind: "transition", roles: ["ARG0", "ARG0"] })).toHaveLength(1);
});
