import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRecord, placeRecords, resolveRecord } from "../../../../server/src/propbank/annotation";
import { lineOfColumn } from "../../../../server/src/propbank/follow/columns";
import { parsePointerLine } from "../../../../server/src/propbank/pointer-line";
import type { Proposition } from "../../../../server/src/propbank/proposition";
import { defaultStyle } from "../../../../server/src/propbank/style";
import { printBlock } from "../../../../server/src/propbank/write-columns";
import { parseTree } from "../../../../server/src/treebank/parse";
import { Corpus, textsOf } from "./corpus";
import { EDITS, type Node, nodesOf, print, type Random, sentence, withCopies, wordsOf } from "./random-edits";

function seeded(seed: number): Random {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

function fileOf(trees: Node[], space = " "): string {
  return trees.map((tree) => `${print(tree, space)}\n`).join("");
}

/** Gives each verb a roleset of its own. `truth` has the words of each role, by roleset and role. */
function annotate(trees: Node[], format: "prop" | "props") {
  const truth = new Map<string, Node[]>();
  const records = trees.map((root, number) => {
    const words = wordsOf(root);
    const spansOf = (node: Node) => [
      { start: words.indexOf(wordsOf(node)[0]), end: words.indexOf(wordsOf(node).at(-1) as Node) + 1 },
    ];
    const propositions = nodesOf(root)
      .filter(({ label }) => label === "S")
      .map(({ children: [subject, predicate] }): Proposition => {
        const [verb, ...rest] = predicate.children;
        const lemma = verb.word?.slice(0, -2) ?? "";
        const roleset = `${lemma}.${truth.size}`;
        truth.set(`${roleset} rel`, [verb]);
        const args = [subject, ...rest].map((node, at) => {
          truth.set(`${roleset} ARG${at}`, wordsOf(node));
          return { role: `ARG${at}`, spans: spansOf(node) };
        });
        return { word: words.indexOf(verb), lemma, roleset, rel: spansOf(verb), args };
      });
    const tree = parseTree(print(root));
    if (format === "props") return printBlock(tree, propositions, defaultStyle("props"));
    return propositions.map((one) => `${lineOfColumn(one, tree).replace("- 0", `a.mrg ${number}`)}\n`).join("");
  });
  return { truth, corpus: new Corpus(fileOf(trees), format, records.join("")) };
}

/** The words that each saved role is on. */
function saved({ format, text, trees: file }: Corpus, trees: Node[]): Map<string, Node[]> {
  const parsed = textsOf(file).map((tree) => parseTree(tree.text));
  const roles = new Map<string, Node[]>();
  const records = placeRecords(format, text);
  if (format === "props") expect(records).toHaveLength(trees.length);
  for (const { text: record, tree: number = -1 } of records) {
    const { propositions, problems } = resolveRecord(parseRecord(format, record), parsed[number]);
    if (problems.length > 0) throw new Error(problems[0].message);
    for (const { roleset, rel, args } of propositions) {
      for (const { role, spans } of [{ role: "rel", spans: rel }, ...args]) {
        if (roles.has(`${roleset} ${role}`)) throw new Error(`${roleset} has ${role} twice`);
        roles.set(
          `${roleset} ${role}`,
          spans.flatMap(({ start, end }) => wordsOf(trees[number]).slice(start, end)),
        );
      }
    }
  }
  return roles;
}

function flagged({ aside }: Corpus): Set<string> {
  return new Set(
    aside.flatMap(({ annotation, missing }) => {
      const { header, items } = parsePointerLine(annotation);
      return items
        .filter((_, at) => missing?.includes(at) ?? true)
        .map(({ label }) => `${header?.fields.roleset.text} ${label}`);
    }),
  );
}

const spell = (words: Node[]) => words.map(({ word }) => word).join(" ");

test("in 10,000 random edit sequences each argument ends on the same words or is flagged, and none is lost", () => {
  const count = { followed: 0, flagged: 0, intact: 0 };
  const step = fc.record({
    edit: fc.constantFrom(...Object.keys(EDITS)),
    after: fc.constantFrom("go on", "save", "save", "reformat", "save half typed"),
  });
  fc.assert(
    fc.property(
      fc.nat(),
      fc.constantFrom("prop", "props"),
      fc.array(step, { minLength: 1, maxLength: 5 }),
      (seed, format, steps) => {
        const random = seeded(seed);
        const trees = Array.from({ length: 1 + random(3) }, () => sentence(random));
        const { truth, corpus } = annotate(trees, format);
        const original = new Set(trees.flatMap(wordsOf));
        for (const { edit, after } of steps) {
          EDITS[edit](random, trees);
          const file = fileOf(trees, after === "reformat" ? "\n    " : " ");
          const brackets = [...file.matchAll(/\)/g)];
          const cut = brackets[random(brackets.length)].index;
          if (after === "save half typed") corpus.save(file.slice(0, cut) + file.slice(cut + 1));
          else if (after !== "go on") corpus.save(file);
        }
        corpus.save(fileOf(trees));

        const [roles, aside] = [saved(corpus, trees), flagged(corpus)];
        const present = new Set(trees.flatMap(wordsOf));
        const known = new Set(withCopies([...original]).flat());
        for (const [key, words] of truth) {
          const left = words.filter((word) => present.has(word));
          if (left.length === words.length) count.intact++;
          if (aside.has(key)) {
            if (left.length === words.length) count.flagged++;
            continue;
          }
          const now = roles.get(key);
          expect(now, `${key} is lost`).toBeDefined();
          // Words typed into the constituent since are part of it. A word and its double beside it cannot be told apart.
          const old = now?.filter((word) => known.has(word)) ?? [];
          const right = withCopies(words).map((own) => spell(own.filter((word) => present.has(word))));
          if (spell(now ?? []) !== spell(words)) expect(right, key).toContain(spell(old));
          count.followed++;
        }
      },
    ),
    { numRuns: 10_000 },
  );
  // Flagging everything would pass the property. Splits alone part many arguments from their predicates.
  expect(count.flagged / count.intact).toBeLessThan(0.05);
}, 300_000);

test("undoing any edit that was saved gives the companion back, and leaves nothing aside", () => {
  // These can take away a node and leave another with its words, where the role then stays.
  const undoable = fc.constantFrom(...Object.keys(EDITS).filter((edit) => edit !== "unwrap" && edit !== "moveIn"));
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom("prop", "props"), undoable, (seed, format, edit) => {
      const random = seeded(seed);
      const trees = Array.from({ length: 1 + random(3) }, () => sentence(random));
      const { corpus } = annotate(trees, format);
      const { trees: before, text } = corpus;
      EDITS[edit](random, trees);
      corpus.save(fileOf(trees)).save(before);
      expect(corpus.aside).toEqual([]);
      expect(corpus.text).toBe(text);
    }),
    { numRuns: 2_000 },
  );
}, 100_000);
