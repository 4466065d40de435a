// Scores trees against the same support vectors with the indexed forest and with its peers. See docs/kernel.md.
import type { KernelOptions } from "../../server/src/learn/kernel/tree";
import { shuffle } from "../../server/src/learn/random";
import { Svm } from "../../server/src/learn/svm";
import type { SvmExample } from "../../server/src/learn/svm-solver";
import {
  cpuSeconds,
  DECAY,
  identificationExamples,
  PeerFiles,
  peerLine,
  reportedSeconds,
  STANDARD,
  TRAINING_SIZE,
  trainStandard,
} from "./kernel-examples";
import { percentile, printTable, runProgram } from "./support";

const QUERY_COUNT = 2000;
const CLASSES = [0];

const context = [0.7, 0.2, 0.1] as const;
const approximate = { gap: 0.3, substitution: 0.6 };
const VARIANTS: Record<string, KernelOptions> = {
  standard: { decay: DECAY },
  context: { decay: DECAY, context },
  "context, substitutions": { decay: DECAY, context, approximate: { ...approximate, maxGaps: 0 } },
  "context, substitutions, one gap": { decay: DECAY, context, approximate: { ...approximate, maxGaps: 1 } },
  "context, substitutions, any gaps": { decay: DECAY, context, approximate },
};

interface SupportVector {
  readonly example: SvmExample;
  readonly weight: number;
}

function machineOf(vectors: readonly SupportVector[], kernel: KernelOptions): Svm {
  const svm = new Svm({ ...STANDARD, kernel, bias: 0 });
  for (const { example, weight } of vectors) svm.add(example, CLASSES, [weight]);
  return new Svm(svm.options, svm.save());
}

/** The median pass, so after the compiler has warmed up. */
function microsecondsPerTree(svm: Svm, queries: readonly SvmExample[], runs: number): number {
  const seconds = Array.from({ length: runs }, () => {
    const before = cpuSeconds();
    for (const query of queries) svm.score(query, CLASSES);
    return cpuSeconds() - before;
  });
  return (1e6 * percentile(seconds, 0.5)) / queries.length;
}

/** The lines before the support vectors: the standard kernel, normalised, with no offset. */
function modelHeader(vectorCount: number): string[] {
  const fields = [5, 3, 1, 1, 1, "empty", DECAY, 1, "T", 1, 1, 0.4, 1, "S", "S", 0, 0, vectorCount, vectorCount + 1, 0];
  return ["SVM-light Version V5.01-TK-1.5", ...fields.map((field) => `${field} #`)];
}

function comparePeers(vectors: readonly SupportVector[], queries: readonly SvmExample[]): void {
  const svm = machineOf(vectors, VARIANTS.standard);
  const scores = queries.map((query) => svm.score(query, CLASSES)[0]);
  const ours = microsecondsPerTree(svm, queries, 25);
  const lines = vectors.map(({ example, weight }) => peerLine(example, weight));
  const rows = [["Rolecall", ours.toFixed(1), "", "", ""]];
  const files = new PeerFiles();
  try {
    const trees = files.write(
      "trees",
      queries.map((query) => peerLine(query)),
    );
    const peers = [
      { name: "Severyn's DAG kernel", variable: "SDAG_CLASSIFY", model: lines },
      { name: "SVM-Light-TK 1.5", variable: "SVM_LIGHT_TK_CLASSIFY", model: [...modelHeader(lines.length), ...lines] },
    ];
    for (const { name, variable, model } of peers) {
      const program = process.env[variable];
      if (!program) {
        console.log(`${name} is absent: set ${variable}.\n`);
        continue;
      }
      const output = runProgram(program, [trees, files.write("model", model), files.path("scores")]);
      const theirs = (1e6 * reportedSeconds(output)) / queries.length;
      const theirScores = files.numbers("scores");
      const differences = scores.map((score, at) => Math.abs(score - theirScores[at]));
      const equal = `${differences.filter((difference) => difference < 1e-5).length} of ${scores.length}`;
      rows.push([
        name,
        theirs.toFixed(1),
        `${(theirs / ours).toFixed(1)}×`,
        equal,
        Math.max(...differences).toExponential(1),
      ]);
    }
  } finally {
    files.remove();
  }
  printTable(
    ["standard kernel", "CPU µs per tree", "against Rolecall", "scores within 1e-5", "largest difference"],
    rows,
  );
}

export function run(): void {
  const examples = identificationExamples("train", TRAINING_SIZE);
  const queries = identificationExamples("dev", QUERY_COUNT);
  const { weights } = trainStandard(examples);
  const vectors = examples.map((example, at) => ({ example, weight: weights[at][0] })).filter(({ weight }) => weight);
  console.log(`${queries.length} candidates of ewt/dev against ${vectors.length} support vectors from ewt/train.\n`);
  comparePeers(vectors, queries);

  // In the corpus's order, the candidates of one predicate share their subtrees' results.
  const orders = [queries, shuffle([...queries], 1)];
  printTable(
    ["kernel", "CPU µs per tree, in order", "CPU µs per tree, shuffled"],
    Object.entries(VARIANTS).map(([name, kernel]) => {
      const svm = machineOf(vectors, kernel);
      return [name, ...orders.map((order) => microsecondsPerTree(svm, order, 5).toFixed(1))];
    }),
  );
}
