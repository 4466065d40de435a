// What every feature of the server is given, and the guarded ways in which it answers the client.
import {
  type CancellationToken,
  type ClientCapabilities,
  type CodeAction,
  type CodeActionParams,
  type Connection,
  Emitter,
  type Hover,
  type InitializeParams,
  type InlayHint,
  type Location,
  MessageType,
  type RequestType,
  type ServerCapabilities,
  ShowMessageNotification,
  ShowMessageRequest,
} from "vscode-languageserver";
import type { SegmentedDocument } from "../ide/document";
import { Focus } from "../ide/focus";
import { readSettings, type Settings } from "../ide/settings";
import { type Spot, spotAt } from "../ide/spot";
import type { WorkQueue } from "../ide/walk";
import { AskRequest, type Cursor, type InitializationOptions, type Question, type ThemeKind } from "../protocol";
import { InputError, type TextRange } from "../treebank/problem";
import { Background } from "./background";
import { Documents, fileOf } from "./documents";
import { Library } from "./library";
import { Problems } from "./problems";
import { Resourcer } from "./resources";

type Awaitable<Value> = Value | Promise<Value>;

export class ServerContext {
  /** Whether the client is Rolecall's own, which speaks protocol.ts. */
  readonly isExtended: boolean;
  readonly isTrusted: boolean;
  readonly client: ClientCapabilities;
  /** The first workspace folder, from which relative paths in settings count. */
  readonly root: string | undefined;
  /** Absent for a client that shows no pictures. */
  theme: ThemeKind | undefined;
  settings: Settings = readSettings(undefined);

  readonly documents: Documents;
  readonly library: Library;
  readonly resources: Resourcer;
  readonly problems: Problems;
  readonly background = new Background();
  readonly focus = new Focus();
  /** While there is one, it says which predicate is next. */
  queue: WorkQueue | undefined;
  private running: Promise<unknown> = Promise.resolve();

  /** What the features have offered. */
  readonly capabilities: ServerCapabilities = {};
  readonly commands = new Map<string, (argument: never) => Awaitable<unknown>>();
  /** The hovers of all of these are shown, one below the other. */
  readonly hovers: ((spot: Spot) => Hover | undefined)[] = [];
  readonly inlayHints: ((document: SegmentedDocument, range: TextRange) => Awaitable<InlayHint[] | undefined>)[] = [];
  /** Asked in turn, until one has an answer. */
  readonly references: ((spot: Spot, token: CancellationToken) => Promise<Location[] | undefined>)[] = [];
  readonly codeActions: ((params: CodeActionParams, spot: Spot | undefined) => Awaitable<CodeAction[]>)[] = [];
  /** Awaited in turn when a document has been saved, and before its companions are. */
  readonly saveListeners: ((document: SegmentedDocument) => Awaitable<void>)[] = [];
  /** Each gives further files to save along with these trees. */
  readonly savedAlong: ((trees: SegmentedDocument) => readonly string[])[] = [];
  /** For the rest, see `documents.onChange`, `documents.onDrop` and `library.onChange`. */
  readonly events = {
    open: new Emitter<SegmentedDocument>(),
    close: new Emitter<SegmentedDocument>(),
    /** The file of a document in use, open or not, has been written by someone. */
    disk: new Emitter<SegmentedDocument>(),
    settings: new Emitter<void>(),
    /** An action may have changed which predicates are reviewed. */
    review: new Emitter<void>(),
  };

  constructor(
    readonly connection: Connection,
    { capabilities, initializationOptions, rootUri, workspaceFolders }: InitializeParams,
  ) {
    const { extended = false, trusted = true, theme }: InitializationOptions = initializationOptions ?? {};
    const root = workspaceFolders?.[0]?.uri ?? rootUri;
    this.isExtended = extended;
    this.isTrusted = trusted;
    this.theme = theme;
    this.client = capabilities;
    this.root = root ? fileOf({ uri: root }) : undefined;
    this.documents = new Documents(extended);
    this.library = new Library(this.documents, (error) => this.log(error));
    this.resources = new Resourcer(this);
    this.problems = new Problems(this);
  }

  offer(capabilities: ServerCapabilities): void {
    Object.assign(this.capabilities, capabilities);
  }

  /** Answers a request once the open documents are paired. A failure is logged, and answered with null. */
  onRequest<Params, Result>(
    { method }: RequestType<Params, Result, unknown>,
    handle: (params: Params, token: CancellationToken) => Awaitable<NoInfer<Result> | undefined>,
  ): void {
    this.connection.onRequest(method, async (params: Params, token: CancellationToken) => {
      this.background.interrupt();
      this.background.giveWayTo(this.library.settled());
      await this.library.settled();
      return (await this.guard(() => handle(params, token))) ?? null;
    });
  }

  /** Runs commands one at a time, so that each sees the edits of the one before, however fast the keys come. */
  inTurn<Result>(job: () => Awaitable<Result>): Promise<Result | undefined> {
    const done = this.running.then(() => this.guard(job));
    this.running = done;
    return done;
  }

  /** An InputError is shown to the user. Any other failure is logged. */
  async guard<Result>(job: () => Awaitable<Result>): Promise<Result | undefined> {
    try {
      return await job();
    } catch (error) {
      if (error instanceof InputError) this.tell(error.message, MessageType.Warning);
      else this.log(error);
      return undefined;
    }
  }

  log(error: unknown): void {
    this.connection.console.error(error instanceof Error ? (error.stack ?? error.message) : String(error));
  }

  tell(message: string, type: MessageType = MessageType.Info): void {
    // VS Code makes a link of "[text](command:…)" in a notification, and messages quote users' text.
    void this.connection.sendNotification(ShowMessageNotification.type, {
      type,
      message: message.replaceAll("](", "]\u200b("),
    });
  }

  /** Gives the user's choice, or undefined. */
  async ask(question: Question): Promise<string | undefined> {
    if (this.isExtended) return (await this.connection.sendRequest(AskRequest, question)) ?? undefined;
    const answer = await this.connection.sendRequest(ShowMessageRequest.type, {
      type: MessageType.Warning,
      message: `${question.message}\n${question.detail}`,
      actions: [...question.choices, "Cancel"].map((title) => ({ title })),
    });
    return question.choices.find((choice) => choice === answer?.title);
  }

  /** What is at a position. Unless `waits` is false, the frames and the model have loaded by then. */
  async spotAt({ uri, position }: Cursor, waits = true): Promise<Spot | undefined> {
    const document = this.documents.served(uri);
    if (!document) return undefined;
    await this.library.visit(document, document.segmentAt(document.offsetAt(position)));
    if (waits) await this.resources.loaded();
    const offset = document.offsetAt(position);
    document.attention = offset;
    return spotAt(document, offset, this.library.pairingOf(document, document.segmentAt(offset)));
  }
}
