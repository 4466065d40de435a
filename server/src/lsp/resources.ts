// Gives each document the model, frames, scheme and severities of its project, loading each when first needed.
import path from "node:path";
import { blindfolded } from "../ide/blind";
import type { SegmentedDocument } from "../ide/document";
import type { Resources } from "../ide/pairing";
import type { Frames } from "../propbank/frames";
import type { Labeller } from "../srl/api";
import { InputError } from "../treebank/problem";
import { loadFrames } from "../workspace/frames";
import type { Project } from "../workspace/project";
import type { ServerContext } from "./context";

/** Something that is loading, has loaded, or has failed to. */
export interface Load<Value> {
  /** Undefined for what is bundled. */
  readonly source: string | undefined;
  value?: Value;
  fault?: string;
  pending?: Promise<void>;
}

export class Resourcer {
  private readonly models = new Map<string | undefined, Load<Labeller>>();
  private readonly frames = new Map<string | undefined, Load<Frames>>();
  private readonly given = new WeakMap<
    SegmentedDocument,
    { readonly key: string; readonly model?: Labeller; readonly resources: Resources }
  >();

  constructor(private readonly context: ServerContext) {
    // This listener comes first, so the others find the pairings equipped.
    context.library.onChange(() => {
      for (const document of context.documents.all()) this.equip(document);
      for (const pairing of context.library.allPairings()) pairing.resources = this.of(pairing.trees);
    });
  }

  of(document: SegmentedDocument): Resources {
    return (this.given.get(document) ?? this.equip(document)).resources;
  }

  async loaded(): Promise<void> {
    await Promise.all([...this.models.values(), ...this.frames.values()].map(({ pending }) => pending));
  }

  /** Has what failed to load tried again. */
  forgetFaults(): void {
    for (const loads of [this.models, this.frames]) {
      for (const [source, { fault }] of loads) if (fault) loads.delete(source);
    }
  }

  /** Has a model loaded again, after its folder has been written. */
  forgetModel(source: string): void {
    this.models.delete(source);
    this.context.library.changed();
  }

  modelOf(document: SegmentedDocument): Load<Labeller> {
    const load = async (source?: string): Promise<Labeller> =>
      (await import("../workspace/model")).loadLabeller(source);
    return this.start(this.models, this.sourceOf(this.projectOf(document), "model"), load);
  }

  framesOf(document: SegmentedDocument): Load<Frames> {
    const project = this.projectOf(document);
    return this.start(this.frames, this.sourceOf(project, "frames"), (source) => loadFrames(source, project.encoding));
  }

  private projectOf(document: SegmentedDocument): Project {
    return this.context.library.placementOf(document).project;
  }

  /** The project file outranks the setting. In Restricted Mode, VS Code itself withholds a workspace's settings. */
  sourceOf(project: Project, name: "model" | "frames"): string | undefined {
    const { isTrusted, root = ".", settings } = this.context;
    const setting = settings[`${name}.path`];
    const isUsable = setting !== "" && (isTrusted || path.isAbsolute(setting));
    const own = isTrusted ? project[name] : undefined;
    return own ?? (isUsable ? path.resolve(root, setting) : undefined);
  }

  /** The resources stay the same object unless something in them has changed, since caches depend on that. */
  private equip(document: SegmentedDocument): { readonly resources: Resources } {
    if (!this.context.documents.isServed(document)) return { resources: { severities: {} } };
    const { project, scheme } = this.context.library.placementOf(document);
    const severities = project.rules;
    const frames = this.framesOf(document).value;
    const model = this.modelOf(document).value;
    const blind = this.context.settings["suggestions.blind"];
    const prefersPointers =
      [project.newCompanion, this.context.settings["companion.format"], "prop"].find((format) => format !== "auto") ===
      "prop";
    const key = JSON.stringify([severities, scheme, blind, prefersPointers]);
    const known = this.given.get(document);
    if (known?.key === key && known.resources.frames === frames && known.model === model) return known;
    const labeller = model && blind ? blindfolded(model) : model;
    const given = { key, model, resources: { labeller, frames, severities, scheme, blind, prefersPointers } };
    this.given.set(document, given);
    return given;
  }

  private start<Value>(
    loads: Map<string | undefined, Load<Value>>,
    source: string | undefined,
    load: (source?: string) => Promise<Value | undefined>,
  ): Load<Value> {
    const known = loads.get(source);
    if (known) return known;
    const started: Load<Value> = { source };
    const finish = async (): Promise<void> => {
      try {
        started.value = await load(source);
      } catch (error) {
        if (!(error instanceof InputError)) this.context.log(error);
        started.fault = error instanceof Error ? error.message : String(error);
      }
      started.pending = undefined;
      this.context.library.changed();
    };
    started.pending = finish();
    this.context.background.giveWayTo(started.pending);
    loads.set(source, started);
    return started;
  }
}
