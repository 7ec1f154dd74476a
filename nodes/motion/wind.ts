import { defineNode, input } from '../../src/sdk';
import { CURRENT_INPUTS, currentAt } from '../shared/maths/currents';

export default defineNode({
  type: 'wind',
  title: 'Wind',
  help: 'Carries agents along with the air or the water, on top of their own velocity and whatever their speed limit.',
  formula: 'p ← p + Δt × (v + velocity + gusts × currents)',
  keywords: ['current', 'drift', 'advect', 'breeze', 'gust', 'tide'],
  inputs: {
    velocity: input.vector([3, 0, 0], { unit: 'm/s', rate: 'agent' }),
    gusts: input.amount(0, 'm/s', [0, 15], { rate: 'agent', variant: (speed) => +(speed > 0) }),
    ...CURRENT_INPUTS,
  },
  outputs: { motion: 'motion' },
  build(inputs, context) {
    const { velocity, gusts } = inputs;
    const isSteady = context.variantOf('gusts') === 0;
    const carry = isSteady ? velocity : velocity.add(currentAt(inputs, context.key).mul(gusts));
    return { motion: { carry, steadyCarry: velocity } };
  },
});
