// Stage 2: which constituents may be a predicate's arguments.
import type { Constituent } from "./sentence";
import type { Pruning } from "./settings";
import type { Site } from "./site";

/** In the order of the sentence, an ancestor before its descendants. No two have the same words. */
export function candidatesOf(site: Site, pruning: Pruning): Constituent[] {
  const candidates = pruning === "sisters" ? sistersOfAncestors(site) : outsidePredicate(site, pruning === "zhou");
  return candidates.sort((a, b) => a.node.id - b.node.id);
}

/** Xue and Palmer 2004: the sisters of the predicate and of its ancestors, and the children of those that are PPs. */
function sistersOfAncestors(site: Site): Constituent[] {
  const candidates: Constituent[] = [];
  const add = (constituent: Constituent): void => {
    if (constituent.kind !== "punctuation") candidates.push(constituent);
  };
  for (const { ancestor, below } of site.levels) {
    for (const sister of ancestor.children) {
      if (sister === below) continue;
      add(sister);
      if (sister.kind === "prepositional" && sister.children.length > 1) sister.children.forEach(add);
    }
  }
  return candidates;
}

/** Zhou et al. 2011, section 5.1: rule (a) alone, or all four. */
function outsidePredicate(site: Site, allRules: boolean): Constituent[] {
  const candidates: Constituent[] = [];
  const visit = (constituent: Constituent, parentKept: boolean): void => {
    const { parent, children } = constituent;
    // Of a node and its only child, rule (b) keeps the child.
    let kept = !constituent.contains(site.terminal) && children.length !== 1;
    if (allRules && parent && parent.children.length > 1) {
      if (parentKept && parent.headChild === constituent) kept = false;
      if (parent.children.every((child) => child.isTerminal)) kept = false;
    }
    if (kept) candidates.push(highestWithSameWords(constituent));
    for (const child of children) visit(child, kept);
  };
  const root = site.levels.at(-1)?.ancestor;
  if (root) visit(root, false);
  return candidates;
}

export function highestWithSameWords(constituent: Constituent): Constituent {
  let highest = constituent;
  while (highest.parent?.children.length === 1) highest = highest.parent;
  return highest;
}
