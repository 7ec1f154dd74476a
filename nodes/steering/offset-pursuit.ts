import { defineGroup, from, input } from '../../src/sdk';
import { weightInput, moverInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'offset-pursuit',
  title: 'Offset Pursuit',
  help: 'Holds a place beside a leader, which turns as the leader does. Wire Formation into offset to give each agent its own.',
  formula: "Approach to leader position + offset in the leader's frame, at the leader's velocity",
  keywords: ['formation', 'escort', 'wingman', 'slot', 'squad'],
  inputs: {
    leader: moverInput(),
    offset: input.vector([-4, 0, 3], { unit: 'm', help: 'Ahead of the leader, above it, and to its right.' }),
    weight: weightInput(6, 20),
  },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    track: { type: 'track', inputs: { mover: from('in.leader') } },
    turned: { type: 'along-heading', inputs: { vector: from('in.offset'), heading: from('track.heading') } },
    gap: { type: 'add', inputs: { a: from('track.offset'), b: from('turned') } },
    urgency: { type: 'multiply', inputs: { a: from('track.present'), b: from('in.weight') } },
    steer: {
      type: 'approach',
      inputs: { offset: from('gap'), velocity: from('track.velocity'), slowingRadius: 0, weight: from('urgency') },
    },
    out: { type: 'group-output', inputs: { force: from('steer') } },
  },
});
