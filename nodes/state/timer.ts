import { defineNode, float, input, world } from '../../src/sdk';

export default defineNode({
  type: 'timer',
  title: 'Timer',
  help: 'Counts the seconds for which a condition has held, and starts again when it does not.',
  formula: 'done = seconds ≥ duration',
  keywords: ['stopwatch', 'countdown', 'delay', 'cooldown', 'wait', 'pulse'],
  inputs: {
    running: input.bool(true, { rate: 'agent' }),
    duration: input.amount(3, 's', [0, 30], { rate: 'agent' }),
    repeat: input.bool(false, {
      rate: 'agent',
      help: 'Starts again when done, so that done holds for one step each time.',
    }),
  },
  outputs: { done: 'bool', seconds: 'float', fraction: 'float' },
  build({ running, duration, repeat }, context) {
    const before = context.remember('steps', float(0));
    const steps = running.select(before.value.add(1), 0);
    const seconds = steps.mul(world.timeStep);
    const done = running.and(steps.add(0.5).mul(world.timeStep).gt(duration));
    before.keep(done.and(repeat).select(0, steps));
    return { done, seconds, fraction: done.select(1, seconds.div(duration)) };
  },
});
