// A tree file with one companion and what is set aside, edited as the editor does it.
import { placeRecords } from "../../../../server/src/propbank/annotation";
import { Alignment } from "../../../../server/src/propbank/follow/alignment";
import { readAside, replaceEntries, type SetAside } from "../../../../server/src/propbank/follow/aside";
import { follow } from "../../../../server/src/propbank/follow/follow";
import { styleOf } from "../../../../server/src/propbank/style";
import { segments } from "../../../../server/src/treebank/segment";
import { applyEdits } from "../../../../server/src/treebank/text-edit";

export function textsOf(trees: string) {
  return [...segments(trees)]
    .filter(({ hasTree }) => hasTree)
    .map(({ start, end }) => ({ text: trees.slice(start, end) }));
}

export class Corpus {
  aside: readonly SetAside[] = [];

  constructor(
    public trees: string,
    readonly format: "prop" | "props",
    public text: string,
  ) {}

  save(trees: string): this {
    const { format, text } = this;
    const file = {
      format,
      records: placeRecords(format, text),
      style: styleOf(format, text),
      length: text.length,
      endsLine: /^$|\n$/.test(text),
    };
    const { edits, aside } = follow(new Alignment(textsOf(this.trees), textsOf(trees)), file, this.aside);
    this.trees = trees;
    this.text = applyEdits(text, edits);
    // Through the file, as after closing and reopening.
    this.aside = readAside(replaceEntries([], [], aside)).flatMap(({ entry }) => entry ?? []);
    return this;
  }

  replace(old: string, text: string): this {
    if (!this.trees.includes(old)) throw new Error(`The trees have no ${old}`);
    return this.save(this.trees.replace(old, text));
  }
}
