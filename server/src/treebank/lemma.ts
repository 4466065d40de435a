// The dictionary forms that an English word may have.
import lemmatizer from "wink-lemmatizer";

/** Clitics, and forms that the library misses. */
const VERB_FORMS: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    "'s": ["be", "have"],
    s: ["be", "have"],
    "'re": ["be"],
    re: ["be"],
    r: ["be"],
    "'m": ["be"],
    m: ["be"],
    ai: ["be", "have"],
    "'ve": ["have"],
    ve: ["have"],
    "'d": ["have", "do"],
    being: ["be"],
    gon: ["go"],
    wan: ["want"],
  }),
);

/** "hoping" is of "hope", since "hop" would double its consonant. The library takes the shorter verb. */
function withSilentE(form: string): string[] {
  const stem = /^([^aeiou]+[aeiou][^aeiouwxy])(?:ed|ing)$/.exec(form)?.[1];
  return stem !== undefined && lemmatizer.verb(`${stem}es`) === `${stem}e` ? [`${stem}e`] : [];
}

/** In lower case, the likeliest for the tag first. The word itself is always among them. */
export function lemmaCandidates(word: string, tag: string): string[] {
  const form = word.toLowerCase().replace(/[’`]/g, "'").replace(/in'$/, "ing");
  const { verb, noun, adjective } = lemmatizer;
  let lemmas: unknown[];
  if (tag.startsWith("NN")) lemmas = [tag.endsWith("S") ? noun(form) : form, form, verb(form)];
  else if (tag.startsWith("JJ")) lemmas = [tag === "JJ" ? form : adjective(form), form, verb(form)];
  else if (tag === "VB") lemmas = [...(VERB_FORMS.get(form) ?? []), form, verb(form)];
  else lemmas = [...(VERB_FORMS.get(form) ?? []), ...withSilentE(form), verb(form), form];
  // The library looks words up in plain objects, where "constructor" finds a function.
  return [...new Set(lemmas.filter((lemma) => typeof lemma === "string"))];
}
