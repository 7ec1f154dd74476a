import { LEAST_RADIUS } from '../../../src/geometry/sight';
import { float, procedure, type Destination, type Vec3 } from '../../../src/sdk';
import { forEachSolidNear } from '../solids/solid-index';
import { skinOfAgent } from '../solids/solid-stop';
import type { Sight } from './sight';

/**
 * A goal on the face of a solid, or so little inside that an agent can come `within` it, is sought just outside. One that
 * another can replace is left to be unreachable.
 */
export function outOfSolids(destination: Destination, solids: Sight['solids'], mask: Vec3): Destination {
  if (!solids) return destination;
  const { centre, radius, isOptional } = destination;
  const mesh = solids.meshes?.nearest(centre, float(LEAST_RADIUS));
  const { outside } = procedure((block) => {
    const point = block.variable(mesh ? centre.add(mesh.normal.mul(float(LEAST_RADIUS).sub(mesh.distance))) : centre);
    forEachSolidNear(block, solids.index, centre, (solid, { surfaceFrom }) => {
      const { distance, normal } = surfaceFrom(solid.get(point));
      solid.set(point, solid.get(point).add(normal.mul(mask).mul(distance.neg().add(LEAST_RADIUS).max(0))));
    });
    return { outside: block.get(point) };
  });
  const left = radius.sub(outside.sub(centre).length());
  const isMoved = left.gt(skinOfAgent()).and(isOptional.not());
  return { ...destination, centre: isMoved.select(outside, centre), radius: isMoved.select(left, radius) };
}
