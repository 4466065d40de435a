// What the model knows of a word: its hashes, its lemmas and its classes of meaning.

import { ABSENT } from "../learn/features";
import { hashText, mix } from "../learn/hash";
import { MASKED_WORD } from "../propbank/conll";
import type { Language, PredicateKind } from "./languages/language";

/** Classes from broad to narrow, such as time, period and calendar month. */
export const CLASS_LEVELS = 3;

export interface WordClasses {
  /** Sorted values of `classKey`. */
  readonly keys: Int32Array;
  /** `CLASS_LEVELS` numbers per key; 0 for none. */
  readonly classes: Uint16Array;
}

export function classKey(lemma: string, kind: PredicateKind | "adverb"): number {
  return mix(hashText(lemma), hashText(kind));
}

/** Every hash but the tag's is `ABSENT` for a masked word. */
export interface Word {
  /** In lower case; empty when masked. */
  readonly text: string;
  readonly lemmas: readonly string[];
  readonly tag: number;
  readonly form: number;
  readonly lemma: number;
  readonly suffix: number;
  readonly shape: number;
  readonly broadClass: number;
  readonly middleClass: number;
  readonly narrowClass: number;
}

const MAX_CACHED = 50_000;

export class Vocabulary {
  private readonly cache = new Map<string, Word>();

  constructor(
    readonly language: Language,
    private readonly wordClasses: WordClasses,
  ) {}

  /** A masked verb still has a lemma where its proposition names one. */
  word(text: string, tag: string, maskedLemma = ""): Word {
    const key = `${tag} ${text} ${maskedLemma}`;
    let word = this.cache.get(key);
    if (word === undefined) {
      if (this.cache.size >= MAX_CACHED) this.cache.clear();
      // A slice would keep the whole file that it was cut from in memory.
      word = this.describe([...text].join(""), tag, maskedLemma);
      this.cache.set(key, word);
    }
    return word;
  }

  private describe(written: string, tag: string, maskedLemma: string): Word {
    const masked = written === MASKED_WORD;
    const text = masked ? "" : written.toLowerCase().replaceAll("’", "'").replace(/\d/g, "0");
    const kind = this.language.predicateKinds.get(tag);
    let lemmas: readonly string[] = kind ? this.language.lemmas(written, tag) : [written.toLowerCase()];
    if (masked) lemmas = maskedLemma ? [maskedLemma] : [];
    const lemma = kind ? (lemmas[0] ?? "") : text;
    const shape = written
      .replace(/\p{Lu}+/gu, "A")
      .replace(/\p{Ll}+/gu, "a")
      .replace(/\d/g, "0");
    const row = this.rowOf(classKey(lemma, kind ?? "adverb"));
    const classAt = (level: number): number =>
      row < 0 ? ABSENT : this.wordClasses.classes[row * CLASS_LEVELS + level];
    const hash = (value: string): number => (value === "" ? ABSENT : hashText(value));
    return {
      text,
      lemmas,
      tag: hashText(tag),
      form: hash(text),
      lemma: hash(lemma),
      suffix: hash(text.slice(-3)),
      shape: masked ? ABSENT : hash(shape.slice(0, 5)),
      broadClass: classAt(0),
      middleClass: classAt(1),
      narrowClass: classAt(2),
    };
  }

  private rowOf(key: number): number {
    const { keys } = this.wordClasses;
    let low = 0;
    for (let high = keys.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    return keys[low] === key ? low : -1;
  }
}
