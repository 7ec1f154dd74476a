import type { Signal } from '@preact/signals';
import { LGraph, LGraphNode, LiteGraph } from 'litegraph.js/build/litegraph.core.js';
import type { OutputFacts } from '../../compiler/build';
import { keyOf, literalKey, outputKey } from '../../compiler/expand';
import { annotationsOf, type Annotation, type AnnotationPlace } from '../../document/annotations';
import type { WireEnd } from '../../document/edits';
import type { Problem } from '../../document/problems';
import { getOwn, GROUP_INPUT, type Graph, type GraphNode, type Pair } from '../../document/types';
import { referencesOf, resolveReference, type WireSource } from '../../document/wires';
import { isGroup, type NodeDefinition, type NodeLibrary } from '../../sdk/node';
import { categoryOf } from '../appearance';
import { nameIn } from '../node-names';
import type { EditorStore } from '../store';
import { clamp } from '../../geometry/clamp';
import { boundsOf, freePlace, overlap, type Rectangle } from './geometry';
import { arrange } from './layout';
import { PORT_HINTS } from './port-hints';
import { layoutOfNode, type NodeLayout } from './shape';

LiteGraph.MAX_NUMBER_OF_NODES = Infinity;
// Our title bar is part of the node's box.
LiteGraph.NODE_TITLE_HEIGHT = 0;

/** litegraph keeps positions in 32 bits, which lose whole pixels further out. */
const FURTHEST = 1e6;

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
    this.outputs = shape.outputs.map(({ y }) => ({ type: 0, links: null, pos: [shape.width, y] }));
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
}

export interface SceneAnnotation extends AnnotationPlace {
  readonly key: string;
  readonly text: string;
  box: Rectangle;
}

export function endsOf({ from, output, to, end }: SceneWire): [Pair, Pair] {
  return [from.portAt('out', output)!, to.portAt('in', end.input)!];
}

export function annotationOf({ text, box }: Pick<SceneAnnotation, 'text' | 'box'>): Annotation {
  const whole = (a: number, b: number): Pair => [Math.round(a), Math.round(b)];
  return { text, position: whole(box.x, box.y), size: whole(box.width, box.height) };
}

/** What the canvas remembers about a graph, and keeps out of the file. */
export interface GraphMemory {
  /** Where the nodes that have no position were put. */
  readonly places: Map<string, Pair>;
  readonly unfolded: Signal<ReadonlySet<string>>;
}

/** The open graph as litegraph sees it. It is built afresh after each edit, and never read back into the document. */
export class CanvasScene extends LGraph {
  readonly nodes = new Map<string, SceneNode>();
  /** By litegraph's link id. */
  readonly wires = new Map<number, SceneWire>();
  readonly annotations: readonly SceneAnnotation[];
  /** Where the document or the automatic layout has each node, wherever a drag has it just now. */
  readonly positions: ReadonlyMap<string, Pair>;

  constructor(store: EditorStore, memory: GraphMemory, runProblems: readonly Problem[]) {
    super();
    const { graph, trail } = store.open.value;
    const { facts, problems } = store.analysis.value;
    const ends = wireEndsOf(graph);
    const askedFor = groupBy(ends, ({ source }) => source.node);
    const here = [...problems, ...runProblems].filter(({ path }) => trail.every((id, depth) => path?.[depth] === id));
    const faults = groupBy(here, ({ path }) => path?.[trail.length]);

    for (const [id, data] of Object.entries(graph.nodes)) {
      const definition = store.definitionOf(data);
      const own = (faults.get(id) ?? []).map((problem) => seenFrom(trail.length, problem));
      const shape = layoutOfNode(data, definition, {
        isUnfolded: memory.unfolded.value.has(id),
        problems: own,
        hint: store.open.value.isEditable ? getOwn(PORT_HINTS, data.type) : undefined,
        askedFor: askedFor.get(id)?.map(({ source }) => source.output ?? ''),
      });
      const category = definition ? categoryOf(data.type, store.library) : '';
      const key = keyOf([...trail, id]);
      const node = new SceneNode(
        id,
        key,
        nameIn(graph, id, store.definitions.value),
        data,
        definition,
        category,
        shape,
        own,
      );
      const giver = data.type === GROUP_INPUT ? keyOf(trail) : definition && isGroup(definition) ? outputKey(key) : key;
      for (const { name, type } of shape.outputs) {
        node.facts.set(name, facts.get(literalKey(giver, name)) ?? { type, rate: 'constant' });
      }
      this.nodes.set(id, node);
      this.add(node);
    }
    this.annotations = annotationsOf(graph).map(({ kind, index, text, position, size }) => {
      const [x, y, width, height] = [...position, ...size].map((value) => clamp(value, -FURTHEST, FURTHEST));
      return { kind, index, text, key: `${kind} ${index}`, box: { x: x!, y: y!, width: width!, height: height! } };
    });
    this.place(graph, memory.places, ends, store.library);
    this.positions = new Map([...this.nodes].map(([id, { data }]) => [id, data.position ?? memory.places.get(id)!]));
    for (const { source, end } of ends) this.addWire(source, end);
  }

  /** Nothing is executed here, and sorting the nodes after each wire would take quadratic time. */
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

  private place(
    graph: Graph,
    places: Map<string, Pair>,
    ends: ReturnType<typeof wireEndsOf>,
    library: NodeLibrary,
  ): void {
    const heights = new Map<string, number>();
    const taken = this.annotations.map(({ box }) => box);
    for (const [id, node] of this.nodes) {
      const position = node.data.position ?? places.get(id);
      if (position) {
        node.moveTo(position);
        taken.push(node.box);
      } else heights.set(id, node.shape.height);
    }
    // A feature that was drawn in the viewport goes beside the node that it feeds.
    const [lone, ...others] = heights.keys();
    const fed =
      others.length === 0 ? ends.find(({ source, end }) => source.node === lone && end.node !== lone) : undefined;
    if (fed) {
      const node = this.nodes.get(lone!)!;
      const { x, y } = this.nodes.get(fed.end.node)!.box;
      node.moveTo(freePlace({ ...node.box, x: x - node.shape.width - 48, y }, taken));
      if (!taken.some((box) => overlap(box, node.box))) return void places.set(lone!, [node.box.x, node.box.y]);
    }
    const above = boundsOf(taken);
    for (const [id, [x, y]] of arrange(graph, heights, library)) {
      places.set(id, above ? [Math.round(above.x + x), Math.round(above.y + above.height + 24 + y)] : [x, y]);
      this.nodes.get(id)!.moveTo(places.get(id)!);
    }
  }

  private addWire(source: WireSource, end: WireEnd): void {
    const from = this.nodes.get(source.node);
    const to = this.nodes.get(end.node)!;
    if (!from) return;
    const named = from.shape.outputs.findIndex(({ name }) => name === (source.output ?? ''));
    const slot = Math.max(0, named);
    const output = from.shape.outputs[slot]!.name;
    // A litegraph input holds one link, so an input with many wires is many slots in one place.
    const { y } = to.shape.inputs.find(({ name }) => name === end.input)!;
    const link = from.connect(slot, to, to.inputs.push({ type: 0, link: null, pos: [0, y] }) - 1);
    if (!link) return;
    const facts = from.facts.get(output)!;
    from.wiredOutputs.add(output);
    to.arriving.set(end.input, facts);
    this.wires.set(link.id, { key: JSON.stringify(end), from, output, to, end, facts });
  }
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

// Node 20 has no Map.groupBy, and neither have the browsers of its time.
function groupBy<Item, Key>(items: readonly Item[], keyFor: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyFor(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
