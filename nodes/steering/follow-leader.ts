import { defineGroup, from } from '../../src/sdk';
import { weightInput, moverInput, metresInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'follow-leader',
  title: 'Follow Leader',
  help: 'Keeps behind a leader, and steps out of its way. Add Separation so that the followers do not pile up.',
  formula: 'Offset Pursuit of the point distance behind the leader, plus Evade within that distance of it',
  keywords: ['leader following', 'trail', 'tail', 'escort', 'ducklings'],
  inputs: { leader: moverInput(), distance: metresInput(5, 30, 'How far behind to keep.'), weight: weightInput(3) },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    back: { type: 'negate', inputs: { value: from('in.distance') } },
    behind: { type: 'combine', inputs: { x: from('back') } },
    follow: {
      type: 'offset-pursuit',
      inputs: { leader: from('in.leader'), offset: from('behind'), weight: from('in.weight') },
    },
    haste: { type: 'multiply', inputs: { a: from('in.weight'), b: 3 } },
    yield: { type: 'evade', inputs: { threat: from('in.leader'), radius: from('in.distance'), weight: from('haste') } },
    total: { type: 'add', inputs: { a: from('follow'), b: from('yield') } },
    out: { type: 'group-output', inputs: { force: from('total') } },
  },
});
