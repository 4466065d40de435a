// The languages that a model can be trained on, and which of them a tree is in.
import type { Frames } from "../../propbank/frames";
import { InputError } from "../../treebank/problem";
import type { Tree } from "../../treebank/tree";
import { chinese } from "./chinese";
import { english } from "./english";
import type { Language } from "./language";

export const LANGUAGES: readonly Language[] = [english, chinese];

/** Whether at least half of the words that have letters are in the language's script. */
export function isInLanguage(tree: Tree, { script }: Language): boolean {
  let balance = 0;
  for (const { word = "" } of tree.words) balance += script.test(word) ? 1 : /\p{L}/u.test(word) ? -1 : 0;
  return balance >= 0;
}

export function languageNamed(name: string): Language {
  const language = LANGUAGES.find((known) => known.name === name);
  if (!language) throw new InputError(`This version of Rolecall does not know the model's language, "${name}".`);
  return language;
}

const firstNames = new WeakMap<Frames, string>();

/** The frames, unless they are another language's, as the packed English ones are for a Chinese model. */
export function framesIn({ script }: Language, frames: Frames | undefined): Frames | undefined {
  if (frames && !firstNames.has(frames)) {
    for (const { id } of frames.all()) {
      firstNames.set(frames, id);
      if (/\p{L}/u.test(id)) break;
    }
  }
  return frames && script.test(firstNames.get(frames) ?? "") ? frames : undefined;
}
