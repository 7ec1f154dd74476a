import { getOwn, type GraphNode, type Json } from '../document/types';
import type { NodeDefinition } from '../sdk/node';
import type { InputSpec } from '../sdk/ports';

/** An input as its field shows it. A Parameter's value has the range, unit and wholeness that the node was given. */
export function shownSpec(
  node: GraphNode,
  definition: NodeDefinition | undefined,
  name: string,
  spec: InputSpec,
): InputSpec {
  if (definition?.role !== 'parameter' || name !== 'value') return spec;
  const own = (input: string): Json | undefined =>
    (getOwn(node.inputs, input) as Json | undefined) ?? getOwn(definition.inputs, input)?.default;
  const [low, high, unit] = ['low', 'high', 'unit'].map(own);
  return {
    ...spec,
    range: typeof low === 'number' && typeof high === 'number' && low < high ? [low, high] : undefined,
    unit: typeof unit === 'string' && unit !== '' ? unit : undefined,
    integer: own('whole') === true && Number.isInteger(own('value')),
  };
}
