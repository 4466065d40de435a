// Packs the built extension as a .vsix. Everything is bundled, so node_modules stays out.
import { createVSIX } from "@vscode/vsce";
import { installedPath } from "../server/src/workspace/installation";

await createVSIX({
  cwd: installedPath(),
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
