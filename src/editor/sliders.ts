// A new Parameter, Toggle or other constant takes over what was typed into the input that it is wired to.

import { readLiteral } from '../compiler/literals';
import { putNode, typedValue, withInput } from '../document/edits';
import { newId } from '../document/grouping';
import { orElse } from '../document/problems';
import { getOwn, type Graph, type GraphNode, type Json, type Pair } from '../document/types';
import { sourcesOf } from '../document/upstream';
import { isWire, type WireSource } from '../document/wires';
import type { NodeDefinition } from '../sdk/node';
import type { InputSpec } from '../sdk/ports';
import { labelOf } from './appearance';
import { nameIn } from './node-names';
import { shownSpec } from '../compiler/slider-spec';
import type { EditorStore } from './store';

const VALUE_TYPES = ['float', 'vec3', 'number', 'bool'];
const AXES = ['x', 'y', 'z'];
/** Limits that are further apart make a poor slider. */
const WIDEST_LIMITS = 1000;

/** An input as a slider or a group's port would take it over. */
export interface HeldValue {
  readonly name: string;
  readonly spec: InputSpec;
  /** What it holds with no wire, if it holds anything. */
  readonly value: Json | undefined;
}

export function carriesValues({ type }: { readonly type: string }): boolean {
  return VALUE_TYPES.includes(type);
}

export function heldValue(store: EditorStore, node: GraphNode, name: string): HeldValue {
  const definition = store.definitionOf(node);
  const spec = shownSpec(node, definition, name, getOwn(definition?.inputs, name) ?? { type: 'any' });
  const typed = typedValue(node, name);
  const value =
    typed === undefined
      ? spec.default
      : orElse(
          () => readLiteral(spec, typed, {}),
          () => spec.default,
        );
  return { name, spec, value };
}

/** Whether an input shows a value that a wire could bring just as well. */
function isWirableValue(store: EditorStore, node: GraphNode, input: string): boolean {
  const { spec, value } = heldValue(store, node, input);
  return carriesValues(spec) && !spec.isForEditor && value !== undefined && !isWire(getOwn(node.inputs, input));
}

/** A Parameter's own value is a slider already, unless a group hides it from the blackboard. */
export function mayMakeSlider(store: EditorStore, node: GraphNode, input: string): boolean {
  const { group, isEditable } = store.open.peek();
  return (
    isEditable && isWirableValue(store, node, input) && !(store.definitionOf(node)?.role === 'parameter' && !group)
  );
}

export function mayExpose(store: EditorStore, node: GraphNode, input: string): boolean {
  return store.open.peek().group !== undefined && mayMakeSlider(store, node, input);
}

/** The input's own label, or that with its node's name where the label alone would not say whose it is. */
export function sliderTitle(store: EditorStore, graph: Graph, id: string, input: string): string {
  const others = Object.entries(graph.nodes).flatMap(([other, each]) => (other === id ? [] : [each]));
  const isShared = others.some((other) => {
    const definition = store.definitionOf(other);
    return definition?.role !== 'parameter' && getOwn(definition?.inputs, input);
  });
  const owner = nameIn(graph, id, store.definitions.peek());
  const label = labelOf(input);
  const isVague = input.length < 2 || input === 'value' || store.open.peek().group !== undefined;
  const own = getOwn(store.definitionOf(graph.nodes[id]!)?.inputs, input)?.label;
  const wanted = own ?? (isShared || isVague ? `${owner} ${label.toLowerCase()}` : label);
  const taken = new Set(
    [graph, store.document.peek()].flatMap(({ nodes }) => Object.values(nodes).map(({ title }) => title)),
  );
  let title = wanted;
  for (let count = 2; taken.has(title); count++) title = `${wanted} ${count}`;
  return title;
}

/** The input's own range where it has one, widened to hold the value. */
function rangeFor({ range, min = -Infinity, max = Infinity }: InputSpec, value: number): Pair {
  const reach = value === 0 ? 10 : 10 ** Math.ceil(Math.log10(2 * Math.abs(value)));
  const guess: Pair = [Math.max(min, value > 0 ? 0 : -reach), Math.min(max, reach)];
  const [low, high] = range ?? (max - min <= WIDEST_LIMITS ? [min, max] : guess);
  return [Math.min(low, value), Math.max(high, value)];
}

/** Fills in whatever has not been set on it. */
function asSliderFor(node: GraphNode, definition: NodeDefinition, held: HeldValue, title: string): GraphNode {
  const { spec } = held;
  const { type, default: usual } = definition.inputs.value!;
  const taken = held.value ?? (spec.type === 'vec3' ? [0, 0, 0] : usual!);
  const value = typedValue(node, 'value') ?? (type === 'bool' ? Boolean(taken) : taken);
  const hasRange = ['low', 'high'].some((end) => getOwn(node.inputs, end) !== undefined);
  const [low, high] = typeof value === 'number' && !hasRange ? rangeFor(spec, value) : [];
  const whole = (spec.integer && Number.isInteger(value)) || undefined;
  const named = { ...node, title: node.title ?? title };
  return Object.entries({ value, low, high, unit: spec.unit || undefined, whole })
    .filter(([name, entry]) => entry !== undefined && name in definition.inputs)
    .filter(([name]) => getOwn(node.inputs, name) === undefined)
    .reduce<GraphNode>((result, [name, entry]) => withInput(result, name, entry), named);
}

/** The inputs that would make an output give a value: one of the same name, or a vector's three parts. */
function inputsGiving({ inputs }: NodeDefinition, output: string, value: Json | undefined): [string, Json][] {
  if (!Array.isArray(value)) return [];
  if (getOwn(inputs, output)?.type === 'vec3') return [[output, value]];
  return String(Object.keys(inputs)) === String(AXES) ? AXES.map((axis, index) => [axis, value[index]]) : [];
}

function feedsAnything(graph: Graph, id: string): boolean {
  return Object.values(graph.nodes).some(({ inputs = {} }) =>
    Object.values(inputs).some((entry) => sourcesOf(graph, entry).includes(id)),
  );
}

/** Call it before the wire is made. A source that feeds something already is left alone. */
export function withValueTaken<G extends Graph>(
  store: EditorStore,
  graph: G,
  source: WireSource,
  id: string,
  input: string,
): G {
  const node = graph.nodes[source.node]!;
  const definition = store.definitionOf(node);
  const held = heldValue(store, graph.nodes[id]!, input);
  if (!definition || !carriesValues(held.spec) || feedsAnything(graph, source.node)) return graph;
  if (definition.role === 'parameter')
    return putNode(graph, source.node, asSliderFor(node, definition, held, sliderTitle(store, graph, id, input)));
  const entries = inputsGiving(definition, source.output ?? Object.keys(definition.outputs)[0]!, held.value);
  // A node that works on a vector, such as Take Off, is not a constant just because it has a port of that name.
  const isConstant = definition.role === 'target' || entries.length === AXES.length;
  if (!isConstant || entries.some(([name]) => getOwn(node.inputs, name) !== undefined)) return graph;
  return putNode(
    graph,
    source.node,
    entries.reduce((result, [name, value]) => withInput(result, name, value), node),
  );
}

/** A new Parameter or Toggle for an input, and an id for it. */
export function newSlider(store: EditorStore, held: HeldValue, title: string): { id: string; node: GraphNode } {
  const definition = [...store.library.values()].find(
    ({ role, outputs }) => role === 'parameter' && (outputs.value === 'bool') === (held.spec.type === 'bool'),
  )!;
  return {
    id: newId(store.document.peek(), nameFrom(title)),
    node: asSliderFor({ type: definition.type }, definition, held, title),
  };
}

/** "Max speed" is named `maxSpeed`. */
export function nameFrom(title: string): string {
  const words = title.match(/[\p{L}\d]+/gu) ?? ['value'];
  return words
    .map((word, index) => (index > 0 ? word[0]!.toUpperCase() : word[0]!.toLowerCase()) + word.slice(1))
    .join('');
}

/** A group's port is named after the node that it leads to or from, as in `cohesionWeight`. */
export function portNameFor(store: EditorStore, graph: Graph, id: string, port: string): string {
  const owner = nameIn(graph, id, store.definitions.peek()).toLowerCase();
  const label = labelOf(port).toLowerCase();
  return nameFrom(port === 'value' || owner.split(' ').includes(label) ? owner : `${owner} ${label}`);
}
