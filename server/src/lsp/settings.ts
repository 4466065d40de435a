// Takes the settings from the client, whether it is asked for them or sends them.
import { DidChangeConfigurationNotification } from "vscode-languageserver";
import { readSettings } from "../ide/settings";
import type { ServerContext } from "./context";

const SECTION = "rolecall";

export function registerSettings(context: ServerContext): void {
  const { connection, library } = context;
  const { configuration, didChangeConfiguration } = context.client.workspace ?? {};

  async function update(sent: unknown): Promise<void> {
    context.settings = readSettings(configuration ? await connection.workspace.getConfiguration(SECTION) : sent);
    context.resources.forgetFaults();
    context.events.settings.fire();
  }

  connection.onInitialized(() => {
    if (didChangeConfiguration?.dynamicRegistration) {
      void connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION });
    }
    // Before the first pairing, so that the bundled model is not loaded in vain.
    if (configuration) library.waitFor(update(undefined));
  });
  connection.onDidChangeConfiguration(({ settings }) => {
    library.waitFor(update(settings?.[SECTION]));
    void library.link();
  });
}
