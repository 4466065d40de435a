// The report on named files and folders, counted by the same index as the editor's.
import path from "node:path";
import { type Example, MAX_PROBLEMS, reportPage } from "../render/report";
import { InputError } from "../treebank/problem";
import type { OnProgress, StampedSource } from "./catalogue";
import { commonFolder } from "./common-folder";
import { Companions } from "./companions";
import { Concordance } from "./concordance";
import { groupFiles } from "./groups";
import { Field } from "./occurrences";
import { displayName } from "./read";
import { remember } from "./remember";

export interface ReportOptions {
  readonly title: string;
  /** The most examples that a cell of the matrix holds. */
  readonly examples: number;
  readonly encoding?: string;
  readonly onProgress: OnProgress;
}

/** The page, the faults of the files, and the annotation that is left out. Throws InputError when there are no trees. */
export async function reportOn(
  paths: readonly string[],
  options: ReportOptions,
): Promise<{ page: string; problems: readonly string[]; notices: readonly string[] }> {
  const finder = new Companions(options.encoding);
  const { groups, others, absent } = await groupFiles(paths, finder);
  const sources: StampedSource[] = [
    ...groups.map(({ trees: file, companions }) => ({ file, companion: companions.at(0), stamp: "" })),
    ...others.flatMap(({ file, kind }) => (kind === "conll" ? { file, isConll: true, stamp: "" } : [])),
  ];
  if (sources.length === 0) throw new InputError(`No trees can be found for ${paths.map(displayName).join(", ")}.`);
  const treeless = others.flatMap(({ file, kind }) => (kind === "conll" || kind === "frames" ? [] : file));
  const notices = [...new Set([...treeless, ...absent.keys()])].map(
    (file) => `${displayName(file)} is not counted where no trees can be found for it.`,
  );
  const concordance = new Concordance();
  await concordance.update({ sources, finder }, options.onProgress);
  // A page that is passed on should not tell where the corpus is kept.
  const files = [...groups.flatMap(({ companions }) => companions), ...sources, ...others].map(({ file }) => file);
  const folder = commonFolder(files);
  const nameOf = (file: string): string => path.relative(folder, file);
  const shorten = (message: string): string =>
    files.reduce((text, file) => text.replaceAll(file, () => nameOf(file)), message);
  const examples = new Map<string, Example[]>();
  for (const file of concordance.files) {
    for (let at = 0; at < file.transitions.length; at += 2) {
      const rows = file.transitions.slice(at, at + 2);
      const roles = rows.map((row) => concordance.names.all[file.get(row, Field.role)]);
      const own = remember(examples, roles.join(" "), () => []);
      if (own.length >= options.examples) continue;
      const hit = file.hit(rows[0], rows.map((row) => file.labelOf(row)).join(", "));
      own.push({ ...hit, place: `${nameOf(file.source.file)}:${hit.range.start.line + 1}` });
    }
  }
  const problems = concordance.files.flatMap((file) => file.problems);
  const examplesOf = (earlier: string, later: string): Example[] => examples.get(`${earlier} ${later}`) ?? [];
  const census = concordance.census();
  const figures = {
    ...census,
    files: census.files.map((counts) => ({ ...counts, file: nameOf(counts.file) })),
    problems: [...problems, ...notices].slice(0, MAX_PROBLEMS).map(shorten),
  };
  return { page: reportPage(figures, options.title, examplesOf), problems, notices };
}
