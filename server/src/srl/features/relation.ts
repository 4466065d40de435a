// Guesses a constituent's grammatical relation to a predicate, so that actives, passives and nouns share evidence.
import { ABSENT } from "../../learn/features";
import { hashText, mix } from "../../learn/hash";
import { nullElementOf } from "../../treebank/traces";
import { dominates, isEmpty } from "../../treebank/tree";
import type { Constituent, Trace } from "../sentence";
import type { Level, Site } from "../site";

const TRANSITIVE_SUBJECT = hashText("transitive subject");
const INTRANSITIVE_SUBJECT = hashText("intransitive subject");
const OBJECT = hashText("object");
const FIRST_OF_TWO = hashText("first of two objects");
const SECOND_OF_TWO = hashText("second of two objects");
const OF = hashText("of");
const BY = hashText("by");

function subjectRelation({ voice, objects, sisters, position, kind }: Site): number {
  if (voice === "passive") return objects.length > 0 ? FIRST_OF_TWO : OBJECT;
  const hasClause = sisters.some(
    (sister) => sister.start > position && (sister.kind === "clause" || sister.kind === "subordinate"),
  );
  return kind === "noun" || (kind === "verb" && (objects.length > 0 || hasClause))
    ? TRANSITIVE_SUBJECT
    : INTRANSITIVE_SUBJECT;
}

export function deepRelation(site: Site, candidate: Constituent, level: Level): number {
  const { objects, voice, kind } = site;
  const before = candidate.start < site.position;
  const local = level.clauses === 0 && level.governors === 0;
  if (candidate.kind === "prepositional" && local) {
    const preposition = candidate.head.form;
    if (preposition === BY && voice !== "active") return TRANSITIVE_SUBJECT;
    return preposition === OF && kind === "noun" ? OBJECT : mix(candidate.type, preposition);
  }
  if (objects.includes(candidate) && kind === "verb") {
    if (voice === "passive" || candidate !== objects[0]) return SECOND_OF_TWO;
    return objects.length > 1 ? FIRST_OF_TWO : OBJECT;
  }
  const modified = level.ancestor.headChild === candidate && level.ancestor.kind === "nominal";
  if (kind === "noun" && level === site.levels[0]) {
    const possessive = candidate.category === "PRP$" || candidate.children.at(-1)?.category === "POS";
    if (possessive) return TRANSITIVE_SUBJECT;
  } else if (modified || (before && (candidate.kind === "nominal" || candidate.category === "WHNP"))) {
    if (level.subjects === 0) return subjectRelation(site);
    if (kind === "verb" && objects.length === 0 && level.ancestor.kind !== "clause") return OBJECT;
  }
  return mix(candidate.type, Number(before) + 2 * Number(local));
}

/** The hash of where a trace stands, seen from the predicate. Undefined when it is no sister of an ancestor. */
export function tracePlace(site: Site, { node, kind }: Trace): number | undefined {
  const holder = node.parent && site.sentence.byNode[node.parent.id];
  if (!holder) return undefined;
  const stranded = holder.kind === "prepositional" && !holder.contains(site.terminal);
  const level = site.levels.find(({ ancestor }) => ancestor === (stranded ? holder.parent : holder));
  if (!level) return undefined;
  const side = Number(node.id < site.terminal.node.id) + 2 * Number(stranded);
  return mix(
    mix(level.clauses + level.governors > 0 ? level.foldedPath : 1, side),
    mix(hashText(node.label.category), kind),
  );
}

/** The hash of the null elements around the predicate: its later sisters, and its clause's subject. */
export function nullsAround({ terminal, levels, sentence }: Site): number {
  const clause = levels.find(({ ancestor }) => ancestor.kind === "clause")?.ancestor;
  let hash = 1;
  for (const node of [...(clause?.node.children ?? []), ...(terminal.parent?.node.children ?? [])]) {
    if (!isEmpty(node)) continue;
    const word = sentence.tree.terminals[node.endTerminal - 1].word ?? "";
    hash = mix(hash, hashText(`${node.label.category} ${node.id < terminal.node.id} ${word.replace(/\d+$/, "")}`));
  }
  return hash;
}

/** For a candidate outside the predicate's clause: whether the clause's null subject, or another trace in it, leads there. */
export function understoodAs({ levels, sentence }: Site, candidate: Constituent, level: Level): number {
  const clause = levels.find(({ ancestor }) => ancestor.kind === "clause")?.ancestor;
  if (!clause || level.ancestor.depth >= clause.depth) return ABSENT;
  const subject = clause.node.children.find((child) => child.label.functionTags.includes("SBJ"));
  const element = subject && nullElementOf(sentence.tree, subject);
  const traces = candidate.traces.filter(({ node }) => dominates(clause.node, node));
  const link = traces.some(({ node }) => node === subject) ? 2 : Number(traces.length > 0);
  const isNominal = candidate.kind === "nominal" || candidate.kind === "wh";
  return mix(mix(link, Number(isNominal)), element === undefined ? 0 : element.index === undefined ? 1 : 2);
}
