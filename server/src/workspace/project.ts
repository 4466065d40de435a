// Finds rolecall.json, the project file that the editor and the command line both obey.
import { existsSync } from "node:fs";
import path from "node:path";
import type { Severities } from "../lint/rules";
import type { CorpusScheme } from "../propbank/scheme";
import { ancestors } from "./files";
import { readText, STANDARD_INPUT } from "./read";

export const PROJECT_FILE = "rolecall.json";

/** The settings, with their paths made absolute. */
export interface Project {
  /** The folder that holds the project file. Absent when there is none. */
  readonly root?: string;
  readonly rules: Severities;
  readonly frames?: string;
  readonly model?: string;
  readonly encoding?: string;
  readonly companions: readonly { readonly trees: string; readonly annotation: string }[];
  readonly newCompanion: "auto" | "prop" | "props";
  readonly scheme: Partial<Pick<CorpusScheme, "predicates" | "labels">>;
}

export const NO_PROJECT: Project = { rules: {}, companions: [], scheme: {}, newCompanion: "auto" };

/** Remembers what it has found: make a new one when a project file changes. */
export class Projects {
  private readonly byFolder = new Map<string, Promise<Project>>();

  /** The nearest project file at or above a file's folder. Throws InputError, with the place, for a faulty one. */
  of(file: string): Promise<Project> {
    return this.inFolder(file === STANDARD_INPUT ? "." : path.dirname(file));
  }

  inFolder(folder: string): Promise<Project> {
    const [here, parent] = ancestors(folder);
    const project = this.byFolder.get(here) ?? this.find(here, parent);
    this.byFolder.set(here, project);
    return project;
  }

  private async find(folder: string, parent: string | undefined): Promise<Project> {
    const file = path.join(folder, PROJECT_FILE);
    if (!existsSync(file)) return parent === undefined ? NO_PROJECT : this.inFolder(parent);
    return (await import("./project-schema")).parseProject(file, (await readText(file)).text);
  }
}
