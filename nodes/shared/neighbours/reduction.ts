import { defineNode, input } from '../../../src/sdk';
import type { Bool, NeighbourSet, NodeDescription, Numeric, PrimitiveDefinition, Reduced } from '../../../src/sdk';

export const WHERE_INPUT = input.bool(true, { help: 'Counts only the neighbours for which this holds.' });

/** A node that turns a value per neighbour into one per agent. */
export function defineReduction(
  description: NodeDescription & { readonly type: Reduced['how'] },
  combine: (set: NeighbourSet, value: Numeric, where: Bool) => Numeric,
): PrimitiveDefinition {
  return defineNode({
    ...description,
    inputs: { value: input.number(0), where: WHERE_INPUT },
    outputs: { result: 'number' },
    build({ value, where }, context) {
      const set = value.set ?? where.set;
      if (set) {
        const result = combine(set, value, where);
        context.explainReduction({ how: description.type, set, value, where, result });
        return { result };
      }
      if (value.varies === 0) return { result: value.mul(0) };
      return context.fail(
        `${description.title} needs a value per neighbour, such as one from Each Neighbour.`,
        'value',
      );
    },
  });
}
