import { defineGroup, from, input } from '../../src/sdk';
import { metresInput } from '../shared/steering/inputs';

export default defineGroup({
  type: 'attractor',
  title: 'Attractor',
  help: 'Pulls towards a point, more weakly further out. A negative strength pushes away. Unlike Seek it does not brake, so agents orbit.',
  formula: 'strength × (1 − distance / radius) × unit(centre − p), within the radius',
  keywords: ['magnet', 'force field', 'repulsor', 'pull', 'well'],
  inputs: {
    centre: input.vector([0, 15, 0], { unit: 'm', isPlace: true }),
    radius: metresInput(30, 100),
    strength: input.float(15, { unit: 'N', range: [-50, 50] }),
  },
  sizes: { radius: 'across' },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    self: { type: 'self' },
    marker: { type: 'target', inputs: { position: from('in.centre') } },
    offset: { type: 'subtract', inputs: { a: from('marker'), b: from('self.position') } },
    level: { type: 'level-for-walkers', inputs: { vector: from('offset') } },
    distance: { type: 'length', inputs: { vector: from('level') } },
    fade: { type: 'ramp', inputs: { value: from('distance'), start: from('in.radius'), end: 0 } },
    amount: { type: 'multiply', inputs: { a: from('fade'), b: from('in.strength') } },
    inwards: { type: 'unit', inputs: { vector: from('level') } },
    pull: { type: 'multiply', inputs: { a: from('inwards'), b: from('amount') } },
    out: { type: 'group-output', inputs: { force: from('pull') } },
  },
});
