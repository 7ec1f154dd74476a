import { float, sampleGround, self, vec3, world } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Vec3 } from '../../../src/sdk';
import { withinEdges } from './confine';

/** The moments at which a flier looks at the ground below its course, in seconds from now. */
const LOOKS = [0.5, 1, 2];
/** In metres: the most that it keeps between itself and its floor or ceiling, and between its floor and the ground. */
const GAP = 1.5;
/** The share of the space at the top and at the bottom that it drifts out of, if left alone. */
const MARGIN = 0.1;
/** One that may land aims this far under the ground, so that it gets there. */
const TOUCHDOWN = 0.5;

/** The heights between which a flier keeps, here and now. */
export interface Airspace {
  /** It never passes these. */
  readonly floor: Float;
  readonly ceiling: Float;
  /** Steering can take it to these. */
  readonly lowest: Float;
  readonly highest: Float;
  /** Left alone, it keeps between these. */
  readonly low: Float;
  readonly high: Float;
  /** Whether its floor lets it land, and it is within a body of the ground. */
  readonly touchesDown: Bool;
  /** Level and away from the ground that rises ahead. */
  readonly downhill: Vec3;
}

/** Rising ground lifts the floor, and the ceiling too where it must. The top of the world is a ceiling. */
export function airspaceOf(floor: Float, ceiling: Float, context: BuildContext): Airspace {
  const { position, velocity } = self;
  const mayLand = floor.le(0);
  const roof = context.edges === 'open' ? ceiling : ceiling.min(world.size.y);
  const margin = roof.sub(floor).max(0).mul(MARGIN);
  const gap = margin.mul(0.5).min(GAP);
  let least = floor;
  let underfoot = floor;
  let bottom = floor;
  let downhill = vec3(0);
  if (context.ground) {
    const { field } = context.ground;
    const clearance = floor.clamp(0, GAP).add(mayLand.select(0, self.size.mul(0.5)));
    const here = sampleGround(field, position);
    // One that may land does so on the ground, which can lie below its floor.
    least = mayLand.select(here.surface.min(floor), floor);
    underfoot = here.surface.max(least);
    bottom = here.surface.add(clearance).max(least);
    const course = courseOf(context);
    for (const seconds of LOOKS) {
      const straight = position.add(course.mul(seconds));
      const ahead = sampleGround(field, withinEdges({ position: straight, velocity }, true, context).position);
      // What is further off leaves more time for the climb.
      const needed = position.y.mix(ahead.surface.add(clearance), Math.min(1, 1 / seconds));
      bottom = bottom.max(needed.min(ahead.surface.add(clearance)));
      downhill = downhill.add(ahead.normal.flat());
    }
  }
  const top = roof.max(bottom.add(gap.mul(2)));
  const low = bottom.add(mayLand.select(float(0), margin.min(top.sub(bottom).mul(0.5))));
  return {
    floor: least,
    ceiling: top,
    lowest: bottom.add(mayLand.select(-TOUCHDOWN, gap)),
    highest: top.sub(gap),
    low,
    high: top.sub(margin).max(low),
    touchesDown: mayLand.and(self.freedom.y.gt(0)).and(position.y.lt(underfoot.add(self.size))),
    downhill,
  };
}

/** Its level velocity over the ground, with whatever wind carried it on the last step. */
function courseOf(context: BuildContext): Vec3 {
  const before = context.remember('last position', self.position);
  before.keep(self.position);
  const moved = self.position.sub(before.value).flat();
  const hasWrapped = moved.length().gt(world.size.x.min(world.size.z).mul(0.5));
  return hasWrapped.select(self.velocity.flat(), moved.div(world.timeStep));
}
