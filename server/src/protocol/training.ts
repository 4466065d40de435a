// The messages of Train Model on Workspace.
import { NotificationType, RequestType } from "vscode-languageserver";

export interface Workspace {
  /** The paths of its folders. The model goes into the first. */
  readonly folders: readonly string[];
}

export interface TrainingPlan {
  /** The reviewed propositions. They are counted only until the corpus is known to be large. */
  readonly propositions: number;
  readonly isLarge: boolean;
  /** False when the model in use does not load, or knows another language. */
  readonly isAdaptable: boolean;
}

/** Gives null when there is nothing to train on, and the server has said why. */
export const PlanTrainingRequest = new RequestType<Workspace, TrainingPlan | null, void>("rolecall/planTraining");

export interface TrainingOrder extends Workspace {
  readonly adapt: boolean;
  /** The model's folder, from the first of the workspace. */
  readonly output: string;
}

export interface TrainingResult {
  readonly propositions: number;
  /** The sentences and files that were left out. Each is in the log. */
  readonly leftOut: number;
  /** Whether the new model has taken the place of the one in use. */
  readonly isInUse: boolean;
  /** The project file, if it names another model, since it outranks the setting. */
  readonly projectFile?: string;
}

/** Can be cancelled. Gives null when no model was written. */
export const TrainRequest = new RequestType<TrainingOrder, TrainingResult | null, void>("rolecall/train");

export const TrainingProgressNotification = new NotificationType<{ readonly task: string; readonly percent: number }>(
  "rolecall/trainingProgress",
);

export const RESTRICTED = "Training is off in Restricted Mode. Trust this workspace to train a model on it.";
