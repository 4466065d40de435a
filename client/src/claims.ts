// Tells our files from others of the same extension by their first lines: .props is also MSBuild, .prop also Android.
import { Language } from "../../server/src/protocol";

const CLAIMS = [
  // A lemma or "-", then cells such as "(A0*" and "*)". A sentence with no predicate has the first column alone.
  { name: /\.props$/i, language: Language.columns, text: /^\s*[^\s<=]+(?:[^\S\n]+[^\s<]*\*\S*)*[^\S\n]*(?:\n|$)/ },
  { name: /(?:\.prop|^prop\.txt)$/i, language: Language.pointers, text: /^\s*\S+\s+\d+\s+\d+\s.*\s\d+:\d+\S*-\w/m },
  {
    name: /\.(?:tree|parse|psd|fid)$/i,
    language: Language.trees,
    text: /\(\s*[A-Z][^\s()]*\s*\([^\s()]+\s+[^\s()]+\)/,
  },
];

export function isSharedName(fileName: string): boolean {
  return CLAIMS.some(({ name }) => name.test(fileName));
}

/** Our language for a file whose name others use too, if its opening text is ours. */
export function claimedLanguage(fileName: string, opening: string): string | undefined {
  return CLAIMS.find(({ name, text }) => name.test(fileName) && text.test(opening))?.language;
}
