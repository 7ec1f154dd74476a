import { self, type Bool } from '../../../src/sdk';
import { Planar } from './planar';

// A wind carries a walker on top of its own velocity. Walls and goals stand still, so what counts there is the sum.

export const drift: Planar = Planar.of(self.drift);
export const isDrifting: Bool = drift.squared().gt(0);

export function overGround(own: Planar): Planar {
  return Planar.select(isDrifting, own.add(drift), own);
}

/** The velocity of its own that comes to this one over the ground. */
export function lessDrift(ground: Planar): Planar {
  return Planar.select(isDrifting, ground.sub(drift), ground);
}
