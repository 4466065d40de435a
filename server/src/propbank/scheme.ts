// Reads a corpus's habits from its annotation, and makes suggestions follow them.
import { nodeOfSpan, type Tree } from "../treebank/tree";
import type { Argument, Proposition } from "./proposition";
import { baseRole, lemmaOf } from "./roles";

export type PredicateKind = "verb" | "noun" | "adjective";

export interface CorpusScheme {
  /** Absent while there is too little annotation to tell. */
  readonly predicates?: readonly PredicateKind[];
  readonly labels: "unified" | "propbank-1";
  /** Whether numbered roles name their preposition, as in `ARG2-on`. */
  readonly prepositions?: boolean;
  /** Whether predicates are written without a roleset, as in CoNLL-2005. */
  readonly bareLemmas?: boolean;
}

/** The adjuncts that PropBank I lacks, and what it calls them. It has no word for the rest of `UNIFIED_ONLY`. */
const IN_PROPBANK_1: Readonly<Record<string, string>> = {
  "ARGM-PRP": "ARGM-PNC",
  "ARGM-GOL": "ARGM-DIR",
  "ARGM-COM": "ARGM-MNR",
  "ARGM-ADJ": "ARGM-ADV",
  "ARGM-CXN": "ARGM-ADV",
};
const UNIFIED_ONLY = /^ARGM-(?:PRP|GOL|COM|ADJ|CXN|LVB|PRR)$/;
/** Where all three kinds are annotated, one predicate in four is no verb, so that this many verbs in a row is no accident. */
const MIN_PREDICATES = 20;
/** Corpora of verbs have a few others, from light verbs and wrong tags. */
const MIN_SHARE = 0.03;
const ENOUGH_PREDICATES = 2000;

function kindOf(tag: string): PredicateKind {
  return tag.startsWith("N") ? "noun" : tag.startsWith("J") ? "adjective" : "verb";
}

/** Stops reading when it has seen enough, so the sentences can be made as they are asked for. */
export function detectScheme(sentences: Iterable<{ tree: Tree; propositions: readonly Proposition[] }>): CorpusScheme {
  const kinds = { verb: 0, noun: 0, adjective: 0 };
  const seen = { total: 0, old: 0, unified: 0, prepositions: 0, rolesets: 0 };
  for (const { tree, propositions } of sentences) {
    for (const { word, roleset, args, links, inflection, frameFile } of propositions) {
      seen.total++;
      kinds[kindOf(tree.words[word]?.label.text ?? "")]++;
      if (roleset !== undefined) seen.rolesets++;
      if (inflection !== undefined && frameFile === undefined) seen.old++;
      if (links?.length) seen.unified++;
      for (const { role, preposition } of args) {
        if (preposition !== undefined) seen.prepositions++;
        if (preposition !== undefined || baseRole(role) === "ARGM-PNC") seen.old++;
        else if (UNIFIED_ONLY.test(baseRole(role))) seen.unified++;
      }
    }
    if (seen.total >= ENOUGH_PREDICATES) break;
  }
  const others = (["noun", "adjective"] as const).filter((kind) => kinds[kind] > 0);
  const isMixed = kinds.noun + kinds.adjective >= MIN_SHARE * seen.total;
  const found = seen.total < 5 * MIN_PREDICATES ? (["noun", "adjective"] as const) : others;
  return {
    predicates:
      seen.total < MIN_PREDICATES
        ? undefined
        : [...(kinds.verb > 0 ? (["verb"] as const) : []), ...(isMixed ? found : [])],
    labels: seen.old > seen.unified ? "propbank-1" : "unified",
    prepositions: seen.prepositions > 0,
    bareLemmas: seen.total > 0 && seen.rolesets === 0,
  };
}

/** The suggestion with the corpus's labels. Its other fields, and the order of its arguments, are kept. */
export function adaptToScheme<Kind extends Proposition>(tree: Tree, suggestion: Kind, scheme: CorpusScheme): Kind {
  if (scheme.labels === "unified" && !scheme.prepositions) return suggestion;
  const args = suggestion.args
    .filter(({ role }) => scheme.labels === "unified" || !/ARGM-(?:LVB|PRR)$/.test(role))
    .map((argument) => ({
      ...argument,
      role: adaptRole(argument.role, scheme),
      preposition: scheme.prepositions ? prepositionOf(tree, argument) : argument.preposition,
    }));
  return { ...suggestion, args };
}

/** One of the model's labels as the corpus spells it. */
function adaptRole(role: string, { labels }: CorpusScheme): string {
  const base = baseRole(role);
  return labels === "propbank-1" && Object.hasOwn(IN_PROPBANK_1, base) ? role.replace(base, IN_PROPBANK_1[base]) : role;
}

/** The proposition as it is saved: without its roleset in a corpus of bare lemmas, and so without a particle. */
export function asSaved(proposition: Proposition, { bareLemmas }: CorpusScheme): Proposition {
  return bareLemmas
    ? { ...proposition, lemma: lemmaOf(proposition.lemma).replace(/(?<=.)_.*/, ""), roleset: undefined }
    : proposition;
}

function prepositionOf(tree: Tree, { role, spans }: Argument): string | undefined {
  if (!/^ARG[\dA]$/.test(role) || spans.length === 0 || nodeOfSpan(tree, spans[0])?.label.category !== "PP")
    return undefined;
  const first = tree.words[spans[0].start];
  return /^(?:IN|TO)$/.test(first.label.text) ? /^[a-z]+$/.exec(first.word?.toLowerCase() ?? "")?.[0] : undefined;
}
