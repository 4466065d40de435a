// The server's features. Each registers itself from its own file, and has one line here.
import { registerAssistance } from "./assistance";
import type { ServerContext } from "./context";
import { registerCorpus } from "./corpus";
import { registerDiskWatching } from "./disk";
import { registerDispatch } from "./dispatch";
import { registerFixes } from "./fixes";
import { registerFollowing } from "./follow";
import { registerHealth } from "./health";
import { registerLabelling } from "./labelling";
import { registerPanel } from "./panel";
import { registerHover, registerRoles } from "./roles";
import { registerSettings } from "./settings";
import { registerStatus } from "./status";
import { registerStructure } from "./structure";
import { registerSync } from "./sync";
import { registerTreeEditing } from "./tree-editing";
import { registerWorkbench } from "./workbench";
import { registerWorkbenchState } from "./workbench-state";

export const FEATURES: readonly ((context: ServerContext) => void)[] = [
  registerSync,
  registerDiskWatching,
  registerSettings,
  registerDispatch,
  registerRoles,
  registerHover,
  registerLabelling,
  registerWorkbench,
  registerWorkbenchState,
  registerFixes,
  registerStructure,
  registerStatus,
  registerHealth,
  registerPanel,
  registerFollowing,
  registerTreeEditing,
  registerAssistance,
  registerCorpus,
];
