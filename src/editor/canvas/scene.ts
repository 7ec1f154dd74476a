import type { Signal } from '@preact/signals';
import { LGraph, LGraphNode, LiteGraph } from 'litegraph.js/build/litegraph.core.js';
import { groupBy } from '../../document/group-by';
import type { OutputFacts } from '../../compiler/build';
import { keyOf, literalKey, outputKey } from '../../compiler/expand';
import { annotationsOf, updateAnnotation, type Annotation, type AnnotationPlace } from '../../document/annotations';
import { mapNodes, placeNodes, type WireEnd } from '../../document/edits';
import type { Problem } from '../../document/problems';
import { GROUP_INPUT, type Graph, type GraphNode, type Pair } from '../../document/types';
import { referencesOf, resolveReference, type WireSource } from '../../document/wires';
import { isGroup, type NodeDefinition } from '../../sdk/node';
import { categoryOf } from '../appearance';
import { nameIn } from '../node-names';
import type { EditorStore } from '../store';
import { clamp } from '../../geometry/clamp';
import { gapBetween } from '../../geometry/segments';
import { boxAt, type Rectangle } from './geometry';
import { dropsFor } from './growth';
import { hintFor } from './hints';
import { partsOf, wiringOf, type Part, type Wiring } from './parts';
import type { Placement } from './placing';
import type { Router } from './routing';
import { layoutOfNode, type Circumstances, type NodeLayout } from './shape';
import type { WirePath } from './wire-path';
import { zonesOf, type Zone } from './zones';

LiteGraph.MAX_NUMBER_OF_NODES = Infinity;
// Our title bar is part of the node's box.
LiteGraph.NODE_TITLE_HEIGHT = 0;

/** litegraph keeps positions in 32 bits, which lose whole pixels further out. */
const FURTHEST = 1e6;
/** A wire longer than this is hard to follow. */
const FAR = 500;

export interface Port {
  readonly node: string;
  readonly side: 'in' | 'out';
  readonly name: string;
}

export class SceneNode extends LGraphNode {
  /** What each output carries, as far as the compiler could tell. */
  readonly facts = new Map<string, OutputFacts>();
  readonly wiredOutputs = new Set<string>();
  readonly arriving = new Map<string, OutputFacts>();
  /** By input, the name of a source whose wire is hard to follow. */
  readonly farSources = new Map<string, string>();

  constructor(
    readonly nodeId: string,
    /** Its id with those of the groups that lead to it. */
    readonly key: string,
    readonly caption: string,
    readonly data: GraphNode,
    readonly definition: NodeDefinition | undefined,
    readonly category: string,
    readonly shape: NodeLayout,
    readonly problems: readonly Problem[],
  ) {
    super();
    this.size = [shape.width, shape.height];
  }

  get box(): Rectangle {
    return { x: this.pos[0]!, y: this.pos[1]!, width: this.shape.width, height: this.shape.height };
  }

  moveTo([x, y]: Pair): void {
    this.pos = [clamp(x, -FURTHEST, FURTHEST), clamp(y, -FURTHEST, FURTHEST)];
  }

  portAt(side: Port['side'], name: string): Pair | undefined {
    const row = (side === 'in' ? this.shape.inputs : this.shape.outputs).find((other) => other.name === name);
    return row && [this.pos[0]! + (side === 'in' ? 0 : this.shape.width), this.pos[1]! + row.y];
  }

  /** How a wire from one of its outputs is written. A group's inputs are named, since their order may change. */
  sourceFor(output: string): WireSource {
    const isFirst = output === Object.keys(this.definition?.outputs ?? {})[0] && this.data.type !== GROUP_INPUT;
    return isFirst || output === '' ? { node: this.nodeId } : { node: this.nodeId, output };
  }
}

export interface SceneWire {
  readonly key: string;
  readonly from: SceneNode;
  readonly output: string;
  readonly to: SceneNode;
  readonly end: WireEnd;
  readonly facts: OutputFacts;
  /** Its way round the nodes, as they stood when the scene was built. */
  route?: WirePath;
}

export interface SceneAnnotation extends AnnotationPlace {
  readonly key: string;
  readonly text: string;
  box: Rectangle;
}

/** A wire of a node that is being dragged is a plain curve. */
export function pathOf(wire: SceneWire): WirePath {
  const { route } = wire;
  const from = wire.from.portAt('out', wire.output)!;
  const to = wire.to.portAt('in', wire.end.input)!;
  const isAt = (a: Pair, b: Pair): boolean => a[0] === b[0] && a[1] === b[1];
  return route && isAt(route.from, from) && isAt(route.to, to) ? route : { from, to };
}

export function annotationOf({ text, box }: Pick<SceneAnnotation, 'text' | 'box'>): Annotation {
  const whole = (a: number, b: number): Pair => [Math.round(a), Math.round(b)];
  return { text, position: whole(box.x, box.y), size: whole(box.width, box.height) };
}

/** What the canvas remembers about a graph, and keeps out of the file. */
export interface GraphMemory {
  readonly placement: Placement;
  readonly router: Router;
  /** The nodes that show all of their inputs. */
  readonly showingAll: Signal<ReadonlySet<string>>;
}

/** The open graph as litegraph sees it. It is built afresh after each edit, and never read back into the document. */
export class CanvasScene extends LGraph {
  readonly nodes = new Map<string, SceneNode>();
  /** By their keys. */
  readonly wires = new Map<string, SceneWire>();
  readonly annotations: readonly SceneAnnotation[];
  /** Where each node stands, wherever a drag has it just now. */
  private readonly positions: ReadonlyMap<string, Pair>;
  readonly wiring: Wiring;
  readonly parts: readonly Part[];
  readonly zones: readonly Zone[];
  /** The notes that do not stand where the file has them. */
  private readonly notePositions: ReadonlyMap<SceneAnnotation, Pair>;

  constructor(store: EditorStore, { placement, router, showingAll }: GraphMemory, runProblems: readonly Problem[]) {
    super();
    const { graph, trail } = store.open.value;
    const { facts, problems } = store.analysis.value;
    const definitions = store.definitions.value;
    const ends = wireEndsOf(graph);
    const askedFor = groupBy(ends, ({ source }) => source.node);
    const here = [...problems, ...runProblems].filter(({ path }) => trail.every((id, depth) => path?.[depth] === id));
    const faults = groupBy(here, ({ path }) => path?.[trail.length]);
    const shapeOf = (id: string, isFolded: boolean, given?: Circumstances): NodeLayout =>
      layoutOfNode(graph.nodes[id]!, store.definitionOf(graph.nodes[id]!), {
        ...given,
        isFolded,
        hint: hintFor(store, graph.nodes[id]!),
        askedFor: askedFor.get(id)?.map(({ source }) => source.output ?? ''),
      });
    const listed = annotationsOf(graph);
    placement.complete({
      graph,
      definitions,
      shapeOf,
      notes: listed.filter(({ isLoose }) => isLoose).map(({ index, size }) => ({ index, height: size[1] })),
      annotations: listed.filter(({ isLoose }) => !isLoose).map(({ position, size }) => boxAt(position, size)),
    });

    const heights = new Map<SceneNode, { placed: number; lasting: number }>();
    for (const [id, data] of Object.entries(graph.nodes)) {
      const definition = store.definitionOf(data);
      const own = (faults.get(id) ?? []).map((problem) => seenFrom(trail.length, problem));
      const isFolded = placement.isFolded(id, data);
      const showsAll = showingAll.value.has(id);
      const resting = shapeOf(id, isFolded);
      const shape = showsAll || own.length > 0 ? shapeOf(id, isFolded, { showsAll, problems: own }) : resting;
      const category = definition ? categoryOf(data.type, store.library) : '';
      const key = keyOf([...trail, id]);
      const node = new SceneNode(id, key, nameIn(graph, id, definitions), data, definition, category, shape, own);
      const giver = data.type === GROUP_INPUT ? keyOf(trail) : definition && isGroup(definition) ? outputKey(key) : key;
      const declared = Object.entries(definition?.outputs ?? {}).map(([name, type]) => ({ name, type }));
      for (const { name, type } of [...declared, ...shape.outputs]) {
        node.facts.set(name, facts.get(literalKey(giver, name)) ?? { type, rate: 'constant' });
      }
      const position = placement.positionOf(id, data)!;
      node.moveTo(position);
      const lasting = (data.folded === false ? shapeOf(id, true) : resting).height;
      heights.set(node, { placed: placement.restingHeight(id, position, lasting), lasting });
      this.nodes.set(id, node);
      this.add(node);
    }
    this.annotations = listed.map(({ kind, index, text, position, size, isLoose }) => {
      const place = isLoose ? placement.positionOfNote(index) : position;
      const [x, y, width, height] = [...place, ...size].map((value) => clamp(value, -FURTHEST, FURTHEST));
      const box = { x: x!, y: y!, width: width!, height: height! };
      return { kind, index, text, key: `${kind} ${index}`, box };
    });
    // What a new row pushes aside stays there. What a warning or an unfolding pushes comes back with it.
    const pushed = this.makeWay((node) => ({
      restingHeight: heights.get(node)!.placed,
      height: heights.get(node)!.lasting,
    }));
    this.positions = new Map(
      [...this.nodes].map(([id, node]): [string, Pair] => [
        id,
        pushed.has(node) ? cornerOf(node.box) : placement.positionOf(id, node.data)!,
      ]),
    );
    this.notePositions = new Map(
      this.annotations
        .filter((note, index) => pushed.has(note) || listed[index]!.isLoose)
        .map((note) => [note, cornerOf(note.box)]),
    );
    this.makeWay((node) => ({ restingHeight: heights.get(node)!.lasting, height: node.shape.height }));
    this.wiring = wiringOf(graph);
    this.parts = partsOf(graph, definitions, this.wiring);
    this.zones = zonesOf(
      this.parts,
      (id) => this.nodes.get(id)!.box,
      this.notes.map(({ box }) => box),
    );
    for (const { source, end } of ends) this.addWire(source, end);
    this.route(router);
  }

  /** The graph with the layout that is shown written into it. */
  settled<G extends Graph>(graph: G): G {
    const folded = mapNodes(graph, (node, id) =>
      this.nodes.get(id)?.shape.isFolded && !node.position ? { ...node, folded: true } : node,
    );
    return [...this.notePositions].reduce(
      (result, [note, position]) => updateAnnotation(result, note, { position }),
      placeNodes(folded, this.positions),
    );
  }

  /** Nothing is executed here, and sorting the nodes after each one would take quadratic time. */
  override updateExecutionOrder(): void {}

  get boxes(): Rectangle[] {
    return [...this.nodeBoxes, ...this.annotations.map(({ box }) => box)];
  }

  get nodeBoxes(): Rectangle[] {
    return [...this.nodes.values()].map(({ box }) => box);
  }

  wiresAt(id: string): SceneWire[] {
    return [...this.wires.values()].filter(({ from, to }) => from.nodeId === id || to.nodeId === id);
  }

  /** Moves what a node that has grown would cover, and returns all that moved. */
  private makeWay(
    growthOf: (node: SceneNode) => { restingHeight: number; height: number },
  ): Set<SceneNode | SceneAnnotation> {
    const items = [...this.nodes.values(), ...this.notes];
    const drops = dropsFor(
      items.map((item) => ({
        ...item.box,
        ...(item instanceof SceneNode ? growthOf(item) : { restingHeight: item.box.height }),
      })),
    );
    for (const [index, item] of items.entries()) {
      const box = { ...item.box, y: item.box.y + drops[index]! };
      if (item instanceof SceneNode) item.moveTo([box.x, box.y]);
      else item.box = box;
    }
    return new Set(items.filter((_, index) => drops[index]! > 0));
  }

  private get notes(): SceneAnnotation[] {
    return this.annotations.filter(({ kind }) => kind === 'notes');
  }

  private addWire(source: WireSource, end: WireEnd): void {
    const from = this.nodes.get(source.node);
    const to = this.nodes.get(end.node)!;
    if (!from || from === to) return;
    const { outputs } = from.shape;
    const output = (outputs.find(({ name }) => name === source.output) ?? outputs[0]!).name;
    const facts = from.facts.get(output)!;
    const key = JSON.stringify(end);
    from.wiredOutputs.add(output);
    to.arriving.set(end.input, facts);
    this.wires.set(key, { key, from, output, to, end, facts });
  }

  private route(router: Router): void {
    const wires = [...this.wires.values()];
    const homes = new Map(this.parts.flatMap(({ key, own }) => own.map((id) => [id, key] as const)));
    const boxes = [...this.nodeBoxes, ...this.notes.map(({ box }) => box)];
    for (const [index, route] of router.route(wires.map(pathOf), boxes).entries()) {
      const wire = wires[index]!;
      wire.route = route;
      const isApart = homes.get(wire.from.nodeId) !== homes.get(wire.to.nodeId);
      if (isApart || route.to[0] < route.from[0] || gapBetween(route.from, route.to) > FAR) {
        wire.to.farSources.set(wire.end.input, wire.from.caption);
      }
    }
  }
}

function cornerOf({ x, y }: Rectangle): Pair {
  return [Math.round(x), Math.round(y)];
}

function wireEndsOf(graph: Graph): { source: WireSource; end: WireEnd }[] {
  return Object.entries(graph.nodes).flatMap(([node, { inputs = {} }]) =>
    Object.entries(inputs).flatMap(([input, entry]) =>
      referencesOf(entry).map((from, index) => ({
        source: resolveReference(graph, from),
        end: { node, input, index },
      })),
    ),
  );
}

/** A problem inside a group is shown on the group's node. */
function seenFrom(depth: number, problem: Problem): Problem {
  const isInside = problem.path!.length > depth + 1;
  return isInside ? { ...problem, input: undefined, message: `Inside: ${problem.message}` } : problem;
}
