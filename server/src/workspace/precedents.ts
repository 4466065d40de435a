// The index of a workspace's annotated arguments by the tree kernel, which finds those most like a given one.

import { percent } from "../ide/roles";
import { NearestTrees } from "../learn/kernel/nearest";
import { UNREVIEWED } from "../propbank/proposition";
import type { Hit } from "../protocol/corpus";
import { wordStarts } from "../query/excerpt";
import { languageNamed } from "../srl/languages/index";
import type { Model } from "../srl/model";
import { ArgumentTrees, LemmaVocabulary, PRECEDENT_KERNEL } from "../srl/precedents";
import { parseTree } from "../treebank/parse";
import { type Catalogue, type OnProgress, SourceTable } from "./catalogue";
import { Field, Names, Occurrences } from "./occurrences";
import type { SearchSource } from "./search-sources";

/** The kernel's index cannot forget. It is made anew when it holds more outdated arguments than this and than others. */
const MAX_OUTDATED = 100_000;

/** A node as an argument of the predicate at `word`, whether or not it has a role. */
export interface PlacedArgument {
  readonly file: string;
  /** The tree's number in the file, and its text. */
  readonly number: number;
  readonly text: string;
  readonly word: number;
  readonly node: number;
}

interface Entry {
  readonly occurrences: Occurrences;
  /** The kernel's id of the argument in `rows[0]`. The others follow it. */
  readonly firstId: number;
  readonly rows: Int32Array;
}

export class Precedents {
  private readonly names = new Names();
  private readonly trees: ArgumentTrees;
  private table = new SourceTable<Entry>();
  private index = new NearestTrees(PRECEDENT_KERNEL);
  /** By id. Outdated arguments have none. */
  private owners: (Entry | undefined)[] = [];

  /** Of the model, only its language and its classes of words are used. */
  constructor({ language, wordClasses }: Pick<Model, "language" | "wordClasses">) {
    // Copies, since the model's arrays share the memory of its whole file.
    const own = { keys: wordClasses.keys.slice(), classes: wordClasses.classes.slice() };
    this.trees = new ArgumentTrees(new LemmaVocabulary(languageNamed(language), own));
  }

  get files(): Occurrences[] {
    return this.table.entries.map(({ occurrences }) => occurrences);
  }

  async update(catalogue: Catalogue, onProgress: OnProgress): Promise<void> {
    const current = this.table.entries.reduce((sum, { rows }) => sum + rows.length, 0);
    if (this.owners.length - current > Math.max(MAX_OUTDATED, current)) {
      this.table = new SourceTable();
      this.index = new NearestTrees(PRECEDENT_KERNEL);
      this.owners = [];
    }
    const before = this.table.entries;
    await this.table.update(
      catalogue,
      (source) => this.read(source, catalogue),
      (done, total) => onProgress("Indexing arguments", done, total),
    );
    const kept = new Set(this.table.entries);
    for (const entry of before) {
      if (!kept.has(entry)) this.owners.fill(undefined, entry.firstId, entry.firstId + entry.rows.length);
    }
  }

  /** The nearest first. None shares a word with the argument itself. */
  nearest({ file, number, text, word, node: id }: PlacedArgument, count: number): Hit[] {
    const tree = parseTree(text);
    const node = tree.nodes[id];
    const wanted = this.trees.of(tree, word, node);
    const starts = wordStarts(tree);
    const isOther = (id: number): boolean => {
      const entry = this.owners[id];
      if (entry?.occurrences.source.file !== file) return entry !== undefined;
      const field = (at: number): number => entry.occurrences.get(entry.rows[id - entry.firstId], at);
      return (
        field(Field.tree) !== number ||
        field(Field.to) <= starts[node.firstWord] ||
        field(Field.from) >= starts[node.endWord]
      );
    };
    return (wanted ? this.index.nearest(wanted, count, isOther) : []).map(({ id, similarity }) => {
      const { occurrences, rows, firstId } = this.owners[id] as Entry;
      const row = rows[id - firstId];
      return occurrences.hit(row, `${occurrences.labelOf(row)}, ${percent(similarity)} alike`);
    });
  }

  /** What the model wrote and nobody accepted is no precedent, and nor is annotation that does not fit its tree. */
  private async read(source: SearchSource, { finder }: Catalogue): Promise<Entry> {
    const rows: number[] = [];
    const occurrences = await Occurrences.read(
      source,
      finder,
      this.names,
      ({ tree, problems }, proposition, node, row) => {
        const isSound = problems.length === 0 && proposition.annotator !== UNREVIEWED;
        const kernelTree = isSound && this.trees.of(tree, proposition.word, node);
        if (!kernelTree) return;
        this.index.add(kernelTree);
        rows.push(row);
      },
    );
    const entry = { occurrences, firstId: this.owners.length, rows: new Int32Array(rows) };
    for (const _ of rows) this.owners.push(entry);
    return entry;
  }
}
