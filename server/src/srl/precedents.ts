// The trees and the kernel by which one argument is judged to be like another.
import type { KernelOptions, KernelTree } from "../learn/kernel/tree";
import type { Tree, TreeNode } from "../treebank/tree";
import { kernelTreesOf } from "./kernel-trees";
import { Sentence } from "./sentence";
import type { Structure } from "./settings";
import { Site } from "./site";
import { Vocabulary, type Word } from "./words";

/** These two are tuned on masc/dev, for the nearest argument to have the same role. */
const STRUCTURE: Structure = { kind: "differentiated", subcat: false, argumentDepth: 0 };
export const PRECEDENT_KERNEL: KernelOptions = {
  decay: 0.25,
  approximate: { gap: 0.3, substitution: 0.6, maxGaps: 0 },
  similarWords: 0.5,
};

/** "Bought" is as good a precedent for "buys" as "buys" is. */
export class LemmaVocabulary extends Vocabulary {
  private readonly lemmatised = new WeakMap<Word, Word>();

  override word(text: string, tag: string, maskedLemma?: string): Word {
    const word = super.word(text, tag, maskedLemma);
    let known = this.lemmatised.get(word);
    if (!known) {
      known = { ...word, form: word.lemma };
      this.lemmatised.set(word, known);
    }
    return known;
  }
}

export class ArgumentTrees {
  /** A tree's arguments come in a row, predicate by predicate. */
  private site: Site | undefined;

  constructor(private readonly vocabulary: LemmaVocabulary) {}

  /** Undefined for a node that has no words, or that holds the predicate at `word`. */
  of(tree: Tree, word: number, node: TreeNode): KernelTree | undefined {
    if (node.firstWord === node.endWord || (node.firstWord <= word && word < node.endWord)) return undefined;
    const sentence = this.site?.sentence.tree === tree ? this.site.sentence : new Sentence(tree, this.vocabulary);
    if (this.site?.sentence !== sentence || this.site.position !== word) this.site = new Site(sentence, word);
    return kernelTreesOf(this.site, sentence.constituentOf(node), STRUCTURE)[0];
  }
}
