// Trains the SVM beside SVM-Light-TK on the same examples. The peer takes many minutes. See docs/kernel.md.
import { readFileSync } from "node:fs";
import {
  COST,
  cpuSeconds,
  DECAY,
  identificationExamples,
  PeerFiles,
  peerLine,
  reportedSeconds,
  signOf,
  TRAINING_SIZE,
  trainStandard,
} from "./kernel-examples";
import { printTable, runProgram } from "./support";

const TEST_SIZE = 10_000;

export function run(): void {
  const examples = identificationExamples("train", TRAINING_SIZE);
  const tests = identificationExamples("dev", TEST_SIZE);
  const accuracy = (scores: readonly number[]): string =>
    ((100 * tests.filter((test, at) => scores[at] * signOf(test) > 0).length) / tests.length).toFixed(2);

  const before = cpuSeconds();
  const { svm, supportVectors } = trainStandard(examples);
  const seconds = cpuSeconds() - before;
  const rows = [["Rolecall", seconds.toFixed(1), "", supportVectors, accuracy(tests.map((x) => svm.score(x, [0])[0]))]];

  const { SVM_LIGHT_TK_LEARN: learn, SVM_LIGHT_TK_CLASSIFY: classify } = process.env;
  if (learn && classify) {
    const files = new PeerFiles();
    try {
      const options = `-t 5 -F 1 -C T -N 1 -L ${DECAY} -c ${COST}`.split(" ");
      const model = files.path("model");
      const training = files.write(
        "training",
        examples.map((example) => peerLine(example)),
      );
      const theirs = reportedSeconds(runProgram(learn, [...options, training, model]));
      runProgram(classify, [
        files.write(
          "tests",
          tests.map((test) => peerLine(test)),
        ),
        model,
        files.path("scores"),
      ]);
      const vectors = readFileSync(model, "utf8").split("|BT|").length - 1;
      const ratio = `${(theirs / seconds).toFixed(0)}×`;
      rows.push(["SVM-Light-TK 1.5", theirs.toFixed(1), ratio, vectors, accuracy(files.numbers("scores"))]);
    } finally {
      files.remove();
    }
  } else {
    console.log("SVM-Light-TK is absent: set SVM_LIGHT_TK_LEARN and SVM_LIGHT_TK_CLASSIFY.\n");
  }
  console.log(`Argument identification: ${examples.length} examples of ewt/train, ${tests.length} of ewt/dev.\n`);
  printTable(["training", "CPU seconds", "against Rolecall", "support vectors", "accuracy, %"], rows);
}
