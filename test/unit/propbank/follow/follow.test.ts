import { describe, expect, test } from "vitest";
import { setAsideProblems } from "../../../../server/src/lint/stale-aside";
import { Alignment } from "../../../../server/src/propbank/follow/alignment";
import { replaceEntries } from "../../../../server/src/propbank/follow/aside";
import { Corpus } from "./corpus";

const OWLS = "( (S (NP-SBJ (NNS Owls)) (VP (VBD watched) (NP (DT the) (NN pond)) (NP-TMP (NN today))) (. .)))\n";
const HARES =
  "( (S (NP-SBJ-1 (NNS Hares)) (VP (VBD tried) (S (NP-SBJ (-NONE- *PRO*-1)) (VP (TO to) (VP (VB hide))))) (. .)))\n";
const RAIN = "( (NP (JJ More) (NN rain)))\n";
const WATCH = "a.mrg 0 1 gold watch watch.01 ----- 0:1-ARG0 1:0-rel 2:1-ARG1 4:1-ARGM-TMP\n";
const HIDE = "a.mrg 1 4 gold hide hide.01 ----- 0:1*2:1-ARG0 4:0-rel\n";
const COLUMNS =
  "-  (A0*)\nwatch.01  (V*)\n-  (A1*\n-  *)\n-  (AM-TMP*)\n-  *\n\n-  (A0*)\n-  *\n-  *\nhide.01  (V*)\n-  *\n\n";

const pointers = () => new Corpus(OWLS + HARES, "prop", WATCH + HIDE);
const columns = () => new Corpus(OWLS + HARES, "props", COLUMNS);
const messages = ({ aside }: Corpus) => setAsideProblems(replaceEntries([], [], aside)).map(({ message }) => message);

describe("pointers follow", () => {
  test.each([
    ["a trace", "(VBD watched)", "(VBD watched) (NP (-NONE- *))", "0 1", "0:1-ARG0 1:0-rel 3:1-ARG1 5:1-ARGM-TMP"],
    [
      "a word before an argument's first",
      "(NNS Owls)",
      "(JJ Old) (NNS Owls)",
      "0 2",
      "0:1-ARG0 2:0-rel 3:1-ARG1 5:1-ARGM-TMP",
    ],
    ["a removed word", "(DT the) ", "", "0 1", "0:1-ARG0 1:0-rel 2:1-ARG1 3:1-ARGM-TMP"],
    ["a retyped word", "(NNS Owls)", "(NN Somebody)", "0 1", "0:1-ARG0 1:0-rel 2:1-ARG1 4:1-ARGM-TMP"],
    ["another form of the predicate", "(VBD watched)", "(VBP watch)", "0 1", "0:1-ARG0 1:0-rel 2:1-ARG1 4:1-ARGM-TMP"],
    ["a new node below", "(NNS Owls)", "(NML (NNS Owls))", "0 1", "0:2-ARG0 1:0-rel 2:1-ARG1 4:1-ARGM-TMP"],
    [
      "an unwrapped argument",
      "(NP (DT the) (NN pond))",
      "(DT the) (NN pond)",
      "0 1",
      "0:1-ARG0 1:0-rel 2:0,3:0-ARG1 4:1-ARGM-TMP",
    ],
    [
      "a phrase that was cut and pasted",
      "(NP-SBJ (NNS Owls)) (VP (VBD watched) (NP (DT the) (NN pond)) (NP-TMP (NN today)))",
      "(NP-TMP (NN today)) (NP-SBJ (NNS Owls)) (VP (VBD watched) (NP (DT the) (NN pond)))",
      "0 2",
      "1:1-ARG0 2:0-rel 3:1-ARG1 0:1-ARGM-TMP",
    ],
  ])("%s", (_, old, text, key, items) => {
    const corpus = pointers().replace(old, text);
    expect(corpus.text).toBe(`a.mrg ${key} gold watch watch.01 ----- ${items}\n${HIDE}`);
    expect(corpus.aside).toEqual([]);
  });

  test("sentences that are added, moved and joined", () => {
    expect(pointers().save(RAIN + HARES + OWLS).text).toBe(WATCH.replace(" 0 ", " 2 ") + HIDE);
    const joined = pointers().save(`( (S ${OWLS.slice(2, -2)} ${HARES.slice(2, -2)}))\n`);
    expect(joined.text).toBe(`${WATCH}a.mrg 0 10 gold hide hide.01 ----- 6:1*8:1-ARG0 10:0-rel\n`);
    expect(joined.save(OWLS + HARES).text).toBe(WATCH + HIDE);
  });

  test("with comments, CRLF and no final line break kept", () => {
    const text = `# checked\r\n${WATCH.trim()}\r\n\r\n${HIDE.trim()}`;
    const corpus = new Corpus(OWLS + HARES, "prop", text).save(RAIN + OWLS + HARES);
    expect(corpus.text).toBe(text.replace("mrg 1", "mrg 2").replace("mrg 0", "mrg 1"));
  });
});

describe("columns follow", () => {
  test("a word, in the block's own spacing", () => {
    const corpus = columns().replace("(NN pond)", "(JJ old) (NN pond)");
    expect(corpus.text).toBe(COLUMNS.replace("-  (A1*\n", "-  (A1*\n-  *\n"));
  });

  test("a sentence, with a blank block", () => {
    expect(columns().save(RAIN + OWLS + HARES).text).toBe(`-\n-\n\n${COLUMNS}`);
    expect(new Corpus(OWLS + HARES, "props", COLUMNS.trimEnd()).save(OWLS + HARES + RAIN).text).toBe(
      `${COLUMNS}-\n-\n\n`,
    );
  });

  test("traces and brackets without a change", () => {
    const corpus = columns().replace("(NP (DT the) (NN pond))", "(DT the) (-NONE- *) (NN pond)");
    expect(corpus.text).toBe(COLUMNS);
  });

  test("a list of predicates, without gaining columns", () => {
    const corpus = new Corpus(OWLS, "props", "-\nwatch\n-\n-\n-\n-\n").replace("(NNS Owls)", "(JJ Old) (NNS Owls)");
    expect(corpus.text).toBe("-\n-\nwatch\n-\n-\n-\n-\n");
    expect(corpus.aside).toEqual([]);
  });

  test("a block that cannot be read is kept as it was written", () => {
    const text = COLUMNS.replace("(AM-TMP*)", "AM-TMP?");
    const corpus = new Corpus(OWLS + HARES, "props", text).replace("(DT the) ", "");
    expect(corpus.aside.map(({ annotation }) => annotation)).toEqual([text.split("\n\n")[0]]);
  });
});

describe.each([pointers, columns])("what cannot follow, in %o", (open) => {
  test.each([
    [
      " (NP-TMP (NN today))",
      "",
      'ARGM-TMP "today" of watch.01 could not follow the edits of tree 0, and is set aside.',
    ],
    ["(VBD watched)", "(VBD drained)", "its predicate in tree 0 was changed"],
    [OWLS, "", 'its sentence, "Owls watched the pond today .", is gone'],
    ["(NN pond))", "(NN pond) (PP", "tree 0 is half typed"],
    [" (NP-TMP (NN today))) (. .)))", ")))\n( (FRAG (NP-TMP (NN today)) (. .)))", 'ARGM-TMP "today"'],
  ])("is flagged, and comes back when the edit is undone: %s", (old, text, message) => {
    const corpus = open().replace(old, text);
    expect(messages(corpus)).toEqual([expect.stringContaining(message)]);
    expect(corpus.text).not.toContain("TMP");
    corpus
      .save(RAIN + corpus.trees)
      .save(RAIN + OWLS + HARES)
      .save(OWLS + HARES);
    expect([corpus.text, corpus.aside]).toEqual([open().text, []]);
  });

  test("comes back to a half-typed tree that is finished differently", () => {
    const corpus = open().replace("(NNS Owls)", "(JJ (NNS Owls)").replace("(JJ ", "(JJ Old) ");
    expect([corpus.text, corpus.aside]).toEqual([open().replace("(NNS Owls)", "(JJ Old) (NNS Owls)").text, []]);
  });

  test("does not come back to a sentence that is only alike", () => {
    const corpus = open().save(HARES);
    expect(corpus.save(HARES + OWLS.replace("pond", "barn")).text).not.toContain("watch");
    expect(corpus.aside).toHaveLength(1);
  });

  test("is not given to another sentence in its place", () => {
    const corpus = open().replace(
      OWLS,
      "( (S (NP-SBJ (PRP We)) (VP (VBD watched) (NP (DT a) (JJ long) (JJ dull) (NN film))) (. .)))\n",
    );
    expect(corpus.text).not.toContain("watch");
  });
});

test("a removed trace leaves the role on its words, and the chain is flagged", () => {
  const corpus = pointers().replace("(NP-SBJ (-NONE- *PRO*-1)) ", "");
  expect(corpus.text).toBe(`${WATCH}a.mrg 1 3 gold hide hide.01 ----- 0:1-ARG0 3:0-rel\n`);
  expect(corpus.aside.map(({ roles }) => roles)).toEqual([["ARG0: Hares *PRO*-1"]]);
  expect(corpus.save(OWLS + HARES).text).toBe(WATCH + HIDE);
});

test("what comes back never replaces newer annotation", () => {
  const corpus = pointers().replace("(VBD watched)", "(VBD drained)");
  corpus.text = `a.mrg 0 1 gold drain drain.01 ----- 1:0-rel\n${HIDE}`;
  corpus.save(OWLS + HARES);
  const all = corpus.text + corpus.aside.map(({ annotation }) => annotation);
  expect(all).toContain("drain.01");
  expect(all).toContain("watch.01");
});

describe("copies of a sentence", () => {
  const other = WATCH.replace(" 0 ", " 1 ").replace("ARGM-TMP", "ARGM-LOC");

  test("are not guessed between when one is removed", () => {
    const corpus = new Corpus(OWLS + OWLS, "prop", WATCH + other).save(OWLS);
    expect([corpus.text, corpus.aside.length]).toEqual(["", 2]);
    expect(corpus.save(OWLS + OWLS).text).toBe(WATCH + other);
  });

  test("are told apart by identity, where the editor knows it", () => {
    const [first, second] = [{ text: OWLS }, { text: OWLS }];
    const alignment = new Alignment([first, second], [second]);
    expect([alignment.keptAs(0), alignment.keptAs(1)]).toEqual([undefined, 0]);
  });

  test("keep their order around an edit", () => {
    const corpus = new Corpus(OWLS + OWLS + OWLS, "prop", WATCH + other);
    corpus.save(OWLS + OWLS.replace("(DT the) ", "") + OWLS + RAIN);
    expect(corpus.text).toBe(WATCH + other.replace("4:1", "3:1"));
  });

  test("are followed through a long file in which nothing is unique", () => {
    const trees = Array.from({ length: 6000 }, (_, at) => ({ text: OWLS.replace("pond", `pond${at % 100}`) }));
    const alignment = new Alignment(trees, structuredClone([{ text: RAIN }, ...trees.toSpliced(5900, 1)]));
    expect([0, 3000, 5900, 5999].map((at) => alignment.keptAs(at))).toEqual([1, 3001, undefined, 5999]);
  });
});

test("putting back a sentence whose loss made the companion stale changes nothing", () => {
  const text = WATCH.replace(" 0 ", " 1 ") + HIDE.replace(" 1 ", " 2 ");
  expect(new Corpus(OWLS + HARES, "prop", text).save(RAIN + OWLS + HARES).text).toBe(text);
  expect(new Corpus(OWLS + HARES, "props", `-\n-\n\n${COLUMNS}`).save(RAIN + OWLS + HARES).text).toBe(
    `-\n-\n\n${COLUMNS}`,
  );
});

test("the head of a relative clause is set aside rather than put in pieces, which would read as its pronoun", () => {
  const trees =
    "( (NP (NP (DT the) (NN owl)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD hid))))))\n";
  const line = "a.mrg 0 4 gold hide hide.01 ----- 0:1*2:1*3:1-ARG0 0:1*2:1-LINK-SLC 4:0-rel\n";
  const corpus = new Corpus(trees, "prop", line).replace("(NP (DT the) (NN owl))", "(DT the) (NN owl)");
  expect([corpus.text, corpus.aside[0].missing]).toEqual(["a.mrg 0 4 gold hide hide.01 ----- 4:0-rel\n", [0, 1]]);
  expect(corpus.save(trees).text).toBe(line);
});
