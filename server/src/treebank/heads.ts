// Head rules: which child of a phrase is its head.

/**
 * One search among the children, from the left or the right. By `priority` it looks for each category in turn;
 * by `position` it takes the first child that has any of them.
 */
export interface HeadSearch {
  readonly from: "left" | "right";
  readonly by: "priority" | "position";
  readonly categories: readonly string[];
}

/** Per category, searches that are tried in order. If all fail, the first child that the last one saw is the head. */
export type HeadRules = ReadonlyMap<string, readonly HeadSearch[]>;

/** Reads rules such as `"< TO IN; >> NN NNS"`: `<` and `>` search by priority, `<<` and `>>` by position. */
export function headRules(table: Readonly<Record<string, string>>): HeadRules {
  const readSearch = (text: string): HeadSearch => {
    const [arrow, ...categories] = text.trim().split(" ");
    return { from: arrow[0] === "<" ? "left" : "right", by: arrow.length === 1 ? "priority" : "position", categories };
  };
  return new Map(Object.entries(table).map(([category, rule]) => [category, rule.split(";").map(readSearch)]));
}

/** Collins 1999, "Head-Driven Statistical Models for Natural Language Parsing", appendix A. */
export const COLLINS_TABLE: Readonly<Record<string, string>> = {
  ADJP: "< NNS QP NN $ ADVP JJ VBN VBG ADJP JJR NP JJS DT FW RBR RBS SBAR RB",
  ADVP: "> RB RBR RBS FW ADVP TO CD JJR JJ IN NP JJS NN",
  CONJP: "> CC RB IN",
  FRAG: ">",
  LST: "> LS :",
  NAC: "< NN NNS NNP NNPS NP NAC EX $ CD QP PRP VBG JJ JJS JJR ADJP FW",
  NP: ">> NN NNP NNPS NNS NX POS JJR; < NP; >> $ ADJP PRN; > CD; >> JJ JJS RB QP",
  PP: "> IN TO VBG VBN RP FW",
  PRT: "> RP",
  QP: "< $ IN NNS NN JJ RB DT CD NCD QP JJR JJS",
  RRC: "> VP NP ADVP ADJP PP",
  S: "< TO IN VP S SBAR ADJP UCP NP",
  SBAR: "< WHNP WHPP WHADVP WHADJP IN DT S SQ SINV SBAR FRAG",
  SBARQ: "< SQ S SINV SBARQ FRAG",
  SINV: "< VBZ VBD VBP VB MD VP S SINV ADJP NP",
  SQ: "< VBZ VBD VBP VB MD VP SQ",
  UCP: ">",
  VP: "< TO VBD VBN MD VBZ VB VBG VBP VP ADJP NN NNS NP",
  WHADJP: "< CC WRB JJ ADJP",
  WHADVP: "> CC WRB",
  WHNP: "< WDT WP WP$ WHADJP WHPP WHNP",
  WHPP: "> IN TO FW",
};

/** The position of the head among children of these categories. A phrase without a rule is headed by its first. */
export function headPosition(rules: HeadRules, category: string, children: readonly string[]): number {
  let fallback = 0;
  for (const { from, by, categories } of rules.get(category) ?? []) {
    const left = from === "left";
    if (by === "position") {
      const matches = (child: string): boolean => categories.includes(child);
      const found = left ? children.findIndex(matches) : children.findLastIndex(matches);
      if (found >= 0) return found;
    } else {
      for (const wanted of categories) {
        const found = left ? children.indexOf(wanted) : children.lastIndexOf(wanted);
        if (found >= 0) return found;
      }
    }
    fallback = left ? 0 : children.length - 1;
  }
  return fallback;
}
