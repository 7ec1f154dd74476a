import { bool, defineNode, float, input, radians, self, vec3, world } from '../../src/sdk';
import type { BuildContext, Float } from '../../src/sdk';
import { airspaceOf } from '../shared/agents/airspace';
import { envelopeOf, warnIfTooSlow } from '../shared/agents/envelope';
import { GRAVITY } from '../shared/agents/pose';

/** It pulls up or down for where it will be in this many seconds. */
const LOOK_AHEAD = 1;
/** The vertical acceleration for each metre that it would stray, and for each metre a second that it climbs. */
const RECOVERY = 3;
const LEVELLING = 0.8;
/** One that is held still for this many seconds turns round. */
const PATIENCE = 0.5;

const CEILING = 28;

export default defineNode({
  type: 'flight',
  title: 'Flight',
  help: 'Flies like a bird or a plane. Steering only asks: to turn, the agent must roll and lean on its lift, and it will not slow down or climb so far that it stalls. It circles where it is asked to stop.',
  formula:
    'a = (thrust − drag × |v|²) × heading + L × banked up − gravity, where L ≤ lift × |v|²;  roll″ = agility × (wanted bank − bank) − angularDrag × roll′',
  keywords: ['aerodynamics', 'thrust', 'lift', 'drag', 'banking', 'glide', 'aircraft', 'floor', 'ceiling'],
  readsGround: true,
  inputs: {
    thrust: input.amount(4, 'm/s²', [0, 20], {
      rate: 'agent',
      help: 'When cruising. Steering throttles it between none and twice this.',
    }),
    drag: input.amount(0.06, '/m', [0, 0.3], { rate: 'agent', help: 'It cruises at √(thrust / drag).' }),
    lift: input.amount(0.6, '/m', [0, 2], { rate: 'agent', help: 'It stalls below √(gravity / lift).' }),
    gravity: input.amount(GRAVITY, 'm/s²', [0, 20], { rate: 'agent' }),
    maxBank: input.amount(65, '°', [0, 85], { max: 85, rate: 'agent' }),
    agility: input.amount(80, '/s²', [0, 300], { rate: 'agent', help: 'How hard it rolls.' }),
    angularDrag: input.amount(16, '/s', [0, 60], { rate: 'agent', help: 'What slows the roll.' }),
    floor: input.float(2, {
      unit: 'm',
      range: [0, 100],
      rate: 'agent',
      help: 'The lowest that it flies. It also clears the ground, unless this is 0: then steering may land it, and take it off again.',
    }),
    ceiling: input.float(CEILING, {
      unit: 'm',
      range: [0, 300],
      rate: 'agent',
      help: 'The highest that it flies, unless the ground is higher.',
    }),
  },
  outputs: { motion: 'motion' },
  build(inputs, context) {
    const { thrust, gravity, maxBank, agility, angularDrag, floor, ceiling } = inputs;
    const { heading, position, velocity, speed } = self;
    const step = world.timeStep;
    if (context.dimensions === 3) warnOfLowCeiling(floor, ceiling, context);
    const space = airspaceOf(floor, ceiling, context);
    const envelope = envelopeOf(inputs, space);
    const { right, up, fullThrust, mostBank } = envelope;
    const ahead = position.y.add(velocity.y.mul(LOOK_AHEAD));
    const trim = ahead.clamp(space.low, space.high).sub(ahead).mul(RECOVERY).sub(velocity.y.mul(LEVELLING));
    return {
      motion: {
        propel(wanted, remember, topSpeed) {
          const needed = wanted.add(vec3(0, gravity.add(trim), 0));
          const rise = needed.dot(up).clamp(envelope.leastRise, envelope.mostRise);
          const asked = thrust.add(wanted.dot(heading));
          const lean = envelope.turnFor(needed.dot(right), asked).atan2(rise.max(gravity.mul(0.25)));
          const aim = lean.clamp(mostBank.neg(), mostBank);
          const most = radians(maxBank.clamp(0, 85));

          // Taken at the end of the step, the spring and the drag on the roll are stable at any strength.
          const rollRate = remember('roll rate', float(0));
          const pull = agility.mul(step);
          const rolling = rollRate.value.add(pull.mul(aim.sub(self.bank))).div(angularDrag.add(pull).mul(step).add(1));
          rollRate.keep(rolling);
          const bank = self.bank.add(rolling.mul(step)).clamp(most.neg(), most);

          const load = rise.div(bank.cos()).clamp(0, envelope.mostLift);
          const wings = up.mul(bank.cos()).add(right.mul(bank.sin())).mul(load);
          const throttle = asked
            .max(envelope.leastThrust)
            .clamp(warnIfTooSlow(envelope, topSpeed, context), fullThrust);
          const pushed = wings.add(heading.mul(throttle.sub(envelope.resistance))).sub(vec3(0, gravity, 0));

          // Wedged in a corner, it has no lift to turn with.
          const crawl = envelope.safeSpeed.min(envelope.poweredSpeed).min(fullThrust.mul(PATIENCE)).mul(0.5);
          const held = remember('held up', float(0));
          const turnsRound = self.isLed.select(bool(false), held.value.gt(PATIENCE));
          const flying = turnsRound.select(self.facing.mul(crawl).add(velocity).div(step).neg(), pushed);

          // Once steering has braked it on the ground, it moves as steering asks, and runs ahead as it takes off.
          const wasDown = remember('is down', float(0));
          const isDown = space.touchesDown.and(wasDown.value.gt(0).or(wanted.dot(heading).lt(0)));
          wasDown.keep(isDown.toFloat());
          held.keep(speed.lt(crawl).and(isDown.or(turnsRound).not()).select(held.value.add(step), 0));
          const afoot = wanted.add(self.facing.mul(fullThrust.mul(wanted.y.min(velocity.y).saturate())));
          return { acceleration: isDown.select(afoot, flying), bank: isDown.select(self.bank.mul(0.8), bank) };
        },
        block(from, to) {
          // One that is already outside flies back in, and only cannot get further out.
          const height = to.position.y.clamp(space.floor.min(from.y), space.ceiling.max(from.y));
          const level = to.velocity.flat();
          const isLevelMove = level.length().gt(0);
          const glancing = isLevelMove.select(level.unit(), self.facing).mul(level.length().max(self.minSpeed));
          const isStopped = to.position.y.sub(height).mul(to.velocity.y).gt(0);
          return {
            position: self.isLed.select(to.position, vec3(to.position.x, height, to.position.z)),
            velocity: self.isLed.select(to.velocity, isStopped.select(glancing, to.velocity)),
          };
        },
      },
    };
  },
});

function warnOfLowCeiling(floor: Float, ceiling: Float, context: BuildContext): void {
  const message = 'This is below the floor, so they fly at the floor.';
  const isLow = ceiling.lt(floor);
  context.warn(message, { input: 'ceiling', when: isLow.and(floor.le(CEILING)), fix: 'reset' });
  context.warn(message, { input: 'ceiling', when: isLow.and(floor.gt(CEILING)) });
}
