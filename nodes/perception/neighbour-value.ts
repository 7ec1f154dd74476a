import { DEFAULT_NEIGHBOURS, defineNode, input, neighbourValue } from '../../src/sdk';
import { NEIGHBOURS_INPUT } from '../shared/steering/inputs';

export default defineNode({
  type: 'neighbour-value',
  title: "Neighbour's Value",
  help: 'What a value comes to for each neighbour on this same step, such as its density or its fear.',
  formula: 'valueⱼ',
  keywords: ['publish', 'broadcast', 'share', 'neighbor'],
  keepsPositions: true,
  inputs: { neighbours: NEIGHBOURS_INPUT, value: input.number(0, { rate: 'agent' }) },
  outputs: { value: 'number' },
  build: ({ neighbours = DEFAULT_NEIGHBOURS, value }) => ({ value: neighbourValue(neighbours, value) }),
});
