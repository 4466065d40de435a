// Zhou et al. 2011, Tables 1 to 4 and the pruning rules.
import { type Choices, settingsOf } from "../../server/src/srl/methods";
import { candidatesOf } from "../../server/src/srl/pruning";
import { PRUNINGS } from "../../server/src/srl/settings";
import { Course } from "../../server/src/srl/train/course";
import { earlyStages, pretrain, withSvmsAlone } from "../../server/src/srl/train/trainer";
import { compare, describeGain, labelAll, type Output, percent, scoreOf } from "./gold";
import { experiment } from "./papers";
import { printTable } from "./support";

const TREES: Choices = { method: "zhou2011", gamma: 0 };
const STANDARD: Choices = { ...TREES, kernel: "standard" };

const TABLES: Record<string, Record<string, Choices>> = {
  "Table 1: structure": {
    PAF: { ...STANDARD, structure: "plain", subcat: false },
    "separated PAF": { ...STANDARD, structure: "separated", subcat: false },
    "differentiated PAF": { ...STANDARD, subcat: false },
    "PAF + SubCat": { ...STANDARD, structure: "plain" },
    "separated PAF + SubCat": { ...STANDARD, structure: "separated" },
    "differentiated PAF + SubCat": STANDARD,
  },
  "Table 2: kernel": {
    standard: STANDARD,
    "with context": { ...TREES, kernel: "context" },
    "with approximate matching": { ...TREES, kernel: "approximate" },
    "with both": TREES,
  },
  "Table 3: method": {
    "Moschitti 2004": { method: "moschitti2004" },
    "Che et al. 2006": { method: "che2006" },
    "Zhang et al. 2007": { method: "zhang2007" },
    "Zhou et al. 2011": TREES,
  },
  "Table 4: kernel": { features: { ...TREES, gamma: 1 }, trees: TREES, composite: { method: "zhou2011" } },
};

export async function run(): Promise<void> {
  const { dev, inputFor } = await experiment(8);
  const course = new Course(inputFor(settingsOf(TREES)));
  const predicates = [...course.predicates("", course.worded)];
  printTable(
    ["pruning", "arguments kept", "candidates per predicate"],
    PRUNINGS.map((pruning) => {
      const kept = predicates.map(({ predicate, labels }) =>
        candidatesOf(predicate, pruning).map((each) => labels.has(each)),
      );
      const args = predicates.reduce((sum, { labels }) => sum + labels.size, 0);
      return [
        pruning,
        percent(kept.flat().filter(Boolean).length, args),
        (kept.flat().length / predicates.length).toFixed(1),
      ];
    }),
  );
  const early = earlyStages(course, pretrain(course));
  const outputs = new Map<string, Output>();
  const outputOf = (choices: Choices): Output => {
    const settings = settingsOf(choices);
    const output =
      outputs.get(JSON.stringify(settings)) ?? labelAll(withSvmsAlone(course, { ...early, settings }), dev, "roleset");
    outputs.set(JSON.stringify(settings), output);
    return output;
  };
  for (const [title, systems] of Object.entries(TABLES)) {
    const rows = Object.entries(systems).map(([name, choices], at) => {
      const output = outputOf(choices);
      const { overall, unlabelled } = scoreOf(dev, output);
      const gain = at === 0 ? "" : describeGain(compare(dev, output, outputOf(Object.values(systems)[0])));
      return [name, overall.f1.toFixed(2), percent(overall.correct, unlabelled.correct), gain];
    });
    printTable([title, "F1", "accuracy", "against the first row"], rows);
  }
}
