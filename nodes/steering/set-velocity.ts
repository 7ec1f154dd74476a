import { defineGroup, from, input } from '../../src/sdk';

export default defineGroup({
  type: 'set-velocity',
  title: 'Set Velocity',
  help: 'The force that reaches a velocity in one step, for models that are written in velocities.',
  formula: 'mass × (velocity − v) / Δt',
  keywords: ['kinematic', 'instant', 'first order', 'vicsek'],
  inputs: { velocity: input.vector([4, 0, 0], { unit: 'm/s', isCapped: true }) },
  outputs: { force: 'vec3' },
  nodes: {
    in: { type: 'group-input' },
    self: { type: 'self' },
    clock: { type: 'time' },
    gain: { type: 'divide', inputs: { a: from('self.mass'), b: from('clock.timeStep') } },
    steer: { type: 'match-velocity', inputs: { velocity: from('in.velocity'), weight: from('gain') } },
    out: { type: 'group-output', inputs: { force: from('steer') } },
  },
});
