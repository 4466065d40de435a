// A corpus made ready for training: what it holds, and passes over it.
import { shuffle } from "../../learn/random";
import type { Frames } from "../../propbank/frames";
import { parseTree } from "../../treebank/parse";
import { InputError } from "../../treebank/problem";
import { framesIn, isInLanguage, LANGUAGES } from "../languages/index";
import type { Language } from "../languages/language";
import { Lexicon } from "../lexicon";
import type { Model } from "../model";
import { RoleSet } from "../roles";
import type { Sentence } from "../sentence";
import type { Settings } from "../settings";
import { Vocabulary, type WordClasses } from "../words";
import { type Annotated, type GoldPredicate, goldPredicates, isMasked, sentenceOf } from "./examples";
import { type Inventory, takeInventory } from "./inventory";

export interface TrainingInput {
  readonly data: readonly Annotated[];
  readonly frames: Frames | undefined;
  readonly wordClasses: WordClasses;
  readonly settings: Settings;
  /** Called often, with what is being done and how much of that is done, from 0 to 1. */
  readonly onProgress?: (task: string, share: number) => void;
}

const MAX_BITS = 23;

function languageOf(data: readonly Annotated[]): Language {
  const sample = data.filter((_, at) => at % Math.ceil(data.length / 200) === 0).map(({ text }) => parseTree(text));
  const language = LANGUAGES.find(
    (each) => 2 * sample.filter((tree) => isInLanguage(tree, each)).length > sample.length,
  );
  if (language) return language;
  throw new InputError(
    `The corpus is in none of the languages that Rolecall knows: ${LANGUAGES.map(({ name }) => name).join(", ")}.`,
  );
}

export class Course {
  readonly settings: Settings;
  readonly vocabulary: Vocabulary;
  readonly inventory: Inventory;
  readonly lexicon: Lexicon;
  readonly roleSet: RoleSet;
  /** The size of the largest table of weights, which follows that of the corpus. */
  readonly bits: number;
  readonly masked: readonly Annotated[];
  readonly worded: readonly Annotated[];

  /** With `from`, the corpus adds to what that model knows. */
  constructor(
    private readonly input: TrainingInput,
    from?: Model,
  ) {
    const { data, frames, wordClasses, settings } = input;
    const language = languageOf(data);
    if (from && from.language !== language.name) {
      throw new InputError(`The model's language is ${from.language}, but the corpus's is ${language.name}.`);
    }
    this.settings = settings;
    this.vocabulary = new Vocabulary(language, wordClasses);
    this.inventory = takeInventory(data, this.vocabulary, framesIn(language, frames), from);
    this.lexicon = new Lexicon(this.inventory.lexicon);
    this.roleSet = new RoleSet(this.inventory.roles);
    this.bits = Math.min(MAX_BITS, Math.max(16, Math.ceil(Math.log2(this.inventory.predicates)) + 8));
    this.masked = data.filter((sentence) => isMasked(sentence) && sentence.propositions.length > 0);
    this.worded = data.filter((sentence) => !isMasked(sentence));
  }

  /** The parts of a model that are counted rather than learnt. */
  knowledge(): Pick<Model, "language" | "settings" | "roles" | "lexicon" | "wordClasses" | "transitions"> {
    const { roles, lexicon, transitions } = this.inventory;
    const { settings, wordClasses } = this.input;
    return { language: this.vocabulary.language.name, settings, roles, lexicon, wordClasses, transitions };
  }

  report(task: string, share: number): void {
    this.input.onProgress?.(task, share);
  }

  /** The sentences in a new order for each epoch, with the share of the task that is done. */
  *sentences(task: string, data: readonly Annotated[], epochs = 1): Generator<[Sentence, Annotated, number]> {
    for (let epoch = 0; epoch < epochs; epoch++) {
      for (const [at, annotated] of shuffle([...data], this.settings.seed + epoch).entries()) {
        const share = (epoch + at / data.length) / epochs;
        if (at % 256 === 0) this.report(task, share);
        yield [sentenceOf(annotated, this.vocabulary), annotated, share];
      }
    }
  }

  *predicates(task: string, data: readonly Annotated[]): Generator<GoldPredicate> {
    for (const [sentence, { propositions }] of this.sentences(task, data))
      yield* goldPredicates(sentence, propositions, this.lexicon);
  }
}
