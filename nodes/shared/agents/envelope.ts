import { float, radians, self, world } from '../../../src/sdk';
import type { BuildContext, Float, JobDefinition, Vec3 } from '../../../src/sdk';
import type { Airspace } from './airspace';
import { levelWings } from './pose';

/** The least speed that a flier chooses, in stalling speeds. That leaves lift for a bank of 53°. */
const SAFE = 1.3;
/** Within this factor of its least speed, it has no more braking to give. */
const NEARLY = 1.15;
/** Per second: how quickly it mends too low a speed, or too fast a climb or dive. */
const URGENCY = 4;
/** It means to reach the height that it must in this many seconds. */
const CLIMB_SECONDS = 1;
/** The sine of its steepest climb or dive. */
const STEEPEST = 0.8;
/** However slow it is, it has this share of its lift to hold it up, and may turn with the rest. */
const MOST_SUPPORT = 0.9;

export type Airframe = Readonly<Record<'thrust' | 'drag' | 'lift' | 'gravity' | 'maxBank', Float>>;

/** What a flier can do on this step and still stay in the air. All but the speeds and the bank are accelerations. */
export interface Envelope {
  /** Across its heading, as they would be with its wings level. */
  readonly right: Vec3;
  readonly up: Vec3;
  readonly stallingSpeed: Float;
  readonly safeSpeed: Float;
  /** In level flight, at full thrust. */
  readonly poweredSpeed: Float;
  readonly resistance: Float;
  readonly leastThrust: Float;
  readonly fullThrust: Float;
  readonly mostLift: Float;
  /** Along `up`. */
  readonly leastRise: Float;
  readonly mostRise: Float;
  /** In radians. */
  readonly mostBank: Float;
  /** The turn to the right that it makes, from the turn and the thrust that steering asks for. */
  turnFor(across: Float, thrust: Float): Float;
}

export function envelopeOf({ thrust, drag, lift, gravity, maxBank }: Airframe, space: Airspace): Envelope {
  const { heading, position, velocity, speed } = self;
  const speedSquared = velocity.dot(velocity);
  const { right, up } = levelWings();
  const stallingSpeed = gravity.div(lift).sqrt();
  const safeSpeed = stallingSpeed.mul(SAFE).min(self.maxSpeed);
  const fullThrust = thrust.mul(2);
  const resistance = drag.mul(speedSquared).min(speed.div(world.timeStep));
  const mostLift = lift.mul(speedSquared);
  const weight = gravity.mul(up.y);

  // It climbs as steeply as its thrust can keep up, and more steeply while it has speed to spare.
  const spareThrust = fullThrust.sub(drag.mul(safeSpeed).mul(safeSpeed));
  const sustained = spareThrust.div(gravity.max(1e-3)).saturate();
  const spareSpeed = speed.div(safeSpeed.max(1e-3)).sub(1);
  const bestClimb = sustained.add(spareSpeed.mul(2)).saturate().mul(speed.mul(STEEPEST));
  const climbTo = (height: Float): Float => height.sub(position.y).div(CLIMB_SECONDS);
  const riseFor = (height: Float): Float => {
    const climb = climbTo(height).clamp(speed.mul(-STEEPEST), bestClimb);
    return self.freedom.y.gt(0).select(weight.add(climb.sub(velocity.y).mul(URGENCY)), gravity);
  };
  const leastRise = riseFor(space.lowest);
  const support = leastRise.max(weight).min(mostLift.mul(MOST_SUPPORT)).mul(self.freedom.y);
  const spareLift = mostLift.mul(mostLift).sub(support.mul(support)).sqrt();

  // Ground that it cannot outclimb, it turns away from.
  const shortfall = climbTo(space.lowest).sub(bestClimb).div(speed.max(1e-3));
  const uphill = space.downhill.dot(heading).neg();
  const danger = shortfall.mul(4).saturate().mul(uphill.mul(4).saturate()).mul(self.freedom.y);
  const isLeftLower = space.downhill.dot(right).add(self.bank.mul(0.2)).lt(0);
  const swerve = isLeftLower.select(mostLift.neg(), mostLift);
  const isSlowest = speed.lt(safeSpeed.max(self.minSpeed).mul(NEARLY));

  return {
    right,
    up,
    stallingSpeed,
    safeSpeed,
    poweredSpeed: fullThrust.div(drag.max(1e-9)).sqrt(),
    resistance,
    leastThrust: resistance.add(gravity.mul(heading.y)).add(safeSpeed.sub(speed).mul(URGENCY)),
    fullThrust,
    mostLift,
    leastRise,
    mostRise: riseFor(space.highest),
    mostBank: spareLift.atan2(support).min(radians(maxBank.clamp(0, 85))),
    turnFor(across, asked) {
      // Braking that it cannot give becomes a turn, which brings it round to a goal that lies straight behind.
      const unmet = isSlowest.select(asked.neg().max(0), 0);
      return across.add(across.lt(0).select(unmet.neg(), unmet)).mix(swerve, danger);
    },
  };
}

const tooSlowJob: JobDefinition<Record<'stalling' | 'powered' | 'allowed', number>> = {
  name: 'too slow to fly',
  run({ stalling, powered, allowed }) {
    const sinks = `It stalls below ${stalling.toFixed(1)} m/s, so it sinks:`;
    if (allowed < stalling)
      return { warning: `${sinks} the species goes no faster than ${allowed.toFixed(1)} m/s. Raise that, or lift.` };
    // With no thrust at all, it is meant to glide down.
    if (powered === 0 || powered >= stalling) return {};
    return {
      warning: `${sinks} full thrust gives only ${powered.toFixed(1)} m/s. Raise thrust or lift, or lower drag.`,
    };
  },
};

/** Gives 0. A job runs only where something reads it, and can be given only what is the same for all agents. */
export function warnIfTooSlow({ stallingSpeed, poweredSpeed }: Envelope, allowed: Float, context: BuildContext): Float {
  const speeds = { stalling: stallingSpeed, powered: poweredSpeed, allowed };
  const isConstant = Object.values(speeds).every(({ varies }) => varies === 0);
  return isConstant ? context.job(tooSlowJob, speeds).row(0).x : float(0);
}
