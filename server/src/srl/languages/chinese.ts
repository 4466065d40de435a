// Chinese, as the Chinese Treebank tags it.
import { headRules } from "../../treebank/heads";
import type { Constituent } from "../sentence";
import { type Language, tagTable } from "./language";

const VERB_COMPOUND = "< VV VA VC VE VCD VRD VSB VCP VNV VPT";

/** 被 (LB with an agent, SB without) and 把 (BA) stand before the verb's clause or verb phrase. */
function voice(verb: Constituent): "active" | "passive" | "disposal" {
  let clauses = 0;
  for (let phrase = verb; phrase.parent && clauses < 2; phrase = phrase.parent) {
    for (const { category } of phrase.parent.children.slice(0, phrase.position)) {
      if (category === "LB" || category === "SB") return "passive";
      if (category === "BA") return "disposal";
    }
    if (phrase.parent.kind === "nominal") break;
    if (phrase.parent.kind === "clause") clauses++;
  }
  return "active";
}

export const chinese: Language = {
  name: "chinese",
  script: /\p{Script=Han}/u,
  headRules: headRules({
    ADJP: "> JJ ADJP",
    ADVP: "> AD ADVP CS",
    CLP: "> M CLP",
    CP: "> DEC CP IP VP",
    DNP: "> DEG DEC DNP",
    DP: "< DT DP",
    DVP: "> DEV DVP",
    FRAG: "> VV NR NN",
    IP: "> VP IP VV",
    LCP: "> LC LCP",
    NP: ">> NP NN NT NR PN QP",
    PP: "< P PP",
    PRN: "> NP IP VP NT NR NN",
    QP: "> QP CLP CD OD",
    UCP: ">",
    VP: "<< VV VA VC VE BA LB VCD VSB VRD VNV VCP VPT; < VP",
    ...Object.fromEntries(["VCD", "VCP", "VNV", "VPT", "VRD"].map((compound) => [compound, VERB_COMPOUND])),
    VSB: "> VV VA VC VE",
  }),
  phraseKinds: tagTable({
    nominal: "NP",
    verbal: "VP VCD VCP VNV VPT VRD VSB",
    clause: "IP",
    subordinate: "CP",
    prepositional: "PP LCP DNP DVP",
    wh: "WHNP WHPP",
    conjunction: "CC",
    punctuation: "PU",
  }),
  predicateKinds: tagTable({ verb: "VV VA VC VE", noun: "NN" }),
  tagGroups: tagTable({ JJ: "ADJP JJ", AD: "ADVP AD", NN: "NP NN NR NT PN", VV: "VP VV VA VC VE" }),
  localAdjuncts: new Set("仅 只 才 就 都 也 还 又 不 没 很 更 最 已".split(" ")),
  lemmas: (word) => [word],
  voice,
};
