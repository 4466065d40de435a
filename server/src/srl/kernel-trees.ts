// Turns a candidate's PAF into the trees that the kernel compares, in each of Zhou et al.'s structures.
import { hashText, mix } from "../learn/hash";
import { type KernelTree, KernelTreeBuilder, MAX_KERNEL_NODES } from "../learn/kernel/tree";
import { Portion } from "./api";
import { type PafTree, pafOf } from "./paf";
import type { Constituent } from "./sentence";
import type { Structure } from "./settings";
import type { Site } from "./site";

/** How the kernels of a structure's trees are interpolated (section 5.2.1). */
export function treeWeightsOf({ kind, subcat }: Structure): number[] {
  if (kind !== "separated") return [1];
  return subcat ? [0.4, 0.4, 0.2] : [0.5, 0.5];
}

export function kernelTreesOf(
  site: Site,
  candidate: Constituent,
  { kind, subcat, argumentDepth }: Structure,
): KernelTree[] {
  const paf = pafOf(site, candidate, argumentDepth);
  const { argument, path } = Portion;
  const parts =
    kind === "separated"
      ? [argument, path, ...(subcat ? [Portion.subcat] : [])]
      : [argument | path | (subcat ? Portion.subcat : 0)];
  const marks = kind === "differentiated" ? ~(subcat ? 0 : Portion.subcat) : 0;
  return parts.map((portions) => new Converter(site, portions, marks).convert(topOf(paf, portions) ?? paf));
}

function topOf(node: PafTree, portions: number): PafTree | undefined {
  if (node.portions & portions) return node;
  for (const child of node.children) {
    const top = topOf(child, portions);
    if (top) return top;
  }
  return undefined;
}

class Converter {
  private readonly builder = new KernelTreeBuilder();
  private room = MAX_KERNEL_NODES - 1;

  constructor(
    private readonly site: Site,
    private readonly portions: number,
    private readonly marks: number,
  ) {}

  convert(root: PafTree): KernelTree {
    this.add(root);
    return this.builder.finish();
  }

  private add(node: PafTree): void {
    const { constituent } = node;
    const { terminal, voice, sentence } = this.site;
    const children = node.children.filter((child) => child.portions & this.portions).slice(0, this.room);
    this.room -= children.length;
    for (const child of children) this.add(child);
    // A passive verb and its phrase match no active one.
    const isPassive = voice === "passive" && (constituent === terminal || constituent === terminal.parent);
    const mark = (node.portions & this.marks) + (isPassive ? 32 : 0);
    const group = sentence.language.tagGroups.get(node.category);
    const label = constituent.node.label.functionTags.reduce(
      (hash, tag) => mix(hash, hashText(tag)),
      mix(constituent.type, mark),
    );
    const labelClass = mix(group === undefined ? constituent.type : hashText(group), mark);
    if (children.length === 0) {
      const { form, middleClass } = constituent.head;
      // A word must always come with the same class, whatever its tag.
      this.builder.terminal(
        label,
        labelClass,
        constituent.isTerminal ? form && mix(form, middleClass) : 1,
        constituent.isTerminal ? middleClass : 0,
      );
      return;
    }
    const onPath = children.findIndex((child) => child.constituent.contains(terminal));
    const head =
      onPath >= 0 ? onPath : children.findIndex((child) => child.constituent.contains(constituent.headTerminal));
    this.builder.constituent(label, labelClass, children.length, Math.max(0, head));
  }
}
