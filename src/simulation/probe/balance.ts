import type { Triple } from '../../document/types';
import { clamp } from '../../geometry/clamp';
import { lengthOf, minus, plus, scaled } from '../../geometry/vectors';
import type { Balance } from './finding';

export interface Move {
  readonly forces: Iterable<Triple>;
  readonly velocity: Triple;
  /** Where it sets off to from rest. */
  readonly heading: Triple;
  readonly nextVelocity: Triple;
  readonly timeStep: number;
  readonly mass: number;
  readonly maxForce: number;
  readonly minSpeed: number;
  readonly maxSpeed: number;
}

const ZERO: Triple = [0, 0, 0];
/** A change of velocity this small beside the velocity is the rounding of 32-bit floats. */
const ROUNDING = 1e-6;

/** Accounts for the difference between what the rules ask for and the velocity that the step really gives. */
export function balanceOf(move: Move): Balance {
  const { velocity, nextVelocity, maxForce } = move;
  const inertia = move.mass / move.timeStep;
  const sum = [...move.forces].reduce(plus, ZERO);
  const cut = maxForce > 0 && lengthOf(sum) > maxForce ? scaled(sum, maxForce / lengthOf(sum)) : sum;
  const pushed = plus(velocity, scaled(cut, 1 / inertia));
  const speed = lengthOf(pushed);
  const allowed = clamp(speed, move.minSpeed, move.maxSpeed);
  const limited = speed > 0 ? scaled(pushed, allowed / speed) : scaled(move.heading, allowed);
  const asForce = (change: Triple): Triple =>
    lengthOf(change) <= ROUNDING * Math.max(speed, allowed) ? ZERO : scaled(change, inertia);
  return {
    sum,
    forceLimit: minus(cut, sum),
    speedLimit: asForce(minus(limited, pushed)),
    others: asForce(minus(nextVelocity, limited)),
    net: scaled(minus(nextVelocity, velocity), inertia),
  };
}
