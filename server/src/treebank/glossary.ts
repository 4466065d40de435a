// What the labels of the English Penn Treebank, OntoNotes and their successors mean.
import { nullElementOf } from "./traces";
import type { Tree, TreeNode } from "./tree";

export type Glossary = ReadonlyMap<string, string>;

function glossary(entries: Readonly<Record<string, string>>): Glossary {
  return new Map(Object.entries(entries));
}

export const CATEGORIES = glossary({
  S: "clause: a subject, which may be a null element, with its predicate",
  SBAR: "subordinate or relative clause, with the conjunction or wh-phrase that opens it",
  SBARQ: "direct question that opens with a wh-phrase",
  SINV: "statement whose subject follows the verb (“…, said the keeper”)",
  SQ: "yes/no question, or the part of a wh-question after the wh-phrase",
  ADJP: "adjective phrase (“very proud of it”)",
  ADVP: "adverb phrase (“rather slowly”)",
  CONJP: "conjunction of several words (“as well as”)",
  FRAG: "fragment: an utterance that lacks the parts of a clause",
  INTJ: "interjection or filler (“oh”, “well”)",
  LST: "marker of a list item, with its punctuation",
  NAC: "not a constituent: words grouped only to show what they modify, or a conjunct cut off from its partner",
  NML: "nominal modifier: words that together modify a later noun (“barn owl” in “barn owl nest”)",
  NP: "noun phrase",
  NX: "head of a noun phrase, where several heads share a modifier",
  PP: "prepositional phrase",
  PRN: "parenthetical: an aside within the sentence",
  PRT: "particle of a phrasal verb (“up” in “give up”)",
  QP: "quantity of several words inside a noun phrase (“more than ten”)",
  RRC: "reduced relative clause that has no verb phrase",
  UCP: "coordination of phrases of unlike categories",
  VP: "verb phrase",
  WHADJP: "wh-adjective phrase (“how tall”)",
  WHADVP: "wh-adverb phrase (“why”, “how often”)",
  WHNP: "wh-noun phrase (“who”, “which owl”), which may be a null element",
  WHPP: "prepositional phrase around a wh-noun phrase (“in which”)",
  X: "material that cannot be analysed",
  EDITED: "words that the speaker broke off and then replaced",
  EMBED: "another utterance, transcribed in the middle of this one",
  META: "remark about the text, such as a transcriber's, that is no part of the sentence",
  CODE: "mark-up of the transcript, such as a change of speaker",
  TOP: "root of a tree",
  ROOT: "root of a tree",
  S1: "root of a tree",
});

export const TAGS = glossary({
  ADD: "web or e-mail address",
  AFX: "affix written as its own token (“anti”, “mid”)",
  CC: "coordinating conjunction (“and”, “or”)",
  CD: "cardinal number",
  DT: "determiner (“the”, “some”, “this”)",
  EMO: "emoticon or emoji",
  EX: "existential “there”",
  FW: "word of another language",
  GW: "piece of a word that was wrongly split; the last piece has the word's tag",
  HYPH: "hyphen between the parts of a compound",
  IN: "preposition or subordinating conjunction (“of”, “because”)",
  JJ: "adjective, or ordinal number",
  JJR: "comparative adjective (“older”)",
  JJS: "superlative adjective (“oldest”)",
  LS: "letter or number that marks a list item",
  MD: "modal verb (“can”, “would”)",
  NFP: "punctuation with no grammatical job, such as a row of stars or a smiley",
  NN: "common noun, singular or mass",
  NNS: "common noun, plural",
  NNP: "proper noun, singular",
  NNPS: "proper noun, plural",
  PDT: "predeterminer (“all” in “all the owls”)",
  POS: "possessive ending (“'s”)",
  PRP: "personal pronoun (“she”, “itself”)",
  PRP$: "possessive pronoun before a noun (“her”, “our”)",
  RB: "adverb, or “not”",
  RBR: "comparative adverb (“sooner”)",
  RBS: "superlative adverb (“soonest”)",
  RP: "particle of a phrasal verb (“up” in “give up”)",
  SU: "end of a unit of speech in a transcript",
  SYM: "symbol",
  TO: "“to” before an infinitive; in older corpora the preposition too",
  UH: "interjection or filler (“oh”, “um”)",
  VB: "verb in its base form: infinitive, imperative or subjunctive",
  VBD: "verb in the past tense (“flew”)",
  VBG: "present participle or gerund (“flying”)",
  VBN: "past participle (“flown”)",
  VBP: "verb in the present tense, other than third person singular (“fly”)",
  VBZ: "verb in the present tense, third person singular (“flies”)",
  WDT: "wh-determiner (“which”), or relative “that”",
  WP: "wh-pronoun (“who”, “what”)",
  WP$: "possessive wh-pronoun (“whose”)",
  WRB: "wh-adverb (“when”, “how”)",
  XX: "word that is cut off or cannot be made out",
  ".": "punctuation that ends a sentence",
  ",": "comma",
  ":": "colon, semicolon, dash or ellipsis",
  "``": "opening quotation mark",
  "''": "closing quotation mark",
  $: "currency sign",
  "#": "pound sign",
  "-LRB-": "opening bracket",
  "-RRB-": "closing bracket",
  "-LSB-": "opening square bracket",
  "-RSB-": "closing square bracket",
  "-LCB-": "opening brace",
  "-RCB-": "closing brace",
  "-NONE-": "null element: a place in the structure with no spoken word",
});

export const FUNCTION_TAGS = glossary({
  SBJ: "subject",
  PRD: "predicate that is not a verb phrase (“calm” in “stayed calm”)",
  LGS: "logical subject: the doer, after “by” in a passive",
  DTV: "receiver, in a “to” phrase that could be an indirect object",
  PUT: "place that the verb “put” requires",
  TPC: "topicalised: moved in front of the subject",
  VOC: "person addressed",
  CLR: "closely related to the verb: between a complement and an adjunct (“rely on it”)",
  ADV: "adverbial of no more particular kind",
  NOM: "clause that serves as a noun phrase",
  BNF: "beneficiary, in a phrase that could be an indirect object",
  DIR: "direction: from where or to where",
  EXT: "extent: how far or by how much",
  LOC: "place, real or figurative",
  MNR: "manner or instrument",
  PRP: "purpose or reason",
  TMP: "time: when, how long or how often",
  CLF: "cleft sentence (“it was the owl that called”)",
  HLN: "headline or dateline",
  TTL: "title of a work, inside a sentence",
  IMP: "imperative",
  UNF: "unfinished",
  SEZ: "speech quoted after a word that is no verb of saying (“she was like, no”)",
  ETC: "conjunct that means “and so on”",
});

export const NULL_ELEMENTS = glossary({
  "*": "trace of a noun phrase, as in passives and raising; in older corpora also an unspoken subject",
  "*T*": "trace of a wh-phrase or of a topicalised phrase",
  "*PRO*": "unspoken subject, as of an infinitive, gerund or imperative",
  "0": "unspoken “that” or relative pronoun",
  "*U*": "unit: where the currency sign before a number is understood",
  "*?*": "ellipsis: material left out and understood from the context",
  "*EXP*": "place of the clause that a dummy “it” stands for",
  "*ICH*": "interpret constituent here: where a displaced phrase belongs",
  "*RNR*": "right node raising: where a phrase that conjuncts share belongs in each",
  "*PPA*": "another place where an ambiguous phrase could attach",
  "*NOT*": "in gapping, a slot that has no counterpart in the other conjunct",
});

export interface Gloss {
  /** As it is written: `NP`, `-SBJ`, `-1`, `*T*`. */
  readonly term: string;
  readonly meaning: string;
}

/** The parts of a node's label, and its null element if it is one. Unknown parts are left out. */
export function glossesOf(tree: Tree, node: TreeNode): Gloss[] {
  const { category, functionTags, index, gapIndex } = node.label;
  const isTerminal = node.word !== undefined;
  const kind = isTerminal ? nullElementOf(tree, node)?.kind : undefined;
  const parts: (readonly [string, string | undefined])[] = [
    [category, (isTerminal ? TAGS.get(category) : undefined) ?? CATEGORIES.get(category)],
    ...functionTags.map((tag) => [`-${tag}`, FUNCTION_TAGS.get(tag)] as const),
  ];
  if (index !== undefined) parts.push([`-${index}`, "index, by which a trace or a gapped phrase refers to this one"]);
  if (gapIndex !== undefined) parts.push([`=${gapIndex}`, "in gapping, plays the part of the phrase with this index"]);
  if (kind !== undefined) parts.push([kind, NULL_ELEMENTS.get(kind)]);
  return parts.flatMap(([term, meaning]) => (meaning === undefined ? [] : { term, meaning }));
}
