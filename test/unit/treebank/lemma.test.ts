import { expect, it } from "vitest";
import { lemmaCandidates } from "../../../server/src/treebank/lemma";

it.each([
  ["Being", "VBG", "be"],
  ["’s", "VBZ", "be"],
  ["hoping", "VBG", "hope"],
  ["hopping", "VBG", "hop"],
  ["opened", "VBD", "open"],
  ["goin'", "VBG", "go"],
  ["found", "VBD", "find"],
  ["found", "VB", "found"],
  ["geese", "NNS", "goose"],
  ["constructor", "NNS", "constructor"],
])("the likeliest lemma of %s/%s is %s", (word, tag, lemma) => {
  expect(lemmaCandidates(word, tag)[0]).toBe(lemma);
});
