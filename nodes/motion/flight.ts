import { defineNode, float, input, radians, self, vec3, world } from '../../src/sdk';
import { GRAVITY, rightOf } from '../shared/agents/pose';

/** It pulls up or down for where it will be in this many seconds. */
const LOOK_AHEAD = 1;
/** The vertical acceleration for each metre that it would stray, and for each metre a second that it climbs. */
const RECOVERY = 3;
const LEVELLING = 0.8;

export default defineNode({
  type: 'flight',
  title: 'Flight',
  help: 'Flies like a bird or a plane. Steering only asks: to turn, the agent must roll and lean on its lift, and if it is too slow it sinks.',
  formula:
    'a = (thrust − drag × |v|²) × heading + L × banked up − gravity, where L ≤ lift × |v|²;  roll″ = agility × (wanted bank − bank) − angularDrag × roll′',
  keywords: ['aerodynamics', 'thrust', 'lift', 'drag', 'banking', 'glide', 'aircraft', 'floor', 'ceiling'],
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
    floor: input.float(2, { unit: 'm', range: [0, 100], rate: 'agent', help: 'The lowest that it flies.' }),
    ceiling: input.float(28, { unit: 'm', range: [0, 300], rate: 'agent', help: 'The highest that it flies.' }),
  },
  outputs: { motion: 'motion' },
  build({ thrust, drag, lift, gravity, maxBank, agility, angularDrag, floor, ceiling }) {
    const top = ceiling.max(floor);
    const { heading, position, velocity } = self;
    const step = world.timeStep;
    const speedSquared = velocity.dot(velocity);
    const right = rightOf(self.facing)
      .sub(heading.mul(rightOf(self.facing).dot(heading)))
      .unit();
    const up = right.cross(heading);
    const ahead = position.y.add(velocity.y.mul(LOOK_AHEAD));
    const margin = top.sub(floor).mul(0.1);
    const allowed = ahead.clamp(floor.add(margin), top.sub(margin));
    const trim = allowed.sub(ahead).mul(RECOVERY).sub(velocity.y.mul(LEVELLING));
    return {
      motion: {
        propel(wanted, remember) {
          const needed = wanted.add(vec3(0, gravity.add(trim), 0));
          const most = radians(maxBank.clamp(0, 85));
          const rise = needed.dot(up);
          const lean = needed.dot(right).atan2(rise.max(gravity.mul(0.25)));
          const aim = lean.clamp(most.neg(), most);

          // Taken at the end of the step, the spring and the drag on the roll are stable at any strength.
          const rollRate = remember('roll rate', float(0));
          const pull = agility.mul(step);
          const rolling = rollRate.value.add(pull.mul(aim.sub(self.bank))).div(angularDrag.add(pull).mul(step).add(1));
          rollRate.keep(rolling);
          const bank = self.bank.add(rolling.mul(step)).clamp(most.neg(), most);

          const load = rise.div(bank.cos()).clamp(0, lift.mul(speedSquared));
          const wings = up.mul(bank.cos()).add(right.mul(bank.sin())).mul(load);
          const throttle = thrust.add(wanted.dot(heading)).clamp(0, thrust.mul(2));
          const resistance = drag.mul(speedSquared).min(self.speed.div(step));
          return { acceleration: wings.add(heading.mul(throttle.sub(resistance))).sub(vec3(0, gravity, 0)), bank };
        },
        block(from, to) {
          // One that is already outside flies back in, and only cannot get further out.
          const height = to.position.y.clamp(floor.min(from.y), top.max(from.y));
          const level = to.velocity.flat();
          const isLevelMove = level.length().gt(0);
          const glancing = isLevelMove.select(level.unit(), self.facing).mul(level.length().max(self.minSpeed));
          const isStopped = to.position.y.sub(height).mul(to.velocity.y).gt(0);
          return {
            position: vec3(to.position.x, height, to.position.z),
            velocity: isStopped.select(glancing, to.velocity),
          };
        },
      },
    };
  },
});
