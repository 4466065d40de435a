// What the labeller must know about a language and its treebank's tags.
import type { HeadRules } from "../../treebank/heads";
import type { Constituent } from "../sentence";

export type PredicateKind = "verb" | "noun" | "adjective";

/** The kinds of phrase that features ask about, whatever a treebank calls them. */
export type PhraseKind =
  "nominal" | "verbal" | "clause" | "subordinate" | "prepositional" | "wh" | "conjunction" | "punctuation" | "other";

export interface Language {
  readonly name: string;
  /** Matches a letter of the language's script. */
  readonly script: RegExp;
  readonly headRules: HeadRules;
  readonly phraseKinds: ReadonlyMap<string, PhraseKind>;
  /** The tags whose words can be predicates. */
  readonly predicateKinds: ReadonlyMap<string, PredicateKind>;
  /** Zhou's groups of labels that approximate matching may substitute for each other. */
  readonly tagGroups: ReadonlyMap<string, string>;
  /** Adverbs that modify only the nearest predicate (Yang and Zong's local adjuncts). */
  readonly localAdjuncts: ReadonlySet<string>;
  /** Dictionary forms in lower case, the likeliest first. */
  lemmas(word: string, tag: string): readonly string[];
  /** How a verb's subject relates to it: `disposal` is the Chinese 把 construction. */
  voice(verb: Constituent): "active" | "passive" | "disposal";
}

/** Turns `{ value: "KEY KEY" }` into a map from each key to its value. */
export function tagTable<Value extends string>(groups: Partial<Record<Value, string>>): Map<string, Value> {
  const entries = Object.entries(groups) as [Value, string][];
  return new Map(entries.flatMap(([value, tags]) => tags.split(" ").map((tag) => [tag, value] as const)));
}
