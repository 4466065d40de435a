// A small editor that talks to the built server over real standard input and output.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import {
  type CodeAction,
  type Command,
  createMessageConnection,
  type Diagnostic,
  type MessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
  TextDocumentEdit,
  type TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { type Cursor, Language, type MarkedDocument, type Question, ServerCommand } from "../../../server/src/protocol";
import { installedPath } from "../../../server/src/workspace/installation";

const LANGUAGES: Record<string, string> = {
  ".mrg": Language.trees,
  ".props": Language.columns,
  ".prop": Language.pointers,
  ".txt": Language.pointers,
  ".gold_conll": Language.conll,
};

export interface ClientOptions {
  /** As an editor other than VS Code: only the standard protocol, and edited files are not opened. */
  readonly plain?: boolean;
  readonly trusted?: boolean;
  readonly settings?: object;
}

export class TestClient {
  readonly folder = realpathSync(mkdtempSync(path.join(tmpdir(), "rolecall lsp é-")));
  readonly server: ChildProcessWithoutNullStreams;
  readonly connection: MessageConnection;
  readonly messages: string[] = [];
  readonly errors: string[] = [];
  readonly questions: Question[] = [];
  readonly edits: WorkspaceEdit[] = [];
  /** What the user says to the next questions. */
  answer: string | null = null;
  onDiagnostics: ((uri: string, version: number | undefined) => void) | undefined;
  private readonly buffers = new Map<string, TextDocument>();
  private readonly opened = new Set<string>();
  private readonly published = new Map<string, Diagnostic[]>();

  constructor(
    files: Readonly<Record<string, string>>,
    private readonly options: ClientOptions = {},
  ) {
    for (const [name, text] of Object.entries(files)) this.write(name, text);
    this.server = spawn(process.execPath, [installedPath("dist", "cli.mjs"), "serve", "--stdio"]);
    const { stdout, stdin } = this.server;
    const connection = createMessageConnection(new StreamMessageReader(stdout), new StreamMessageWriter(stdin));
    this.connection = connection;
    connection.onNotification("textDocument/publishDiagnostics", ({ uri, version, diagnostics }) => {
      this.published.set(uri, diagnostics);
      this.onDiagnostics?.(uri, version);
    });
    connection.onNotification("window/showMessage", ({ message }) => void this.messages.push(message));
    connection.onNotification("window/logMessage", ({ message }) => void this.errors.push(message));
    connection.onRequest("workspace/configuration", () => [options.settings ?? {}]);
    connection.onRequest("workspace/applyEdit", ({ edit }) => ({ applied: this.apply(edit) }));
    connection.onRequest("rolecall/ask", (question: Question) => {
      this.questions.push(question);
      return this.answer;
    });
    connection.onRequest("window/showMessageRequest", ({ message }: { message: string }) => {
      this.questions.push({ message, detail: "", choices: [] });
      return this.answer === null ? null : { title: this.answer };
    });
    this.server.stderr.pipe(process.stderr);
    // Fails the requests that a dead server will never answer.
    this.server.once("exit", () => connection.dispose());
    connection.listen();
  }

  async start(): Promise<this> {
    const { plain, trusted } = this.options;
    await this.connection.sendRequest("initialize", {
      processId: process.pid,
      rootUri: this.uri(""),
      capabilities: {
        workspace: { configuration: true, workspaceEdit: { documentChanges: true, resourceOperations: ["create"] } },
      },
      initializationOptions: plain ? undefined : { extended: true, theme: "dark", trusted },
    });
    await this.connection.sendNotification("initialized", {});
    return this;
  }

  async stop(): Promise<void> {
    await this.connection.sendRequest("shutdown");
    const exited = new Promise((resolve) => this.server.once("exit", resolve));
    await this.connection.sendNotification("exit");
    await exited;
    rmSync(this.folder, { recursive: true });
  }

  uri(name: string): string {
    return URI.file(path.join(this.folder, name)).toString();
  }

  write(name: string, text: string): void {
    mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
    writeFileSync(path.join(this.folder, name), text);
  }

  /** The editor's text, saved or not. Undefined if there is no such file. */
  text(name: string): string | undefined {
    return existsSync(path.join(this.folder, name)) ? this.buffer(this.uri(name)).getText() : undefined;
  }

  open(name: string, languageId?: string): void {
    this.openUri(this.uri(name), languageId);
  }

  close(name: string): void {
    const uri = this.uri(name);
    this.opened.delete(uri);
    this.buffers.delete(uri);
    void this.connection.sendNotification("textDocument/didClose", { textDocument: { uri } });
  }

  save(name: string): void {
    this.write(name, this.text(name) ?? "");
    void this.connection.sendNotification("textDocument/didSave", { textDocument: { uri: this.uri(name) } });
  }

  /** The place of the first `needle`, or of the `$0` in it. */
  cursor(name: string, needle: string): Cursor {
    const buffer = this.buffer(this.uri(name));
    const offset = buffer.getText().indexOf(needle.replace("$0", ""));
    if (offset < 0) throw new Error(`${name} has no "${needle}".`);
    return { uri: buffer.uri, position: buffer.positionAt(offset + Math.max(0, needle.indexOf("$0"))) };
  }

  replace(name: string, old: string, newText: string): void {
    const { uri, position: start } = this.cursor(name, old);
    const buffer = this.buffer(uri);
    this.change(uri, [{ range: { start, end: buffer.positionAt(buffer.offsetAt(start) + old.length) }, newText }]);
  }

  problems(name: string): Diagnostic[] {
    return this.published.get(this.uri(name)) ?? [];
  }

  /** Sends a request about a place, in the shapes that position and range requests take. */
  at<Result>(method: string, { uri, position }: Cursor): Promise<Result> {
    const range = { start: position, end: position };
    return this.connection.sendRequest(method, {
      textDocument: { uri },
      position,
      range,
      context: { diagnostics: [] },
    });
  }

  focus(cursor: Cursor): Promise<MarkedDocument[]> {
    return this.connection.sendRequest("rolecall/focus", cursor);
  }

  /** The chips, once the model has loaded. */
  async chips(name: string, needle: string): Promise<string[]> {
    await this.hover(name, needle);
    const documents = await this.focus(this.cursor(name, needle));
    return documents.flatMap(({ marks }) => marks.map(({ label }) => label)).filter(Boolean);
  }

  async hover(name: string, needle: string): Promise<string | undefined> {
    const cursor = this.cursor(name, needle);
    return (await this.at<{ contents: { value: string } } | null>("textDocument/hover", cursor))?.contents.value;
  }

  actions(name: string, needle: string): Promise<CodeAction[]> {
    return this.at("textDocument/codeAction", this.cursor(name, needle));
  }

  run(command: Omit<Command, "title"> | undefined): Promise<unknown> {
    return this.connection.sendRequest("workspace/executeCommand", command);
  }

  label(name: string, needle: string): Promise<unknown> {
    return this.run({ command: ServerCommand.labelPredicate, arguments: [this.cursor(name, needle)] });
  }

  private buffer(uri: string): TextDocument {
    const buffer =
      this.buffers.get(uri) ?? TextDocument.create(uri, "", 1, readFileSync(URI.parse(uri).fsPath, "utf8"));
    this.buffers.set(uri, buffer);
    return buffer;
  }

  private openUri(uri: string, languageId = LANGUAGES[path.extname(uri)]): void {
    const buffer = this.buffer(uri);
    this.opened.add(uri);
    const textDocument = { uri, languageId, version: buffer.version, text: buffer.getText() };
    void this.connection.sendNotification("textDocument/didOpen", { textDocument });
  }

  private change(uri: string, edits: readonly TextEdit[]): void {
    const buffer = this.buffer(uri);
    const version = buffer.version + 1;
    const contentChanges = edits
      .toSorted((a, b) => buffer.offsetAt(a.range.start) - buffer.offsetAt(b.range.start))
      .reverse()
      .map(({ range, newText }) => ({ range, text: newText }));
    TextDocument.update(buffer, contentChanges, version);
    if (!this.opened.has(uri)) return;
    void this.connection.sendNotification("textDocument/didChange", { textDocument: { uri, version }, contentChanges });
  }

  private apply(edit: WorkspaceEdit): boolean {
    this.edits.push(edit);
    for (const change of edit.documentChanges ?? []) {
      if (!TextDocumentEdit.is(change)) {
        if (change.kind === "create") writeFileSync(URI.parse(change.uri).fsPath, "", { flag: "a" });
        continue;
      }
      const { uri, version } = change.textDocument;
      if (version !== null && version !== this.buffer(uri).version) return false;
      const edits = (change.edits as TextEdit[]).filter(
        ({ range, newText }) => newText !== "" || JSON.stringify(range.start) !== JSON.stringify(range.end),
      );
      if (!this.options.plain && !this.opened.has(uri)) this.openUri(uri);
      if (edits.length > 0) this.change(uri, edits);
    }
    return true;
  }
}
