// Whether a wire is meant for a port, going by what each stands for: a force, a position, a velocity or a direction.

import { expand, keyOf, literalKey, outputKey, type FlatGraph, type FlatNode } from '../compiler/expand';
import { quantitiesIn } from '../compiler/quantities';
import { orElse } from '../document/problems';
import { getOwn, GROUP_INPUT, GROUP_OUTPUT, GROUP_PREFIX, type GraphDocument } from '../document/types';
import { isGroup, type NodeDefinition } from '../sdk/node';
import { declaredQuantity, mayBeVector, type Quantity } from '../sdk/quantities';
import type { EditorStore } from './store';

/** From worst to best. No gesture makes a wire that clashes, unless it is aimed at the very port. */
export const FIT = { clash: 0, odd: 1, unknown: 2, same: 3 } as const;

export function fitOf(given: Quantity | undefined, wanted: Quantity | undefined): number {
  if (!given || !wanted) return FIT.unknown;
  if (given === wanted) return FIT.same;
  const pair = [given, wanted];
  return given === 'force' || (pair.includes('position') && !pair.includes('offset')) ? FIT.clash : FIT.odd;
}

export function describeQuantity(quantity: Quantity): string {
  return `${quantity === 'offset' ? 'an' : 'a'} ${quantity}`;
}

/** What the wires of one document carry, and what the inputs that they reach are waiting for. */
class Flow {
  private readonly given: ReadonlyMap<string, Quantity | undefined>;
  private readonly takers = new Map<string, [FlatNode, string][]>();

  constructor(flat: FlatGraph | undefined) {
    this.given = flat ? quantitiesIn(flat) : new Map();
    for (const node of flat?.nodes.values() ?? []) {
      for (const [input, wires] of node.wires) {
        for (const key of wires.map((wire) => literalKey(wire.node, wire.output)))
          if (!this.takers.get(key)?.push([node, input])) this.takers.set(key, [[node, input]]);
      }
    }
  }

  givenAt(key: string, output: string): Quantity | undefined {
    return this.given.get(literalKey(key, output));
  }

  /** Follows an output through reroutes and the edges of groups, and if asked through maths that works on it alone. */
  wantedOf(key: string, output: string, passesMaths = false): Quantity | undefined {
    const reached = new Set([literalKey(key, output)]);
    for (const from of reached) {
      for (const [node, input] of this.takers.get(from) ?? []) {
        const wanted = declaredQuantity(input, node.inputs[input]!);
        if (wanted) return wanted;
        if (!node.primitive) reached.add(literalKey(node.key, input));
        else if (passesMaths && mayBeVector(node.inputs[input]!.type) && !this.hasKnownOperand(node))
          for (const [name, type] of Object.entries(node.outputs))
            if (mayBeVector(type) && !declaredQuantity(name, { type })) reached.add(literalKey(node.key, name));
      }
    }
    return undefined;
  }

  private hasKnownOperand({ wires }: FlatNode): boolean {
    return [...wires.values()].flat().some(({ node, output }) => this.givenAt(node, output));
  }
}

const flows = new WeakMap<GraphDocument | NodeDefinition, Flow>();
const ALONE = 'alone';

/** Of the whole document, or of one of its groups with nothing wired to it. */
function flowOf(store: EditorStore, group?: NodeDefinition): Flow {
  const meaning = store.meaning.peek();
  if (!flows.has(group ?? meaning)) {
    const document = group ? { ...meaning, nodes: { [ALONE]: { type: group.type } } } : meaning;
    const flat = orElse<FlatGraph | undefined>(
      () => expand(document, store.library),
      () => undefined,
    );
    flows.set(group ?? meaning, new Flow(flat));
  }
  return flows.get(group ?? meaning)!;
}

function isOwnGroup({ type }: NodeDefinition): boolean {
  return type.startsWith(GROUP_PREFIX);
}

/** What an output of a kind of node gives, whatever it is given. */
export function givenBy(store: EditorStore, definition: NodeDefinition, output: string): Quantity | undefined {
  const declared = declaredQuantity(output, { type: getOwn(definition.outputs, output) ?? 'any' });
  return declared ?? (isOwnGroup(definition) ? flowOf(store, definition).givenAt(outputKey(ALONE), output) : undefined);
}

/** The output by which a rule steers. */
export function forceOutputOf(store: EditorStore, definition: NodeDefinition): string | undefined {
  return Object.keys(definition.outputs).find((output) => givenBy(store, definition, output) === 'force');
}

/** What an input of a kind of node takes. */
export function wantedBy(store: EditorStore, definition: NodeDefinition, input: string): Quantity | undefined {
  const spec = getOwn(definition.inputs, input);
  if (!spec || !mayBeVector(spec.type)) return undefined;
  const isRule = forceOutputOf(store, definition) !== undefined;
  const wanted =
    declaredQuantity(input, spec) ??
    (isOwnGroup(definition) ? flowOf(store, definition).wantedOf(ALONE, input, isRule) : undefined);
  // Whatever else a rule works from, and whatever is in metres, it is not a force.
  return wanted ?? (isRule || spec.unit === 'm' ? 'offset' : undefined);
}

/** What an output of a node in the open graph gives, as it is wired now. */
export function givenAt(store: EditorStore, id: string, output: string): Quantity | undefined {
  const { graph, trail } = store.open.peek();
  const node = getOwn(graph.nodes, id);
  const definition = node && store.definitionOf(node);
  if (!definition) return undefined;
  const own = keyOf([...trail, id]);
  const key = node.type === GROUP_INPUT ? keyOf(trail) : isGroup(definition) ? outputKey(own) : own;
  return flowOf(store).givenAt(key, output) ?? givenBy(store, definition, output);
}

/** What an input of a node in the open graph takes. A reroute, or a group's Outputs, takes what lies beyond it. */
export function wantedAt(store: EditorStore, id: string, input: string): Quantity | undefined {
  const { graph, trail } = store.open.peek();
  const node = getOwn(graph.nodes, id);
  const definition = node && store.definitionOf(node);
  if (!definition) return undefined;
  const spec = getOwn(definition.inputs, input);
  if (node.type === GROUP_OUTPUT)
    return (spec && declaredQuantity(input, spec)) ?? flowOf(store).wantedOf(outputKey(keyOf(trail)), input);
  if (definition.role === 'reroute') return flowOf(store).wantedOf(keyOf([...trail, id]), input);
  return wantedBy(store, definition, input);
}
