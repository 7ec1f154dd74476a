import { bool, defineNode, float, input, self, world, type Bool, type Float } from '../../src/sdk';
import { ageOf } from '../shared/agents/age';
import { remainder } from '../shared/maths/whole-numbers';
import { nameOthers } from '../shared/neighbours/other-party';

export default defineNode({
  type: 'emitter',
  title: 'Emitter',
  help: 'Starts a species empty and lets agents out of its spawn region at a steady rate. When count are alive, a birth waits for a death.',
  formula: 'alive ≈ min(count, rate × lifetime)',
  keywords: ['birth', 'source', 'fountain', 'particles', 'stream', 'spawn over time'],
  inputs: {
    rate: input.amount(20, '/s', [0, 500], { rate: 'constant' }),
    lifetime: input.amount(10, 's', [0, 60], { rate: 'agent', help: '0 means for ever.' }),
    death: input.bool(false, { rate: 'agent', help: 'Removes an agent early, such as when it arrives.' }),
  },
  outputs: { life: 'life' },
  build({ rate, lifetime, death }, context) {
    const isTooShort = lifetime.gt(0).and(lifetime.lt(world.timeStep.mul(1.5)));
    context.warn('This is too short for the time step, so agents die as they appear.', {
      input: 'lifetime',
      when: isTooShort,
      fix: 'reset',
    });
    const perStep = rate.mul(world.timeStep);
    const [before, after] = [0, 1].map((ahead) => world.step.add(ahead).toFloat().mul(perStep).floor()) as [
      Float,
      Float,
    ];
    // The places take turns, so the nth birth of all falls to id n modulo their number.
    const birth = (places: Float): Bool => remainder(self.id.sub(before), places).lt(after.sub(before));
    const isAwaited = (places: Float): Bool => {
      const missed = context.remember('missed its turn', float(0));
      const waits = missed.value.gt(0).or(birth(places));
      missed.keep(self.isRelieved.select(0, waits.toFloat()));
      return waits;
    };
    const isOld = lifetime.gt(0).and(ageOf(context).add(world.timeStep.mul(1.5)).gt(lifetime));
    return { life: { startsAlive: bool(false), birth, isAwaited, death: death.or(isOld), blame: nameOthers } };
  },
});
