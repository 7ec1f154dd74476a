import { defineGroup, from, input } from '../../src/sdk';
import { weightInput, moverInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'interpose',
  title: 'Interpose',
  help: 'Gets between two others and stays there, like a bodyguard.',
  formula: "Approach to the point a fraction of the way from the first to the second, at that point's velocity",
  keywords: ['between', 'guard', 'block', 'bodyguard', 'goalkeeper'],
  inputs: {
    first: moverInput(),
    second: moverInput(),
    fraction: input.float(0.5, { range: [0, 1], help: '0 is at the first, and 1 at the second.' }),
    weight: weightInput(4),
  },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    one: { type: 'track', inputs: { mover: from('in.first') } },
    other: { type: 'track', inputs: { mover: from('in.second') } },
    gap: { type: 'mix', inputs: { a: from('one.offset'), b: from('other.offset'), amount: from('in.fraction') } },
    pace: { type: 'mix', inputs: { a: from('one.velocity'), b: from('other.velocity'), amount: from('in.fraction') } },
    both: { type: 'and', inputs: { a: from('one.present'), b: from('other.present') } },
    urgency: { type: 'multiply', inputs: { a: from('both'), b: from('in.weight') } },
    steer: {
      type: 'approach',
      inputs: { offset: from('gap'), velocity: from('pace'), slowingRadius: 0, weight: from('urgency') },
    },
    out: { type: 'group-output', inputs: { force: from('steer') } },
  },
});
