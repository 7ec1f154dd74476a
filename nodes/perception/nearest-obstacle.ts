import { defineNode, float, input, procedure, self, vec3, type Block, type Bool } from '../../src/sdk';
import { heed } from '../shared/solids/heeded-solids';
import { FAR, type SurfaceDistance } from '../shared/solids/kernel-solid';
import { meshesAmong } from '../shared/solids/meshes';
import { indexForSensing, SENSE_INPUTS, wallsAround } from '../shared/solids/sensed-solids';

const { obstacles: OBSTACLES, ...OTHER_INPUTS } = SENSE_INPUTS;

export default defineNode({
  type: 'nearest-obstacle',
  title: 'Nearest Obstacle',
  help: 'How far the nearest surface is, and which way. With none in range, distance is the range, and direction and normal are zero.',
  formula: 'distance = |point − p|, negative inside;  direction leads to the point, and normal out of the surface',
  keywords: ['sense', 'wall', 'distance to', 'closest', 'surface', 'normal', 'proximity'],
  readsGround: true,
  inputs: {
    obstacles: OBSTACLES,
    range: input.amount(10, 'm', [0, 40], { rate: 'constant' }),
    ...OTHER_INPUTS,
  },
  outputs: { distance: 'float', direction: 'vec3', normal: 'vec3', point: 'vec3', found: 'bool' },
  build({ obstacles, range, from = self.position, edges, solid }, context) {
    const hasWalls = context.edges === 'bounce';
    if (obstacles.length === 0) {
      const when = hasWalls ? edges.not() : undefined;
      context.warn('There is nothing to sense. Wire an obstacle in here.', { input: 'obstacles', fix: 'wire', when });
    }
    heed(obstacles, solid, context);
    const eachSensed = indexForSensing(obstacles, range, context);
    const met = meshesAmong(obstacles)?.nearest(from, range) ?? { distance: float(FAR), normal: vec3(0) };
    const nearest = procedure((block) => {
      const least = block.variable(met.distance);
      const outwards = block.variable(met.normal);
      const consider = (within: Block, { distance, normal }: SurfaceDistance, counts?: Bool): void => {
        const isNearer = distance.lt(within.get(least));
        within.when(counts?.and(isNearer) ?? isNearer, (nearer) => {
          nearer.set(least, distance);
          nearer.set(outwards, normal);
        });
      };
      eachSensed(block, from, (piece, { surfaceFrom }) => consider(piece, surfaceFrom(from)));
      for (const wall of hasWalls ? wallsAround(from, context) : [])
        consider(block, wall, edges.and(wall.normal.length().gt(0)));
      return { distance: block.get(least), normal: block.get(outwards) };
    });
    const found = nearest.distance.lt(range);
    const distance = nearest.distance.min(range);
    const normal = found.select(nearest.normal, vec3(0));
    const direction = distance.lt(0).select(normal, normal.neg());
    return { distance, direction, normal, point: from.sub(normal.mul(distance)), found };
  },
});
