// The client's features. Each registers itself from its own file, and has one line here.
import { registerCompanionSaving } from "./companions";
import type { ClientContext } from "./context";
import { registerCorpus } from "./corpus";
import { registerHealth } from "./health/register";
import { registerKeyboard } from "./keyboard";
import { registerLabelling } from "./labelling";
import { registerLanguageClaims } from "./languages";
import { registerPanel } from "./panel/register";
import { registerProgress } from "./progress";
import { registerRoles } from "./roles";
import { registerSamples } from "./samples";
import { registerStatus } from "./status";
import { registerTheme } from "./theme";
import { registerTraining } from "./training";
import { registerTreeEditing } from "./tree-editing";

export const FEATURES: readonly ((context: ClientContext) => void)[] = [
  registerLanguageClaims,
  registerRoles,
  registerLabelling,
  registerKeyboard,
  registerProgress,
  registerCompanionSaving,
  registerStatus,
  registerHealth,
  registerPanel,
  registerTreeEditing,
  registerTraining,
  registerTheme,
  registerSamples,
  registerCorpus,
];
