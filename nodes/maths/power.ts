import { defineNode, input, power, vec3, type Float, type Numeric } from '../../src/sdk';

export default defineNode({
  type: 'power',
  title: 'Power',
  help: 'Raises a number, or each part of a vector, to a power. A negative base needs a whole exponent, and otherwise gives 0.',
  formula: 'base ^ exponent',
  keywords: ['pow', 'square', 'cube', 'exponent', '^'],
  inputs: { base: input.number(1), exponent: input.number(2, { range: [-4, 4] }) },
  outputs: { result: 'number' },
  build({ base, exponent }) {
    if (base.type === 'float' && exponent.type === 'float') return { result: power(base as Float, exponent as Float) };
    const along = (axis: 'x' | 'y' | 'z'): Float => {
      const part = (value: Numeric): Float => (value.type === 'vec3' ? value[axis] : (value as Float));
      return power(part(base), part(exponent));
    };
    return { result: vec3(along('x'), along('y'), along('z')) };
  },
});
