// A formula's ports follow its text, so a new one is given the text that suits the wire that waits for it.

import { getOwn, type GraphNode, type Json } from '../../document/types';
import { adaptedTo, type NodeDefinition } from '../../sdk/node';
import { carriesValues, heldValue } from '../sliders';
import type { Port } from './scene';
import type { GraphView } from './view';
import { factsAt } from './wiring';

const PLAIN_NAME = 'value';

/** A new formula and the port of it that joins `origin`, unless that carries no values. */
export function formulaFor(
  view: GraphView,
  definition: NodeDefinition,
  origin: Port,
): { node: GraphNode; port: string }[] {
  const { type } = factsAt(view, origin);
  if (type !== 'any' && !carriesValues({ type })) return [];
  const written = (expression: string): GraphNode => ({ type: definition.type, inputs: { expression } });
  const other = view.scene.peek().nodes.get(origin.node)!;
  if (origin.side === 'in') {
    // It starts as what the input held, so that the run stays as it is.
    const { value } = heldValue(view.store, other.data, origin.name);
    return [{ node: written(textFor(value, type)), port: Object.keys(definition.outputs)[0]! }];
  }
  const hasSeveral = Object.keys(other.definition?.outputs ?? {}).length > 1;
  const isPort = (name: string): boolean =>
    carriesValues(getOwn(adaptedTo(written(name), definition).inputs, name) ?? { type: '' });
  const name = [hasSeveral ? origin.name : origin.node, origin.name].find(isPort) ?? PLAIN_NAME;
  return [{ node: written(name), port: name }];
}

function textFor(value: Json | undefined, type: string): string {
  if (type === 'bool') return String(value === true);
  if (Array.isArray(value) && value.length === 3) return `vec(${value.join(', ')})`;
  const number = typeof value === 'number' ? value : 0;
  return type === 'vec3' ? `vec(${number}, ${number}, ${number})` : String(number);
}
