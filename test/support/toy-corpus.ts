// Small invented corpora, in English and Chinese, that a model can be trained on in a second.
import { DEFAULT_SETTINGS } from "../../server/src/srl/settings";
import { annotatedOf } from "../../server/src/srl/train/examples";
import { trainModel } from "../../server/src/srl/train/trainer";
import { parseTree } from "../../server/src/treebank/parse";

/** `args` maps each role to the range of its words. */
export function proposition(word, roleset, args) {
  return {
    word,
    lemma: roleset.split(".")[0],
    roleset,
    rel: [{ start: word, end: word + 1 }],
    args: Object.entries(args).map(([role, [start, end]]) => ({ role, spans: [{ start, end }] })),
  };
}

function sentence(text, ...propositions) {
  return { tree: parseTree(`${text}\n`), propositions };
}

/** `place` is the label of "in barns", which corpora may differ on. */
export function englishCorpus(place = "ARGM-LOC") {
  const nouns = ["owls", "cats", "mice", "hens", "dogs"];
  return nouns.flatMap((a) =>
    nouns.flatMap((b) =>
      ["chase", "like"].flatMap((verb) => [
        sentence(
          `(TOP (S (NP (NNS ${a})) (VP (VBP ${verb}) (NP (NNS ${b})) (PP (IN in) (NP (NNS barns)))) (. .)))`,
          proposition(1, `${verb}.01`, { ARG0: [0, 1], ARG1: [2, 3], [place]: [3, 5] }),
        ),
        sentence(
          `(TOP (S (NP (NNS ${a})) (VP (VBP try) (S (VP (TO to) (VP (VB ${verb}) (NP (NNS ${b})))))) (. .)))`,
          proposition(1, "try.01", { ARG0: [0, 1], ARG1: [2, 5] }),
          proposition(3, `${verb}.01`, { ARG0: [0, 1], ARG1: [4, 5] }),
        ),
      ]),
    ),
  );
}

export function chineseSentences(a, b, verb) {
  const subject = (noun) => `(NP-SBJ (NN ${noun}))`;
  return [
    sentence(
      `( (IP ${subject(a)} (VP (VV ${verb}) (NP-OBJ (NN ${b}))) (PU 。)))`,
      proposition(1, `${verb}.01`, { ARG0: [0, 1], ARG1: [2, 3] }),
    ),
    sentence(
      `( (IP ${subject(b)} (VP (LB 被) (IP ${subject(a)} (VP (VV ${verb})))) (PU 。)))`,
      proposition(3, `${verb}.01`, { ARG1: [0, 1], ARG0: [2, 3] }),
    ),
    sentence(
      `( (IP ${subject(a)} (VP (BA 把) (IP ${subject(b)} (VP (VV ${verb})))) (PU 。)))`,
      proposition(3, `${verb}.01`, { ARG0: [0, 1], ARG1: [2, 3] }),
    ),
  ];
}

export function chineseCorpus() {
  const nouns = ["小狗", "老鼠", "兔子", "山羊"];
  return nouns.flatMap((a) => nouns.flatMap((b) => ["追", "咬"].flatMap((verb) => chineseSentences(a, b, verb))));
}

export function trainingInput(corpus, settings = DEFAULT_SETTINGS) {
  const wordClasses = { keys: new Int32Array(), classes: new Uint16Array() };
  return { data: corpus.map((each) => annotatedOf(each, 0)), frames: undefined, wordClasses, settings };
}

export function toyModel(corpus = englishCorpus(), settings = DEFAULT_SETTINGS) {
  return trainModel(trainingInput(corpus, settings));
}
