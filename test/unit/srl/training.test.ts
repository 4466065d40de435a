import { describe, expect, it } from "vitest";
import { Scorer } from "../../../server/src/propbank/score";
import { relabel } from "../../../server/src/srl/evaluate";
import { ModelLabeller } from "../../../server/src/srl/labeller";
import { METHODS, settingsOf } from "../../../server/src/srl/methods";
import { checksumOf, decodeModel, encodeModel } from "../../../server/src/srl/model-file";
import { adaptModel } from "../../../server/src/srl/train/adapt";
import { chineseCorpus, chineseSentences, englishCorpus, toyModel, trainingInput } from "../../support/toy-corpus";

function f1(model, sentences) {
  const labeller = new ModelLabeller(decodeModel(encodeModel(model)));
  const scorer = new Scorer();
  for (const sentence of sentences) scorer.add(sentence.propositions, relabel(labeller, sentence, "nothing"));
  return scorer.result().endToEnd.f1;
}

describe("training", () => {
  const corpus = englishCorpus();
  const [seen, unseen] = [corpus.slice(0, 80), corpus.slice(80)];

  it.each(Object.keys(METHODS))("by the method %s labels unseen sentences", (method) => {
    expect(f1(toyModel(seen, settingsOf({ method })), unseen)).toBe(100);
  });

  it("gives the same bytes for the same seed, and others for another", async () => {
    const [first, again, other] = await Promise.all(
      [1, 1, 2].map((seed) => checksumOf(encodeModel(toyModel(seen, settingsOf({ seed }))))),
    );
    expect(again).toBe(first);
    expect(other).not.toBe(first);
  });

  it("leaves out the stages that are switched off", () => {
    const model = toyModel(seen, settingsOf({ svm: false, joint: false, sequence: false }));
    expect([model.svm, model.joint, model.sequence]).toEqual([undefined, undefined, undefined]);
  });

  it("adapts a model to a label that it did not have", () => {
    const model = toyModel(seen);
    const own = englishCorpus("ARGM-BARN");
    expect(f1(model, own.slice(80))).toBeLessThan(100);
    expect(f1(adaptModel(model, trainingInput(own.slice(0, 80))), own.slice(80))).toBe(100);
  });
});

describe("Chinese", () => {
  const model = toyModel(chineseCorpus());

  it("is learnt from the data, with its 被 and 把 constructions", () => {
    expect(model.language).toBe("chinese");
    expect(f1(model, chineseSentences("狐狸", "鸭子", "抓"))).toBe(100);
  });

  it("is not held to English frames", () => {
    const frames = { name: "English", all: () => [{ id: "buy.01" }], roleset: () => undefined, rolesetsOf: () => [] };
    expect(new ModelLabeller(model).findPredicates(chineseCorpus()[0].tree, { frames })).toEqual([{ word: 1 }]);
  });

  it("is not mistaken for English, nor English for it", () => {
    const trees = [chineseCorpus()[0].tree, englishCorpus()[0].tree];
    expect(trees.map((tree) => new ModelLabeller(model).understands(tree))).toEqual([true, false]);
    expect(trees.map((tree) => new ModelLabeller(toyModel()).understands(tree))).toEqual([false, true]);
    expect(() => adaptModel(model, trainingInput(englishCorpus()))).toThrow(
      "The model's language is chinese, but the corpus's is english.",
    );
  });
});
