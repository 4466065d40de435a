// Heads as Tregex's default head finder chooses them: Collins's rules, with a few more, and a rule for coordination.
import { COLLINS_TABLE, headPosition, headRules } from "../treebank/heads";
import { basicCategory } from "./description";
import type { Nodes } from "./nodes";

const RULES = headRules({
  ...COLLINS_TABLE,
  VP: COLLINS_TABLE.VP.replace("VBP", "VBP AUX AUXG"),
  X: ">",
  XS: "> IN",
  // Tregex stops with an error at a phrase that has no rule. This is the only common one.
  NML: COLLINS_TABLE.NP,
});

const PUNCTUATION = new Set(["''", "``", "-LRB-", "-RRB-", ".", ":", ","]);

export function headChild(nodes: Nodes, node: number): number {
  const children = nodes.children(node);
  if (children.length < 2) return nodes.firstChild(node);
  const category = basicCategory(nodes.values[node]).replace(/^@/, "");
  const categories = children.map((child) => basicCategory(nodes.values[child]));
  const head = headPosition(RULES, category, categories);
  if (head < 2 || (categories[head - 1] !== "CC" && categories[head - 1] !== "CONJP")) return children[head];
  // A head that a rule names gives way to the conjunct before it, unless that is punctuation.
  const named = RULES.get(category)?.some((search) => search.categories.includes(categories[head]));
  const conjunct = children[head - 2];
  const isPunctuation = nodes.ends[conjunct] === conjunct + 2 && PUNCTUATION.has(nodes.values[conjunct]);
  return named && !isPunctuation ? conjunct : children[head];
}
