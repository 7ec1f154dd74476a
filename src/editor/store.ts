import { batch, computed, signal, type ReadonlySignal } from '@preact/signals';
import { GraphBuild, type OutputFacts } from '../compiler/build';
import { boundaryDefinition, definitionsFor, type Definitions } from '../compiler/definitions';
import { expand, type FlatGraph } from '../compiler/expand';
import { putGroup, withoutAbandonedGroups } from '../document/grouping';
import { History } from '../document/history';
import { sameMeaning } from '../document/meaning';
import { orElse, type Problem } from '../document/problems';
import { getOwn, GROUP_PREFIX, groupOf, type Graph, type GraphDocument, type GraphNode } from '../document/types';
import type { Box } from '../geometry/world-fit';
import type { Field } from '../ir/scene';
import { adaptedTo, isGroup, type GroupDefinition, type NodeDefinition, type NodeLibrary } from '../sdk/node';
import { changeBetween, type Change } from './changes';
import type { SliderMark } from './panels/fields/field';

/** The graph that the canvas shows: the document's own, or a group that was entered. */
export interface OpenGraph {
  readonly graph: Graph;
  /** The ids of the group nodes that lead to it. */
  readonly trail: readonly string[];
  readonly group: GroupDefinition | undefined;
  /** False inside a built-in rule. */
  readonly isEditable: boolean;
}

export interface Analysis {
  readonly problems: readonly Problem[];
  /** By `literalKey(keyOf(path), output)`. */
  readonly facts: ReadonlyMap<string, OutputFacts>;
}

/** The document and what is open and selected in it. Every edit goes through here, so every edit can be undone. */
export class EditorStore {
  private readonly history;
  /** The ids of the group nodes that have been entered. */
  readonly trail = signal<readonly string[]>([]);
  /** Ids within the open graph. */
  readonly selection = signal<ReadonlySet<string>>(new Set());
  /** A node of the open graph that a panel has added without selecting it. The canvas brings it into view. */
  readonly toShow = signal<{ readonly id: string } | undefined>(undefined);
  readonly document: ReadonlySignal<GraphDocument> = computed(() => this.history.value.present);
  readonly canUndo: ReadonlySignal<boolean> = computed(() => this.history.value.canUndo);
  readonly canRedo: ReadonlySignal<boolean> = computed(() => this.history.value.canRedo);
  /** Counts the documents that have been loaded, which tells a load from an edit. */
  readonly loads = signal(0);
  /** The document as it was when its meaning last changed. Moving nodes, frames and notes leaves it alone. */
  readonly meaning: ReadonlySignal<GraphDocument> = computed(() => {
    const document = this.document.value;
    if (!this.meant || !sameMeaning(this.meant, document)) this.meant = document;
    return this.meant;
  });
  readonly definitions: ReadonlySignal<Definitions> = computed(() =>
    orElse(
      () => definitionsFor(this.meaning.value, this.library),
      () => this.library,
    ),
  );
  /** While a lesson is followed, the only node types to offer, in its order. */
  readonly palette = signal<readonly string[] | undefined>(undefined);
  /** The pictures of terrain nodes, by node key. The app has them drawn. */
  readonly thumbnails = signal<ReadonlyMap<string, ImageBitmap>>(new Map());
  /** By the id of a top-level node, a dot and an input. A feature keeps them true. */
  readonly marks = signal<ReadonlyMap<string, SliderMark>>(new Map());
  /** The land as it was last baked, which new nodes are placed on. The app keeps it up to date. */
  readonly ground = signal<Field | undefined>(undefined);
  /** Round each mesh and solid as it was last drawn, which new shapes keep above. */
  readonly standing = signal<readonly Box[]>([]);
  /** What the palette and the search list. */
  readonly offered: ReadonlySignal<readonly NodeDefinition[]> = computed(() => {
    const definitions = this.definitions.value;
    return this.palette.value?.flatMap((type) => definitions.get(type) ?? []) ?? [...definitions.values()];
  });
  readonly open: ReadonlySignal<OpenGraph> = computed(() => this.follow(this.trail.value));
  readonly analysis: ReadonlySignal<Analysis> = computed(() =>
    orElse(
      () => this.analyse(expand(this.meaning.value, this.library)),
      ({ problems }) => ({ problems, facts: new Map() }),
    ),
  );
  /** Where the last undo or redo happened, for the canvas to bring into view. */
  readonly lastChange = signal<Change | undefined>(undefined);
  /** The trail that was open when each version of the document was made. */
  private readonly madeAt = new WeakMap<GraphDocument, readonly string[]>();
  private meant: GraphDocument | undefined;
  private built: (Analysis & { structure: string }) | undefined;

  constructor(
    readonly library: NodeLibrary,
    document: GraphDocument,
  ) {
    this.history = signal(History.startingAt(document));
  }

  /** `undefined` for a type that this version does not know. */
  definitionOf(node: GraphNode): NodeDefinition | undefined {
    return (
      boundaryDefinition(node.type, this.open.value.group) ?? adaptedTo(node, this.definitions.value.get(node.type))
    );
  }

  /** Edits that follow each other with the same `gesture` are one step of undo, until `endGesture`. */
  edit(change: (document: GraphDocument) => GraphDocument, gesture?: string): void {
    const history = this.history.peek();
    // A lesson may offer a group that the graph has no node of.
    const isOffered = (name: string): boolean => this.palette.peek()?.includes(GROUP_PREFIX + name) === true;
    const document = withoutAbandonedGroups(history.present, change(history.present), isOffered);
    if (document !== history.present) this.madeAt.set(document, this.trail.peek());
    this.history.value = history.record(document, gesture);
  }

  /** Sets keys of the document that undo should leave alone, such as a student's answers. */
  amend(keys: Partial<GraphDocument>): void {
    this.history.value = this.history.peek().map((document) => ({ ...document, ...keys }));
  }

  /** Edits the open graph. It does nothing inside a built-in rule. */
  editGraph(change: <G extends Graph>(graph: G) => G, gesture?: string): void {
    this.edit((document) => this.withOpenGraph(document, change), gesture);
  }

  /** What a document would be after a change to the open graph. */
  withOpenGraph(document: GraphDocument, change: <G extends Graph>(graph: G) => G): GraphDocument {
    const { group, isEditable } = this.open.peek();
    if (!isEditable) return document;
    if (!group) return change(document);
    const name = group.type.slice(GROUP_PREFIX.length);
    const before = getOwn(document.groups, name)!;
    const after = change(before);
    return after === before ? document : putGroup(document, name, after);
  }

  /** Analyses a document that is not the open one, to see whether an edit would work. */
  tryOut(document: GraphDocument): Analysis {
    return orElse<Analysis>(
      () => {
        const flat = expand(document, this.library);
        const build = new GraphBuild(flat);
        return { problems: [...flat.problems, ...build.problems], facts: build.facts() };
      },
      ({ problems }) => ({ problems, facts: new Map() }),
    );
  }

  /** Returns a function that puts the document and its history back as they are now, for a cancelled drag. */
  checkpoint(): () => void {
    const history = this.history.peek();
    return () => void (this.history.value = history);
  }

  endGesture(): void {
    this.history.value = this.history.peek().endGesture();
  }

  undo(): void {
    this.travel(this.history.peek().undo(), this.document.peek());
  }

  redo(): void {
    const history = this.history.peek().redo();
    this.travel(history, history.present);
  }

  /** Starts on another document, with a history of its own. */
  load(document: GraphDocument): void {
    batch(() => {
      this.history.value = History.startingAt(document);
      this.loads.value++;
      this.reveal([]);
    });
  }

  /** Opens the graph that holds the node at a path, and selects it. */
  reveal(path: readonly string[]): void {
    batch(() => {
      this.trail.value = path.slice(0, -1);
      this.selection.value = new Set(path.slice(-1));
    });
  }

  /** Goes as far along the trail as still exists, since an undo may have removed a group. */
  follow(trail: readonly string[]): OpenGraph {
    let open: OpenGraph = { graph: this.document.value, trail: [], group: undefined, isEditable: true };
    for (const id of trail) {
      const group = this.definitions.value.get(getOwn(open.graph.nodes, id)?.type ?? '');
      if (!group || !isGroup(group)) break;
      const stored = groupOf(this.document.value, group);
      open = { graph: stored ?? group, trail: [...open.trail, id], group, isEditable: stored !== undefined };
    }
    return open;
  }

  /** Steps through the history, opens the graph that changes and selects what does. `newer` is the later version. */
  private travel(history: History<GraphDocument>, newer: GraphDocument): void {
    const likely = [this.madeAt.get(newer) ?? [], this.trail.peek()];
    const change = changeBetween(this.document.peek(), history.present, likely);
    batch(() => {
      this.history.value = history;
      if (!change) return;
      if (JSON.stringify(change.trail) !== JSON.stringify(this.trail.peek())) this.trail.value = change.trail;
      this.selection.value = new Set(change.ids);
    });
    this.lastChange.value = change;
  }

  private analyse(flat: FlatGraph): Analysis {
    if (this.built?.structure !== flat.structure) {
      const build = new GraphBuild(flat);
      this.built = { structure: flat.structure, problems: build.problems, facts: build.facts() };
    }
    return { problems: [...flat.problems, ...this.built.problems], facts: this.built.facts };
  }
}
