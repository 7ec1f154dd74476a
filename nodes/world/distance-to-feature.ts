import { defineNode, float, input, self, vec3, type Float, type Vec3 } from '../../src/sdk';
import { coverMeasure, COVERS, NOWHERE } from '../shared/terrain/cover-distance';
import { nearestOnLine } from '../shared/maths/polyline';
import { nearestOnOutline, ON_MAP } from '../shared/maths/outline-distance';

export default defineNode({
  type: 'distance-to-feature',
  title: 'Distance to Feature',
  help: "How far it is on the map to the edge of a region, a road or a river, and which way. With neither wired, it measures to the nearest of all the terrain's water, roads or forest.",
  formula: 'distance is negative inside;  direction points towards the feature, and further in from inside it',
  keywords: ['nearest', 'shore', 'water', 'road', 'forest', 'inside', 'direction', 'region', 'terrain'],
  readsGround: true,
  inputs: {
    region: input.optional('region'),
    path: input.optional('path', { help: 'Counts only when no region is wired.' }),
    to: input.choice(COVERS, { help: 'What to measure to when no region or path is wired.' }),
    position: input.optional('vec3', { unit: 'm', help: "Unwired, the agent's own." }),
  },
  outputs: { distance: 'float', direction: 'vec3', inside: 'bool' },
  build({ region, path, to, position = self.position }, context) {
    if (region && path) context.warn('The region counts, so the path has no effect.');
    if (!region && !path && !context.ground)
      context.warn('There is nothing to measure to. Wire in a region or a path, or add a Terrain.');
    const measure = (): [Float, Vec3] => {
      if (region) {
        const { point, distance } = nearestOnOutline(region, position, context);
        return [distance, point.sub(position).flat().div(distance)];
      }
      if (path) {
        const { point, distance } = nearestOnLine(path.table, position, ON_MAP);
        return [distance.sub(path.halfWidth), point.sub(position).flat().unit()];
      }
      if (!context.ground) return [float(NOWHERE), vec3(0)];
      const { distance, outwards } = coverMeasure(context.ground, to, context, position.rate === 'agent')(position);
      return [distance, outwards.neg()];
    };
    const [distance, direction] = measure();
    return { distance, direction, inside: distance.lt(0) };
  },
});
