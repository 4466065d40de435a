// The one path of every labelling action: checks that writing is safe, finds or makes the companions, and edits them all.
import type { Companion } from "../ide/companion";
import type { Segment, SegmentedDocument } from "../ide/document";
import type { Pairing } from "../ide/pairing";
import { companionEdits, hasTraces } from "../ide/saving";
import { treeOf } from "../ide/trees";
import type { PropositionChange } from "../propbank/edit";
import { changesRoles, type Loss, lossesOf } from "../propbank/losses";
import { InputError } from "../treebank/problem";
import type { TextEdit } from "../treebank/text-edit";
import type { ServerContext } from "./context";
import { fileOf, nameOf } from "./documents";
import { applyEdits } from "./edits";

const CONVERT = "Convert to Pointers";
const POINTERS_ONLY: readonly Loss[] = ["trace chains", "links", "arguments that are only a null element"];

/**
 * Runs a labelling action as one undo step. `decide` is called once the companions are in step with the trees, so it
 * must read its sentences then. It may ask the user, and gives no changes to cancel. Returns whether any were made.
 * `markEdits` is called after it, for edits of the marks file that belong to the same step.
 */
export async function savePropositions(
  context: ServerContext,
  pairing: Pairing,
  label: string,
  decide: () => readonly PropositionChange[] | Promise<readonly PropositionChange[]>,
  markEdits: () => readonly TextEdit[] = () => [],
): Promise<boolean> {
  const { library } = context;
  const { trees } = pairing;
  // Another program may have changed or made a companion a moment ago.
  await library.refresh(pairing);
  const { fault } = library.placementOf(trees);
  if (fault) throw new InputError(fault);
  await pairing.alignment.prepareToWrite();
  const watched = [trees, pairing.marks, ...pairing.companions.map(({ document }) => document)];
  let isOvertaken = false;
  const listener = context.documents.onChange(({ document }) => {
    isOvertaken ||= watched.includes(document);
  });
  let planned: Map<Companion, readonly PropositionChange[]>;
  let marks: readonly TextEdit[];
  try {
    const changes = await decide();
    planned = changes.length > 0 ? await plan(context, pairing, changes) : new Map();
    marks = changes.length > 0 && planned.size === 0 ? [] : markEdits();
  } finally {
    listener.dispose();
  }
  if (planned.size === 0 && marks.length === 0) return false;
  if (isOvertaken) throw new InputError(`${label} changed nothing: the text has been edited in the meantime.`);
  const edits = new Map<SegmentedDocument, readonly TextEdit[]>([[trees, []]]);
  if (pairing.marks && marks.length > 0) edits.set(pairing.marks, marks);
  for (const [companion, changes] of planned) {
    edits.set(companion.document, editsFor(pairing, companion, trees.counted, changes));
  }
  const isNew = [...planned.keys()].some((companion) => !pairing.companions.includes(companion));
  if (isNew) await library.adopt(pairing, [...planned.keys()], () => applyEdits(context, label, edits));
  else await applyEdits(context, label, edits);
  return true;
}

/** The companions that are kept in step. A CoNLL file beside another companion is a release, and is left alone. */
export function writable({ companions }: Pairing): Companion[] {
  return companions.filter(({ document }, rank) => rank === 0 || document.format !== "conll");
}

/** The companions that a labelling action writes to, the shown one first. It may not exist yet. */
export async function destinationsOf(context: ServerContext, pairing: Pairing): Promise<Companion[]> {
  return pairing.companions.length > 0 ? writable(pairing) : [await newCompanion(context, pairing)];
}

export function editsFor(
  pairing: Pairing,
  companion: Companion,
  trees: readonly Segment[],
  changes: readonly PropositionChange[],
): TextEdit[] {
  try {
    return companionEdits({ companion, trees, file: nameOf(pairing.trees), frames: pairing.resources.frames }, changes);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`Nothing was written to ${nameOf(companion.document)}. ${error.message}`);
  }
}

async function plan(
  context: ServerContext,
  pairing: Pairing,
  changes: readonly PropositionChange[],
): Promise<Map<Companion, readonly PropositionChange[]>> {
  const companions = await destinationsOf(context, pairing);
  const planned = new Map(companions.map((companion) => [companion, changes]));
  const [shown] = companions;
  const loss = changes
    .flatMap(({ proposition }) => lossesOf(shown.document.format, proposition ? [proposition] : []))
    .find((own) => changesRoles(own) || POINTERS_ONLY.includes(own));
  if (!loss) return planned;
  const name = nameOf(shown.document);
  const message = `${name} is in columns, which cannot hold ${loss}.`;
  const detail = `A pointer file can. It would get all the annotation so far, and ${name} would be kept in step.`;
  if (!(await context.ask({ message, detail, choices: [CONVERT] }))) return new Map();
  const existing = pairing.trees.counted.flatMap((segment, tree) =>
    shown.saved(tree, treeOf(segment)).map(({ proposition }) => ({ tree, word: proposition.word, proposition })),
  );
  const pointers = await context.library.pointersBeside(fileOf(shown.document) ?? "");
  return new Map([[pointers, [...existing, ...changes]], ...planned]);
}

async function newCompanion({ library, settings }: ServerContext, { trees }: Pairing): Promise<Companion> {
  const file = fileOf(trees);
  if (!file) throw new InputError("Save these trees as a file first: their roles go into a file beside it.");
  const format = settings["companion.format"];
  const companion = await library.newCompanion(file, format === "auto" ? hasTraces(trees.counted) : format === "prop");
  if (!companion.paths && companion.document.getText().trim() !== "") {
    throw new InputError(`${nameOf(companion.document)} is in the way: it is not annotation of these trees.`);
  }
  return companion;
}
