// Random trees for property-based tests.
import fc from "fast-check";

const terminal = fc
  .oneof(
    {
      weight: 6,
      arbitrary: fc.tuple(
        fc.constantFrom("DT", "NN", "NNS", "VBD", "IN", "JJ"),
        fc.constantFrom("a", "owl", "saw", "by", "1\\/2", "é"),
      ),
    },
    { weight: 1, arbitrary: fc.tuple(fc.constant("-NONE-"), fc.constantFrom("*T*-1", "*PRO*", "0")) },
  )
  .map(([tag, word]) => `(${tag} ${word})`);

function phrase(depth: number, separator: string): fc.Arbitrary<string> {
  const child = depth === 0 ? terminal : fc.oneof(terminal, phrase(depth - 1, separator));
  return fc
    .tuple(fc.constantFrom("S", "NP", "NP-SBJ-1", "VP", "PP-LOC"), fc.array(child, { minLength: 1, maxLength: 3 }))
    .map(([label, children]) => `(${label} ${children.join(separator)})`);
}

/** A well-formed tree, on one line or indented. */
export function treeText(root = "", separator = " "): fc.Arbitrary<string> {
  return phrase(3, separator).map((body) => `(${root} ${body})`);
}
