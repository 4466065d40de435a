// The server as the VS Code client starts it. The transport is named on the command line.
import { createConnection } from "vscode-languageserver/node";
import { startServer } from "./server";

startServer(createConnection());
