import { defineNode, self, vec3, world, type Float } from '../../src/sdk';
import { shortWay } from '../shared/maths/wrap';
import { Counted, COUNTED_INPUTS } from '../shared/neighbours/totals';

const TURN = 2 * Math.PI;
/** As a share of the world: a centre that rounding puts just below the floor must not come in at the top. */
const ROUNDING = 1e-5;

/** The mean of angles round the world finds the flock, and the mean of the short ways from there is its true centre. */
function centreRound(all: Counted, at: Float, low: Float, period: Float): Float {
  const angle = at.mul(TURN).div(period);
  const near = all.sum(angle.sin()).atan2(all.sum(angle.cos())).mul(period).div(TURN);
  const centre = near.add(all.mean(shortWay(at.sub(near), period)));
  const turns = centre.sub(low).div(period).add(ROUNDING).floor();
  return centre.sub(period.mul(turns)).max(low);
}

export default defineNode({
  type: 'whole-species',
  title: 'Whole Species',
  help: "The centre, number and mean velocity of all living agents of a species, for any species to read. Steer by target or mover, which lead to the centre the short way round a wrapping world, and are the agent's own place when none lives.",
  formula: 'centre = mean of p, across the edges where they wrap;  velocity = mean of v',
  keywords: ['centroid', 'center', 'centre of mass', 'count', 'population', 'alive', 'global', 'all agents', 'herd'],
  readsGround: true,
  inputs: COUNTED_INPUTS,
  outputs: { centre: 'vec3', count: 'float', target: 'vec3', mover: 'mover', velocity: 'vec3', found: 'bool' },
  build({ species, where }, { edges, dimensions, ground }) {
    const all = new Counted(species, where);
    const found = all.count.gt(0);
    const along = (axis: 'x' | 'y' | 'z'): { centre: Float; offset: Float } => {
      const at = self.position[axis];
      const period = world.size[axis];
      const wraps = edges === 'wrap' && (axis !== 'y' || (dimensions === 3 && !ground));
      const centre = wraps ? centreRound(all, at, period.mul(axis === 'y' ? 0 : -0.5), period) : all.mean(at);
      return { centre, offset: wraps ? shortWay(centre.sub(at), period) : centre.sub(at) };
    };
    const x = along('x');
    const y = along('y');
    const z = along('z');
    const target = self.position.add(found.select(vec3(x.offset, y.offset, z.offset), 0));
    const velocity = all.mean(self.velocity);
    return {
      centre: found.select(vec3(x.centre, y.centre, z.centre), 0),
      count: all.count,
      target,
      mover: { position: target, velocity, present: found },
      velocity,
      found,
    };
  },
});
