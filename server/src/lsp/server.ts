// Starts the language server on a connection.
import { type Connection, createConnection } from "vscode-languageserver/node";
import { version } from "../../../package.json";
import { ServerContext } from "./context";
import { FEATURES } from "./features";

export function serveStandardStreams(): void {
  startServer(createConnection(process.stdin, process.stdout));
}

export function startServer(connection: Connection): void {
  connection.onInitialize((params) => {
    const context = new ServerContext(connection, params);
    // Background work has no request to fail, and must not end the server either.
    process.on("unhandledRejection", (error) => context.log(error));
    for (const register of FEATURES) register(context);
    context.offer({ executeCommandProvider: { commands: [...context.commands.keys()] } });
    return { capabilities: context.capabilities, serverInfo: { name: "Rolecall", version } };
  });
  connection.listen();
}
