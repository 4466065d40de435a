// Says which model, frames and companion a document has, and what is missing.
import path from "node:path";
import type { SegmentedDocument } from "../ide/document";
import type { Pairing } from "../ide/pairing";
import { TreeDocument, treeOf } from "../ide/trees";
import type { RuleCode } from "../lint/rules";
import { plural } from "../propbank/source";
import { type Status, StatusRequest } from "../protocol";
import type { Problem } from "../treebank/problem";
import type { ServerContext } from "./context";
import { nameOf } from "./documents";

const SAMPLED_TREES = 20;

export function registerStatus(context: ServerContext): void {
  context.onRequest(StatusRequest, ({ uri }) => {
    const document = context.documents.served(uri);
    return document && statusOf(context, document);
  });
  context.problems.sources.push((document) => surroundingProblems(context, document));
}

function statusOf({ library, resources }: ServerContext, document: SegmentedDocument): Status {
  const model = resources.modelOf(document);
  const frames = resources.framesOf(document);
  const pairings = library.pairingsOf(document);
  const others = pairings.flatMap(({ trees, companions }): SegmentedDocument[] =>
    trees === document ? companions.map((companion) => companion.document) : [trees],
  );
  const foreign = pairings.some(isForeign) ? "No suggestions: these trees are in another language, or untagged." : "";
  return {
    model: model.source ? path.basename(model.source) : "English",
    frames: frames.value?.name ?? (frames.pending ? "Loading" : "None"),
    companions: others.map(({ uri }) => ({ uri, name: nameOf({ uri }) })),
    notice: model.fault ?? frames.fault ?? library.placementOf(document).fault ?? (foreign || undefined),
    busy: model.pending !== undefined || frames.pending !== undefined,
  };
}

function isForeign({ trees, resources: { labeller } }: Pairing): boolean {
  const sample = trees.counted.slice(0, SAMPLED_TREES);
  return labeller !== undefined && sample.length > 0 && !sample.some((tree) => labeller.understands(treeOf(tree)));
}

/** One notice each for files that cannot be read, and for all the tree files that are absent. */
function surroundingProblems({ library, resources }: ServerContext, document: SegmentedDocument): Problem<RuleCode>[] {
  if (document.version === null) return [];
  const { fault, annotated } = library.placementOf(document);
  const loads = document instanceof TreeDocument ? [resources.modelOf(document), resources.framesOf(document)] : [];
  const faults = [fault, ...loads.map((load) => load.fault)].filter((message) => message !== undefined);
  const problems = faults.map((message): Problem<RuleCode> => ({ code: "unreadable-file", message, start: 0, end: 0 }));
  const absent = annotated?.absent ?? [];
  if (absent.length === 0) return problems;
  const message = `Found no trees for ${plural(absent.length, "path")}, such as ${absent[0]}. Their pointers are not checked.`;
  return [...problems, { code: "missing-trees", message, start: 0, end: 0 }];
}
