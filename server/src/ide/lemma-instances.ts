// The instances of one lemma in a file, labelled or not, as PropBank's annotation tasks group them.
import type { Position } from "vscode-languageserver";
import { escapeRegex } from "../query/tokens";
import { lemmaCandidates } from "../treebank/lemma";
import { wordOf } from "../treebank/tree";
import { stemOfRoleset } from "./blind";
import type { Pairing } from "./pairing";
import { type Sentence, sentenceOf } from "./sentence";
import { tallyOf } from "./walk";

/** One tag for each way in which a word may be inflected. */
const INFLECTED_TAGS = ["VBD", "NNS", "JJR"];

export interface Instance {
  /** The tree's number, and the predicate's position among its words. */
  readonly tree: number;
  readonly word: number;
  /** Of the predicate's bracket. */
  readonly position: Position;
  readonly isPending: boolean;
  readonly isMarked: boolean;
}

export function mayBeFormOf(lemma: string, word: string): boolean {
  return INFLECTED_TAGS.some((tag) => lemmaCandidates(word, tag).includes(lemma));
}

/** That of the saved roleset, without its particles, or else the word's own. */
export function lemmaAt({ saved, tree }: Sentence, word: number): string {
  const listed = saved.find(({ proposition }) => proposition.word === word)?.proposition;
  const terminal = tree.words[word];
  return listed ? stemOfRoleset(listed.lemma) : lemmaCandidates(wordOf(terminal), terminal.label.category)[0];
}

export class LemmaFinder {
  private readonly mayOccur: RegExp;
  /** By a tree's tally, so that a tree is parsed again only when it or its annotation has changed. */
  private readonly found = new WeakMap<object, readonly { readonly word: number; readonly offset: number }[]>();

  /** Only the trees that have one of `forms` as a word are looked at. */
  constructor(
    private readonly lemma: string,
    forms: readonly string[],
  ) {
    const spellings = forms.map((form) => escapeRegex(form).replace(/\\?([/*])/g, "\\\\?\\$1"));
    this.mayOccur = new RegExp(`\\s(?:${spellings.join("|")})\\s*\\)`, "i");
  }

  /** It yields between trees. */
  *instancesIn(pairing: Pairing): Generator<void, Instance[]> {
    const instances: Instance[] = [];
    for (const segment of pairing.trees.counted) {
      yield;
      if (!this.mayOccur.test(segment.text)) continue;
      const tally = tallyOf(pairing, segment);
      const own = this.found.get(tally) ?? this.ownOf(sentenceOf(pairing, segment), tally.all);
      this.found.set(tally, own);
      for (const { word, offset } of own) {
        const position = pairing.trees.positionAt(segment.offset + offset);
        const [isPending, isMarked] = [tally.pending.includes(word), tally.marked.includes(word)];
        instances.push({ tree: segment.number, word, position, isPending, isMarked });
      }
    }
    return instances;
  }

  private ownOf(sentence: Sentence, predicates: readonly number[]): { word: number; offset: number }[] {
    return predicates
      .filter((word) => lemmaAt(sentence, word) === this.lemma)
      .map((word) => ({ word, offset: sentence.tree.words[word].start }));
  }
}
