import { neighbourIn, neighbourValue, self, type Bool, type Float, type NeighbourSet } from '../../../src/sdk';
import { overGround } from './drift';
import { Planar } from './planar';

/** In metres: the breadth that a person takes up, however slim the disc. */
export const ROOM = 0.4375;
/** Radii between these are a person's. For any other body a pedestrian's lengths grow or shrink with it. */
const SLIMMEST = 0.15;
const STOUTEST = 0.3;

/** How many times larger than a person the agent is. */
export const personScale: Float = self.radius.div(self.radius.clamp(SLIMMEST, STOUTEST));
export const halfBreadth: Float = personScale.mul(ROOM / 2).max(self.radius);

/** A neighbour, as a pedestrian sees it. */
export interface Other {
  readonly offset: Planar;
  readonly velocity: Planar;
  readonly facing: Planar;
  /** Between their middles, when the two stand as close as they like to. */
  readonly breadth: Float;
  readonly gap: Float;
  /** Whether it has arrived, or is no part of a crowd, and so will not make way. */
  readonly isIdle: Bool;
}

export function otherIn(set: NeighbourSet): Other {
  const { offset, velocity } = neighbourIn(set);
  const both = halfBreadth.add(neighbourValue(set, halfBreadth));
  return {
    offset: Planar.of(offset),
    velocity: overGround(Planar.of(velocity)),
    facing: Planar.of(neighbourValue(set, self.facing)),
    breadth: both,
    gap: Planar.of(offset).length().sub(both),
    isIdle: neighbourValue(set, self.hasArrived.or(self.isInCrowd.not()).toFloat()).gt(0),
  };
}
