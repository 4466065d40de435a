// English, as the Penn Treebank and OntoNotes tag it.
import { COLLINS_TABLE, headRules } from "../../treebank/heads";
import { lemmaCandidates } from "../../treebank/lemma";
import type { Constituent } from "../sentence";
import { type Language, tagTable } from "./language";

/** Unlike Collins's rule, a possessive is headed by its noun. */
const NOMINAL = ">> NN NNP NNPS NNS NX PRP JJR; < NP NML; >> $ ADJP; > CD; >> JJ JJS RB QP DT VBG WP WDT";

function voice(verb: Constituent): "active" | "passive" {
  if (verb.category !== "VBN") return "active";
  for (let phrase = verb.parent; phrase?.parent && /^(VP|UCP)$/.test(phrase.category); phrase = phrase.parent) {
    const { position } = phrase;
    const auxiliary = phrase.parent.children.findLast(
      (child) => child.position < position && child.category.startsWith("VB"),
    );
    if (auxiliary === undefined) continue;
    const { lemmas } = auxiliary.head;
    // "'s" and a masked word may be either auxiliary.
    if (lemmas.length > 0 && !(lemmas.includes("have") && lemmas.includes("be")))
      return lemmas.includes("have") ? "active" : "passive";
    const isPerfect = verb.head.lemmas[0] === "be" || verb.parent?.children[verb.position + 1]?.category === "NP";
    return isPerfect ? "active" : "passive";
  }
  return "passive";
}

export const english: Language = {
  name: "english",
  script: /\p{Script=Latin}/u,
  headRules: headRules({
    ...COLLINS_TABLE,
    ADJP: "< JJ JJR JJS VBN VBG ADJP NNS QP NN $ ADVP NP DT FW RBR RBS SBAR RB",
    NP: NOMINAL,
    NML: NOMINAL,
    NX: NOMINAL,
    PP: "< IN TO VBG VBN RP FW PP",
    PRN: "< S SINV SQ VP NP PP SBAR ADVP ADJP",
    S: "< VP S SBAR ADJP UCP NP",
    VP: "<< TO VBD VBN MD VBZ VB VBG VBP; < VP ADJP NN NNS NP",
  }),
  phraseKinds: tagTable({
    nominal: "NP NML NX",
    verbal: "VP",
    clause: "S SQ SINV",
    subordinate: "SBAR SBARQ RRC",
    prepositional: "PP",
    wh: "WHNP WHPP WHADVP WHADJP",
    conjunction: "CC CONJP",
    punctuation: ", . : `` '' -LRB- -RRB- HYPH NFP",
  }),
  predicateKinds: tagTable({ verb: "VB VBD VBG VBN VBP VBZ", noun: "NN NNS NNP NNPS", adjective: "JJ JJR JJS" }),
  tagGroups: tagTable({
    JJ: "ADJP JJ JJR JJS",
    RB: "ADVP RB RBR RBS",
    NN: "NP NN NNS NNP NNPS NAC NX NML",
    VB: "VP VB VBD VBG VBP VBZ VBN",
  }),
  localAdjuncts: new Set(
    "only just even also still not n't never already very really quite too so almost ever".split(" "),
  ),
  lemmas: lemmaCandidates,
  voice,
};
