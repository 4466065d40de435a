// What every feature of the client is given: the language client, and the little that they all need around it.
import * as vscode from "vscode";
import { LanguageClient, type RequestParam, type RequestType, State, TransportKind } from "vscode-languageclient/node";
import { type Cursor, type InitializationOptions, Language, RefreshNotification } from "../../server/src/protocol";
import { currentTheme } from "./theme";

export const LANGUAGES: readonly string[] = Object.values(Language);

export interface ClientContext {
  readonly extension: vscode.ExtensionContext;
  readonly client: LanguageClient;
  /** Fires when the server has started, and whenever it says that what is shown may be out of date. */
  readonly onRefresh: vscode.Event<void>;
  start(): Promise<void>;
  /** Gives null while the server is not running. */
  request<Params, Result>(
    type: RequestType<Params, Result, void>,
    params: RequestParam<Params>,
    token?: vscode.CancellationToken,
  ): Promise<Result | null>;
  command(name: string, run: (...args: never[]) => unknown): void;
  /** Disposes of these when the extension stops. */
  own(...disposables: vscode.Disposable[]): void;
  cursorOf(editor: vscode.TextEditor): Cursor;
}

export function isOurs(document: vscode.TextDocument): boolean {
  return LANGUAGES.includes(document.languageId);
}

export function openDocument(uri: string): vscode.TextDocument | undefined {
  const wanted = vscode.Uri.parse(uri).toString();
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === wanted);
}

export function createContext(extension: vscode.ExtensionContext): ClientContext {
  const client = createClient(extension);
  const refresh = new vscode.EventEmitter<void>();
  const own = (...disposables: vscode.Disposable[]): void => void extension.subscriptions.push(...disposables);
  let started: Promise<void> | undefined;
  own(
    refresh,
    client.onNotification(RefreshNotification, () => refresh.fire()),
    client.onDidChangeState(({ newState }) => newState === State.Running && refresh.fire()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => started?.then(() => client.restart())),
  );
  return {
    extension,
    client,
    onRefresh: refresh.event,
    own,
    start: () => {
      started ??= client.start();
      return started;
    },
    request: async (type, params, token) => {
      if (!client.isRunning()) return null;
      try {
        return await client.sendRequest(type, params, token);
      } catch (error) {
        // The server guards its requests, so it has gone. The language client restarts it, and says so if it cannot.
        client.error(`${type.method} failed.`, error, false);
        return null;
      }
    },
    command: (name, run) => own(vscode.commands.registerCommand(name, run)),
    cursorOf: ({ document, selection }) => ({
      uri: client.code2ProtocolConverter.asUri(document.uri),
      position: client.code2ProtocolConverter.asPosition(selection.active),
    }),
  };
}

function createClient(extension: vscode.ExtensionContext): LanguageClient {
  const run = { module: extension.asAbsolutePath("dist/server.mjs"), transport: TransportKind.ipc };
  const debug = { ...run, options: { execArgv: ["--nolazy", "--inspect=6009"] } };
  return new LanguageClient(
    "rolecall",
    "Rolecall",
    { run, debug },
    {
      // The server must see a companion's unsaved text even when it is open in another language.
      documentSelector: [
        ...LANGUAGES.map((language) => ({ language })),
        { pattern: "**/{*.props,*.prop,prop.txt,*.marks}" },
      ],
      initializationOptions: (): InitializationOptions => ({
        extended: true,
        trusted: vscode.workspace.isTrusted,
        theme: currentTheme(),
      }),
    },
  );
}
