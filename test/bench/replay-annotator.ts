// An annotator who knows the gold roles and sees only what the editor shows. It never tries an action and undoes it.
import { coincide, nodesOf } from "../../server/src/ide/corrections";
import { moved } from "../../server/src/ide/position";
import { type TreeDocument, treeOf } from "../../server/src/ide/trees";
import { type Disagreement, disagreements } from "../../server/src/propbank/diff";
import { pointerTo } from "../../server/src/propbank/pointer";
import type { Argument, Proposition } from "../../server/src/propbank/proposition";
import { mergeSpans } from "../../server/src/propbank/spans";
import type { Cursor } from "../../server/src/protocol";
import {
  type Action,
  ActionRequest,
  ChoicesRequest,
  type Move,
  type PredicateState,
  ROLE_KEYS,
  type SentenceState,
  StateRequest,
} from "../../server/src/protocol/workbench";
import { traceChain } from "../../server/src/treebank/traces";
import { isEmpty, spanOf, type Tree, type TreeNode } from "../../server/src/treebank/tree";
import type { TestClient } from "../e2e/lsp/client";

export interface Tally {
  /** By kind, without those that only select a node. */
  readonly actions: Map<string, number>;
  selections: number;
  /** The fewest keys that make those selections. */
  moves: number;
  /** Beyond the one that opens the picker. */
  pickerKeys: number;
  /** Predicates that were accepted as they came. */
  atOnce: number;
  readonly times: number[];
}

const MOVES: readonly Move[] = [
  "parent",
  "child",
  "previousSister",
  "nextSister",
  "previousCandidate",
  "nextCandidate",
];
/** Gold roles that overlap or repeat cannot be reached. The annotator gives up, and every try is counted. */
const MAX_CORRECTIONS = 12;

/** Links, and which traces are in a chain, are left out, as they are when roles are scored. */
export function differences(gold: readonly Proposition[], saved: readonly Proposition[]): Disagreement[] {
  return disagreements(gold, saved).filter(({ kind }) => kind !== "nodes" && kind !== "links");
}

export class Annotator {
  private cursor: Cursor;
  private state!: SentenceState;
  private readonly finished = new Set<Proposition>();

  constructor(
    private readonly client: TestClient,
    private readonly trees: TreeDocument,
    private readonly gold: readonly (readonly Proposition[])[],
    private readonly tally: Tally,
  ) {
    this.cursor = { uri: trees.uri, position: trees.positionAt(trees.counted[0].offset) };
  }

  async annotate(): Promise<void> {
    let hasMore = await this.act({ kind: "accept" });
    while (hasMore) {
      const gold = this.gold[this.state.number].find(({ word }) => word === this.state.focus);
      hasMore = await (gold ? this.finish(gold) : this.act({ kind: "mark", mark: "not-a-predicate" }));
    }
    // Each predicate that the model overlooked costs a jump to its sentence, too.
    for (const [number, propositions] of this.gold.entries()) {
      for (const gold of propositions.filter((own) => !this.finished.has(own))) {
        const segment = this.trees.counted[number];
        this.cursor = { ...this.cursor, position: this.trees.positionAt(segment.offset + treeOf(segment).root.start) };
        this.count("jump to a sentence");
        await this.look();
        await this.select(this.tree.words[gold.word]);
        await this.act({ kind: "addPredicate" });
        await this.finish(gold);
      }
    }
  }

  private get tree(): Tree {
    return treeOf(this.trees.counted[this.state.number]);
  }

  private get focus(): PredicateState | undefined {
    return this.state.predicates.find(({ word }) => word === this.state.focus);
  }

  private async finish(gold: Proposition): Promise<boolean> {
    let corrections = 0;
    while (corrections < MAX_CORRECTIONS && (await this.correct(gold))) corrections++;
    if (corrections === 0 && this.focus?.status === "suggested") this.tally.atOnce++;
    this.finished.add(gold);
    return this.act({ kind: "accept" });
  }

  /** The roleset first, then the particles, then the numbered roles, and last what is left over. */
  private async correct(gold: Proposition): Promise<boolean> {
    const { tree, focus } = this;
    if (!focus) return false;
    const shown = {
      ...gold,
      roleset: focus.roleset,
      rel: this.spansOf(focus.rel),
      args: focus.args.map((own) => this.argumentOf(own)),
    };
    const found = differences([gold], [shown]);
    if (found.length === 0) return false;
    if (found.some(({ kind }) => kind === "roleset")) {
      await this.pick("rolesets", gold.roleset ?? "");
      await this.act({ kind: "setRoleset", roleset: gold.roleset ?? "" });
    } else if (found.some(({ kind }) => kind === "rel")) {
      const isIn = ({ rel }: Proposition, word: number): boolean =>
        rel.some(({ start, end }) => start <= word && word < end);
      await this.select(tree.words.find((_, word) => isIn(gold, word) !== isIn(shown, word)) ?? tree.root);
      await this.act({ kind: "particle" });
    } else {
      const [wanted] = found.flatMap(({ a }) => a.argument ?? []).sort((a, b) => a.role.localeCompare(b.role));
      await (wanted ? this.place(wanted, shown.args) : this.clear(nodesOf(tree, found[0].b.argument as Argument)[0]));
    }
    return true;
  }

  private async place(wanted: Argument, shown: readonly Argument[]): Promise<void> {
    const pieces = (argument: Argument): TreeNode[] =>
      nodesOf(this.tree, argument).filter((node) => !isEmpty(node) || argument.spans.length === 0);
    const has = (argument: Argument, node: TreeNode): boolean => pieces(argument).some((own) => coincide(own, node));
    const { role } = wanted;
    const overt = wanted.spans.length === 0 && shown.find((own) => own.role === role && own.spans.length > 0);
    if (overt) {
      const [antecedent] = pieces(overt);
      const isIndexed = pieces(wanted).some((trace) => !traceChain(this.tree, trace).every(isEmpty));
      if (!isIndexed) return this.clear(antecedent);
      await this.select(antecedent);
      await this.act({ kind: "link" });
      return;
    }
    const begun = shown.find((own) => own.role === role && pieces(wanted).some((node) => has(own, node)));
    const missing = begun && pieces(wanted).find((node) => !has(begun, node));
    const extra = begun && pieces(begun).find((node) => !has(wanted, node));
    if (extra) return this.clear(extra);
    await this.select(missing ?? pieces(wanted).findLast(isEmpty) ?? pieces(wanted)[0]);
    // Shift with a digit joins. Any other join goes through a picker of the arguments.
    if (missing && !/^ARG\d$/.test(role)) this.tally.pickerKeys += 1 + shown.indexOf(begun);
    if (!missing && !Object.values(ROLE_KEYS).includes(role)) await this.pick("roles", role);
    await this.act({ kind: missing ? (isEmpty(missing) ? "link" : "join") : "setRole", role });
  }

  private async clear(node: TreeNode): Promise<void> {
    await this.select(node);
    await this.act({ kind: "clearRole" });
  }

  private spansOf(ids: readonly number[]): Argument["spans"] {
    return mergeSpans(ids.map((id) => spanOf(this.tree.nodes[id])));
  }

  private argumentOf({ role, nodes }: PredicateState["args"][number]): Argument {
    return {
      role,
      spans: this.spansOf(nodes),
      pointer: pointerTo(
        nodes.map((id) => this.tree.nodes[id]),
        "*",
      ),
    };
  }

  /** Down to the choice or typing its name, whichever is shorter, and Enter. */
  private async pick(list: "roles" | "rolesets", name: string): Promise<void> {
    const choices = await this.client.connection.sendRequest(ChoicesRequest, this.cursor);
    const rank = choices?.[list].findIndex((choice) => choice.name === name) ?? -1;
    this.tally.pickerKeys += 1 + (rank < 0 ? name.length : Math.min(rank, name.length));
  }

  /** Walks there by the fewest moves. Any node with the same words will do. */
  private async select(goal: TreeNode): Promise<void> {
    const { tree, focus } = this;
    const args = focus?.args.map(({ nodes }) => nodes.map((id) => tree.nodes[id])) ?? [];
    const paths = new Map<TreeNode, Move[]>([[tree.nodes[this.state.selected.node], []]]);
    for (const [node, path] of paths) {
      if (coincide(node, goal)) {
        this.tally.selections += Math.min(1, path.length);
        this.tally.moves += path.length;
        for (const to of path) await this.send({ kind: "move", to });
        return;
      }
      for (const move of MOVES) {
        const next = moved({ tree, word: focus?.word, args }, node, move);
        if (next && !paths.has(next)) paths.set(next, [...path, move]);
      }
    }
    throw new Error(`No moves lead to node ${goal.id} of tree ${this.state.number} in ${this.trees.uri}.`);
  }

  private count(kind: string): void {
    this.tally.actions.set(kind, (this.tally.actions.get(kind) ?? 0) + 1);
  }

  /** Returns whether the cursor moved. */
  private act(action: Action): Promise<boolean> {
    this.count(action.kind);
    return this.send(action);
  }

  private async send(action: Action): Promise<boolean> {
    const start = performance.now();
    const outcome = await this.client.connection.sendRequest(ActionRequest, { cursor: this.cursor, action });
    this.tally.times.push(performance.now() - start);
    if (outcome?.refused && action.kind === "accept") throw new Error(outcome.message);
    this.cursor = outcome?.cursor ?? this.cursor;
    await this.look();
    return outcome?.cursor !== undefined;
  }

  private async look(): Promise<void> {
    const sentence = (await this.client.connection.sendRequest(StateRequest, this.cursor))?.sentence;
    if (!sentence) throw new Error(`The cursor is in no sentence of ${this.trees.uri}.`);
    this.state = sentence;
  }
}
