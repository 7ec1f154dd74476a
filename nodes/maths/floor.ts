import { defineNode, input, vec3, type Numeric } from '../../src/sdk';

export default defineNode({
  type: 'floor',
  title: 'Floor',
  help: 'Rounds down to a whole number.',
  formula: '⌊value⌋',
  keywords: ['round', 'integer', 'truncate'],
  inputs: { value: input.number(0) },
  outputs: { result: 'number' },
  build: ({ value }) => ({ result: dividedByParts(value).floor() }),
});

/** A vector over a number goes by its reciprocal, which can fall just short of a whole number. */
function dividedByParts(value: Numeric): Numeric {
  const parts = value.asScaledQuotient();
  return parts ? parts.vector.div(vec3(parts.divisor)) : value;
}
