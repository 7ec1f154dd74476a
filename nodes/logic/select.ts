import { defineNode, input, type Bool, type Numeric, type Value } from '../../src/sdk';

export default defineNode({
  type: 'select',
  title: 'Select',
  help: 'One of two values, chosen by a condition.',
  formula: 'condition ? yes : no',
  keywords: ['if', 'branch', 'switch'],
  keepsPositions: true,
  inputs: {
    condition: input.bool(true),
    yes: input.number(1, { keepsBool: true }),
    no: input.number(0, { keepsBool: true }),
  },
  outputs: { result: 'number' },
  build: ({ condition, yes, no }) => ({
    result: yes.type === no.type ? condition.select(yes, no) : condition.select(asNumber(yes), asNumber(no)),
  }),
});

function asNumber(value: Value): Numeric {
  return value.type === 'bool' ? (value as Bool).toFloat() : (value as Numeric);
}
