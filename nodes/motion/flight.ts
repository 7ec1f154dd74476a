import { defineNode, float, input, radians, self, vec3, world } from '../../src/sdk';
import type { BuildContext, Float, JobDefinition } from '../../src/sdk';
import { airspaceOf } from '../shared/agents/airspace';
import { GRAVITY, rightOf } from '../shared/agents/pose';

/** It pulls up or down for where it will be in this many seconds. */
const LOOK_AHEAD = 1;
/** The vertical acceleration for each metre that it would stray, and for each metre a second that it climbs. */
const RECOVERY = 3;
const LEVELLING = 0.8;
/** The least speed that it chooses to fly at, in stalling speeds. That leaves lift for a bank of 53°. */
const SAFE = 1.3;
/** Per second: how quickly it mends too low a speed, or too fast a climb or dive. */
const URGENCY = 4;
/** The sine of its steepest climb or dive. */
const STEEPEST = 0.8;
/** However slow it is, it has this share of its lift to hold it up, and may turn with the rest. */
const MOST_SUPPORT = 0.9;
/** One that is held still for this many seconds turns round. */
const PATIENCE = 0.5;

interface Speeds {
  readonly stall: number;
  readonly powered: number;
  readonly allowed: number;
}

const tooSlowJob: JobDefinition<Speeds> = {
  name: 'too slow to fly',
  run({ stall, powered, allowed }) {
    const sinks = `It stalls below ${stall.toFixed(1)} m/s, so it sinks:`;
    if (allowed < stall)
      return { warning: `${sinks} the species goes no faster than ${allowed.toFixed(1)} m/s. Raise that, or lift.` };
    // With no thrust at all, it is meant to glide down.
    if (powered > 0 && powered < stall)
      return {
        warning: `${sinks} full thrust gives only ${powered.toFixed(1)} m/s. Raise thrust or lift, or lower drag.`,
      };
    return {};
  },
};

/** Gives 0. A job runs only where something reads it, and can be given only what is the same for all agents. */
function warnIfTooSlow(speeds: Record<keyof Speeds, Float>, context: BuildContext): Float {
  const isConstant = Object.values(speeds).every(({ varies }) => varies === 0);
  return isConstant ? context.job(tooSlowJob, speeds).row(0).x : float(0);
}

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
    ceiling: input.float(28, {
      unit: 'm',
      range: [0, 300],
      rate: 'agent',
      help: 'The highest that it flies, unless the ground is higher.',
    }),
  },
  outputs: { motion: 'motion' },
  build({ thrust, drag, lift, gravity, maxBank, agility, angularDrag, floor, ceiling }, context) {
    const { heading, position, velocity, speed } = self;
    const step = world.timeStep;
    const space = airspaceOf(floor, ceiling, context);
    const speedSquared = velocity.dot(velocity);
    const right = rightOf(self.facing)
      .sub(heading.mul(rightOf(self.facing).dot(heading)))
      .unit();
    const up = right.cross(heading);
    const ahead = position.y.add(velocity.y.mul(LOOK_AHEAD));
    const trim = ahead.clamp(space.low, space.high).sub(ahead).mul(RECOVERY).sub(velocity.y.mul(LEVELLING));

    const stall = gravity.div(lift).sqrt();
    const safe = stall.mul(SAFE).min(self.maxSpeed);
    const fullThrust = thrust.mul(2);
    const resistance = drag.mul(speedSquared).min(speed.div(step));
    const mostLift = lift.mul(speedSquared);
    const weight = gravity.mul(up.y);
    const leastThrottle = resistance.add(gravity.mul(heading.y)).add(safe.sub(speed).mul(URGENCY));

    // It climbs as steeply as its thrust can keep up, and more steeply while it has speed to spare.
    const sustained = fullThrust.sub(drag.mul(safe).mul(safe)).div(gravity.max(1e-3)).clamp(0, 1);
    const climb = sustained
      .add(speed.div(safe.max(1e-3)).sub(1).mul(2))
      .mul(STEEPEST)
      .clamp(0, STEEPEST)
      .mul(speed);
    const climbTo = (height: Float): Float => height.sub(position.y).div(LOOK_AHEAD);
    const riseFor = (height: Float): Float =>
      weight.add(climbTo(height).clamp(speed.mul(-STEEPEST), climb).sub(velocity.y).mul(URGENCY));
    const isAloft = self.freedom.y.gt(0);
    const leastRise = isAloft.select(riseFor(space.lowest), gravity);
    const mostRise = isAloft.select(riseFor(space.highest), gravity);
    // Ground that it cannot outclimb, it turns away from.
    const danger = climbTo(space.lowest).sub(climb).div(speed.max(1e-3).mul(0.25)).saturate().mul(self.freedom.y);
    const escape = space.downhill.dot(right).add(self.bank.mul(0.2));

    return {
      motion: {
        propel(wanted, remember, topSpeed) {
          const needed = wanted.add(vec3(0, gravity.add(trim), 0));
          const rise = needed.dot(up).clamp(leastRise, mostRise);
          const asked = thrust.add(wanted.dot(heading));
          // Braking that it cannot give becomes a turn, which brings it round to a goal that lies straight behind.
          const across = needed.dot(right);
          const unmet = speed.lt(safe.max(self.minSpeed).mul(1.15)).select(asked.neg().max(0), 0);
          const turning = across.add(across.lt(0).select(unmet.neg(), unmet));
          const swerve = escape.lt(0).select(mostLift.neg(), mostLift);
          const sideways = turning.mix(swerve, danger.mul(space.downhill.dot(heading).neg().mul(4).saturate()));

          const support = leastRise.max(weight).min(mostLift.mul(MOST_SUPPORT)).mul(self.freedom.y);
          const spare = mostLift.mul(mostLift).sub(support.mul(support)).sqrt();
          const most = radians(maxBank.clamp(0, 85));
          const steepest = spare.atan2(support).min(most);
          const aim = sideways.atan2(rise.max(gravity.mul(0.25))).clamp(steepest.neg(), steepest);

          // Taken at the end of the step, the spring and the drag on the roll are stable at any strength.
          const rollRate = remember('roll rate', float(0));
          const pull = agility.mul(step);
          const rolling = rollRate.value.add(pull.mul(aim.sub(self.bank))).div(angularDrag.add(pull).mul(step).add(1));
          rollRate.keep(rolling);
          const bank = self.bank.add(rolling.mul(step)).clamp(most.neg(), most);

          const load = rise.div(bank.cos()).clamp(0, mostLift);
          const wings = up.mul(bank.cos()).add(right.mul(bank.sin())).mul(load);
          const powered = fullThrust.div(drag.max(1e-9)).sqrt();
          const none = warnIfTooSlow({ stall, powered, allowed: topSpeed }, context);
          const throttle = asked.max(leastThrottle).clamp(none, fullThrust);
          const pushed = wings.add(heading.mul(throttle.sub(resistance))).sub(vec3(0, gravity, 0));

          // Wedged in a corner, it has no lift to turn with.
          const crawl = safe.min(powered).min(fullThrust.mul(PATIENCE)).mul(0.5);
          const held = remember('held up', float(0));
          const turnsRound = held.value.gt(PATIENCE);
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
          const height = to.position.y.clamp(floor.min(from.y), space.ceiling.max(from.y));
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
