// What patterns match.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Nodes } from "../../../server/src/query/nodes";
import { Query } from "../../../server/src/query/query";
import { scanTree } from "../../../server/src/query/scan";
import { parseTree } from "../../../server/src/treebank/parse";
import { treeText } from "../../support/trees";
import { found, nameOf } from "./support";

const OTTER = `( (S (NP-SBJ (DT the) (JJ wet) (NN otter))
  (VP (MD may) (VP (VB hide) (NP (NNS shells)) (PP-LOC (IN under) (NP (DT a) (NN raft))))) (. .)))`;
const GAP = `( (SBAR (WHNP-2 (WP who)) (S (NP-SBJ-1 (NNP Ada))
  (VP (VBD tried) (S (NP-SBJ (-NONE- *-1)) (VP (VB wake) (NP (-NONE- *T*-2))))))))`;

test.each([
  ["NP", "NP:shells NP:a"],
  ["@NP", "NP-SBJ:the NP:shells NP:a"],
  ["@PP|MD", "MD:may PP-LOC:under"],
  ["otter|raft", "otter raft"],
  ["/^NN/", "NN:otter NNS:shells NN:raft"],
  ["@/C$/", ""],
  ["_ROOT_", ":the"],
  ["!@NP > S", "VP:may .:."],
  ["__ < DT", "NP-SBJ:the NP:a"],
  ["__ > PP-LOC", "IN:under NP:a"],
  ["VP << raft", "VP:may VP:hide"],
  ["DT >> VP", "DT:a"],
  ["__ <<< shells", ":the S:the VP:may VP:hide NP:shells NNS:shells"],
  ["S <<< NNS", ""],
  ["__ <<<2 wet", ":the S:the NP-SBJ:the"],
  ["__ <<<-2 a", "VP:may VP:hide PP-LOC:under NP:a"],
  ["__ >, VP", "MD:may VB:hide"],
  ["__ >- VP", "VP:hide PP-LOC:under"],
  ["__ >` VP", "VP:hide PP-LOC:under"],
  ["__ <, IN <- NP", "PP-LOC:under"],
  ["__ <2 JJ <-3 DT", "NP-SBJ:the"],
  ["__ >2 S", "VP:may"],
  ["__ >-2 VP", "MD:may NP:shells"],
  ["__ <<, under", "PP-LOC:under IN:under"],
  ["__ >>, PP-LOC", "IN:under under"],
  ["VP <<- raft", "VP:may VP:hide"],
  ["__ >>- PP-LOC", "NP:a NN:raft raft"],
  ["__ <: NNS", "NP:shells"],
  ["__ >: NP", "NNS:shells"],
  ["__ <<: shells", "NP:shells NNS:shells"],
  ["__ >>: NP", "NNS:shells shells"],
  ["__ $ JJ", "DT:the NN:otter"],
  ["__ $++ PP-LOC", "VB:hide NP:shells"],
  ["__ $,, VB", "NP:shells PP-LOC:under"],
  ["__ $+ PP-LOC", "NP:shells"],
  ["__ $- VB", "NP:shells"],
  ["__ . may", "NP-SBJ:the NN:otter otter"],
  ["__ , shells", "PP-LOC:under IN:under under"],
  ["@NP .. under", "NP-SBJ:the NP:shells"],
  ["@NP ,, may", "NP:shells NP:a"],
  ["__ <+(VP) VB", "S:the VP:may VP:hide"],
  ["S <+(!@PP) NP=x <+(!@PP) (NP < DT)", ""],
  ["__ >+(VP) S", "NP-SBJ:the VP:may MD:may VP:hide VB:hide NP:shells PP-LOC:under .:."],
  ["DT .+(JJ) NN", "DT:the DT:a"],
  ["DT .+(RB) NN", "DT:a"],
  ["NN ,+(JJ) the", "NN:otter"],
  ["__ ># @NP", "NN:otter NNS:shells NN:raft"],
  ["__ <# MD", "VP:may"],
  ["__ <<# may", ":the S:the VP:may MD:may"],
  ["__ >># PP-LOC", "IN:under under"],
  ["/^N/ == @NP < DT", "NP-SBJ:the NP:a"],
  ["__ <= MD", "VP:may MD:may"],
  ["MD : raft", "MD:may"],
  ["MD : weasel", ""],
  ["__ <... { DT ; NN }", "NP:a"],
  ["__ <... { DT ; JJ }", ""],
  ["@NP !< DT", "NP:shells"],
  ["@NP < !DT|NN", "NP-SBJ:the NP:shells"],
  ["@NP < NNS | < DT & < JJ", "NP-SBJ:the NP:shells"],
  ["@NP [< NNS | < DT] & > VP", "NP:shells"],
  ["@NP ![< NNS | < JJ]", "NP:a"],
  ["@NP !(< DT < JJ)", "NP:shells NP:a"],
  ["NP ?< JJ", "NP:shells NP:a"],
  ["(NP < DT) > PP-LOC", "NP:a"],
  ["MD | JJ $ DT | MD", "JJ:wet MD:may"],
  ["(NP < NNS) | (VP < MD)", "VP:may NP:shells"],
  ["@NP <, __=x <- =x", "NP:shells"],
  ["__=x < ~x", "VP:may .:."],
  ["@NP=x .. @~x", "NP-SBJ:the NP:shells"],
  ["@NP < __=x <- =x", "NP-SBJ:the NP:shells NP:a"],
  ["@NP ?< __=x <- =x", "NP:shells"],
  ["@NP ?[< __=x < __] <- =x", "NP-SBJ:the NP:shells NP:a"],
  ["@NP [< JJ=x | < NNS=x] <-1 =x", "NP:shells"],
  ["NP\n\t< NNS", "NP:shells"],
])("%s", (pattern, expected) => expect(found(pattern, OTTER)).toBe(expected));

describe("variable groups", () => {
  test.each([
    ["/-(\\d+)$/#1%i .. (/^\\*T\\*-(\\d+)$/#1%i)", "WHNP-2:who"],
    ["/^NP.*-(\\d+)$/#1%i !.. /^\\*T\\*-(\\d+)$/#1%i", "NP-SBJ-1:Ada"],
    ["SBAR << /^[A-Z].*-(\\d)$/#1%i << /^\\*-(\\d)/#1%i", "SBAR:who"],
    ["SBAR !(<< /^[A-Z].*-(\\d)$/#1%i << /^\\*-(\\d)/#1%i)", ""],
    ["@S#0%label >> __#0%label", "S:*-1"],
  ])("%s", (pattern, expected) => expect(found(pattern, GAP)).toBe(expected));

  test("a match has only the bindings of the way in which it matched", () => {
    const tree = parseTree(GAP);
    const [match] = new Query("SBAR [< __=lost < X | < /^WH.*(\\d)/#1%i=wh] ?< X=none").matches(tree);
    expect([...match.names].map(([name, node]) => [name, nameOf(tree, node)])).toEqual([["wh", "WHNP-2:who"]]);
    expect([...match.variables]).toEqual([["i", "2"]]);
  });
});

describe("Tregex's habits", () => {
  test.each([
    ["/^1\\/2$/", "(NP (CD 1\\/2) (SYM \\*))", "1\\/2"],
    ["*", "(NP (CD 1\\/2) (SYM \\*))", "\\*"],
    ["-LRB-", "(PRN (-LRB- -LRB-) (NN sic))", "-LRB-:-LRB-"],
    ["/^\\($/", "(PRN (-LRB- -LRB-) (NN sic))", "-LRB-"],
    ["@-NONE-", "(NP (-NONE--1 *))", "-NONE--1:*"],
    ["@well", "(ADJP (JJ well-fed))", "well-fed"],
    ["/^.$/", "(S (DT a) (. .))", ".:. ."],
    ["/^NP|S/", "(S (NP (NNS eels)))", "S:eels NP:eels"],
    ["NP !!< DT", "(S (NP (DT a)) (NP (NN b)))", "NP:b"],
    ["__ ># NP", "(NP (NN salt) (CC and) (NN ice))", "NN:salt"],
    ["__ ># NP", "(NP (NN salt) (, ,) (CC and) (NN ice))", "NN:ice"],
    ["__ ># UCP", "(UCP (JJ cold) (CC and) (NN ice))", "NN:ice"],
    ["__ ># NML", "(NML (JJ cold) (NN ice))", "NN:ice"],
    ["__ > NP", "(S (NP old eels) (VP swim))", "old eels"],
  ])("%s in %s", (pattern, text, expected) => {
    expect(found(pattern, text)).toBe(expected);
    expect(new Query(pattern).quickCount(text)).not.toBe(0);
  });
});

describe("patterns with astronomically many ways to fail", () => {
  const chain = parseTree(`${"(X ".repeat(60)}(Y y)${")".repeat(60)}`);
  const nest = (inner: string) => `${"<< (X ".repeat(25)}${inner}${")".repeat(25)}`;

  test.each([
    `X ${nest("< Z")}`,
    `X ${"<< X ".repeat(40)} < Z`,
    `X ${nest("< X=deep")} < (Z == =deep)`,
    `X ${Array.from({ length: 20 }, (_, n) => `<< X=n${n} << (X < =n${n})`).join(" ")} < Z`,
    `X ${"[<< /(X)/#1%v | < /(X)/#1%v] ".repeat(30)} < Z`,
  ])("end: %#", (pattern) => expect(new Query(pattern).count(chain)).toBe(0));
});

describe("without parsing", () => {
  const arrays = ({ count, values, parents, ends }: Nodes) => [values, parents, ends].map((all) => all.slice(0, count));
  const flaw = fc.constantFrom("", "(", ")", " ", "x", "\\", "\u00a0", "(ID 1)", "()", "-LRB-", "\u3000", "#", "語");

  test("a text is scanned as the parser reads it, or not at all", () => {
    let scanned = 0;
    const [direct, parsed] = [new Nodes(), new Nodes()];
    fc.assert(
      fc.property(treeText("", "\n  "), fc.nat(), fc.nat(2), flaw, (whole, seed, cut, inserted) => {
        const at = seed % whole.length;
        const text = whole.slice(0, at) + inserted + whole.slice(at + cut);
        if (!scanTree(text, direct)) return;
        scanned++;
        const tree = parseTree(text);
        parsed.load(tree);
        expect(tree.problems).toEqual([]);
        expect(arrays(direct)).toEqual(arrays(parsed));
      }),
      { numRuns: 1000 },
    );
    expect(scanned).toBeGreaterThan(100);
  });

  test("the count is the same", () => {
    const label = fc.constantFrom(
      "owl",
      "!owl",
      "@PP|JJ",
      "/^1\\/2/",
      "/^\\*T?/",
      "/owls?/",
      "/(?i)OWL/",
      "/x|é/",
      "__",
    );
    const relation = fc.tuple(fc.constantFrom("<<", "!<<", "?<<", ".."), label).map((parts) => parts.join(" "));
    fc.assert(
      fc.property(treeText(), label, relation, fc.constantFrom("&", "|"), relation, (text, ...parts) => {
        const query = new Query(parts.join(" "));
        expect(query.quickCount(text)).toBe(query.count(parseTree(text)));
      }),
      { numRuns: 400 },
    );
  });

  test("a tree that lacks a required word is not read", () => {
    expect(new Query("NP << otter").quickCount("(NP (NN eel) broken")).toBe(0);
    expect(new Query("NP !<< otter").quickCount("(NP (NN eel) broken")).toBeUndefined();
  });
});
