import type { GraphNode } from '../document/types';
import type { NodeDefinition } from '../sdk/node';

/** A node as the editor adds it, with its starters written in. */
export function newNode({ type, inputs }: NodeDefinition): GraphNode {
  const starters = Object.entries(inputs).flatMap(([name, { starter }]) =>
    starter === undefined ? [] : [[name, starter]],
  );
  return starters.length > 0 ? { type, inputs: Object.fromEntries(starters) } : { type };
}
