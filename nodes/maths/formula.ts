import { defineNode, float, getOwn, input } from '../../src/sdk';
import { buildFormula } from '../shared/formula/build';
import { parseFormula } from '../shared/formula/parse';
import { portsOf, resultType } from '../shared/formula/ports';
import { sizeOf, sizeOfText } from '../shared/formula/terms';
import { warningsOf } from '../shared/formula/warnings';

const UNWRITTEN = '0';
const expression = input.text(UNWRITTEN, {
  editor: 'formula',
  help: 'Earlier lines may be "name = …". The last line is the value.',
});

export default defineNode({
  type: 'formula',
  role: 'formula',
  title: 'Formula',
  help: 'Maths that you type, such as k * mean(-unit(d) * exp(-length(d) / b)). Each name in it becomes an input.',
  keywords: ['expression', 'equation', 'maths', 'math', 'calculate', 'custom rule', 'text'],
  inputs: { expression },
  outputs: { result: 'any' },
  build: () => ({ result: float(0) }),
  leastSize: ({ expression: source }) => (typeof source === 'string' ? sizeOfText(source) : 0),
  adapt(written) {
    const source = getOwn(written, 'expression') ?? UNWRITTEN;
    // The compiler says what is wrong with anything but text.
    const formula = parseFormula(typeof source === 'string' ? source : UNWRITTEN);
    return {
      inputs: { expression, ...portsOf(formula, written) },
      outputs: { result: resultType(formula) },
      problems: formula.error ? [formula.error] : typeof source === 'string' ? warningsOf(formula, written) : [],
      size: sizeOf(formula),
      build: (ports, context) => ({ result: buildFormula(formula, ports, context) }),
    };
  },
});
