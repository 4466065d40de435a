// Stage 2: which constituents may be a predicate's arguments.
import { isLightVerb, type RolesetEntry } from "./lexicon";
import type { Predicate } from "./predicate";
import type { Constituent } from "./sentence";
import type { Pruning } from "./settings";
import type { Site } from "./site";

const LIGHT_VERB_REACH = 12;
/** In a list longer than any in a real corpus, only the nearest sisters are candidates, which bounds the work. */
const MAX_SISTERS = 200;
const SISTER_REACH = 10;

/** In the order of the sentence, an ancestor before its descendants. No two have the same words. */
export function candidatesOf({ site, entry }: Pick<Predicate, "site" | "entry">, pruning: Pruning): Constituent[] {
  const candidates =
    pruning === "sisters"
      ? withLightVerbs(sistersOfAncestors(site), site, entry)
      : outsidePredicate(site, pruning === "zhou");
  return candidates.sort((a, b) => a.node.id - b.node.id);
}

/** Xue and Palmer 2004: the sisters of the predicate and of its ancestors, and the children of those that are PPs. */
function sistersOfAncestors(site: Site): Constituent[] {
  const candidates: Constituent[] = [];
  const add = (constituent: Constituent): void => {
    if (constituent.kind !== "punctuation") candidates.push(constituent);
  };
  for (const { ancestor, below } of site.levels) {
    const { children } = ancestor;
    const reach = children.length > MAX_SISTERS ? SISTER_REACH : children.length;
    for (const sister of children.slice(Math.max(0, below.position - reach), below.position + reach + 1)) {
      if (sister === below) continue;
      add(sister);
      if (sister.kind === "prepositional" && sister.children.length > 1) sister.children.forEach(add);
    }
  }
  return candidates;
}

/** A light verb and its noun are each other's arguments as single words, which may lie deep inside a sister. */
function withLightVerbs(candidates: Constituent[], site: Site, { id, lightVerbs }: RolesetEntry): Constituent[] {
  const isLight = isLightVerb(id);
  if (!isLight && (site.kind !== "noun" || lightVerbs.length === 0)) return candidates;
  const { terminals, language } = site.sentence;
  const partners = terminals.filter(({ category, head }) => {
    const kind = language.predicateKinds.get(category);
    return isLight ? kind === "noun" : kind === "verb" && lightVerbs.includes(head.lemma);
  });
  const inside = partners.filter(
    (word) =>
      Math.abs(word.start - site.position) <= LIGHT_VERB_REACH &&
      candidates.some((candidate) => candidate.contains(word)),
  );
  return [...new Set([...candidates, ...inside.map(highestWithSameWords)])];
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
