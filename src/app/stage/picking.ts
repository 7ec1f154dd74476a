import type { Pair, Triple } from '../../document/types';
import { contains } from '../../geometry/polygon';
import { areaOf, gapTo, segmentsOf } from '../../geometry/segments';
import { shapeOf } from '../../geometry/solids';
import { distanceBetween } from '../../geometry/vectors';
import { extentOf } from '../../viewport/camera';
import { along, distanceToGround, type Ray } from '../../viewport/rays';
import { edgeOf, onMap, type Place } from './places';
import type { Viewpoint } from './viewpoint';

/** The obstacle that a ray meets before the ground. */
export function solidAt(ray: Ray, viewpoint: Viewpoint): { node: string; position: Triple } | undefined {
  const ground = viewpoint.ground.peek();
  let nearest = (ground && distanceToGround(ray, ground)) ?? Infinity;
  let found: string | undefined;
  for (const { node, solid } of viewpoint.layout.peek()?.solids ?? []) {
    const distance = shapeOf(solid).ray(ray.origin, ray.direction);
    if (distance < nearest) {
      nearest = distance;
      found = node;
    }
  }
  return found === undefined ? undefined : { node: found, position: along(ray, nearest) };
}

/** How far a ray goes before it meets the land or an obstacle other than a mesh. */
export function distanceInSight(ray: Ray, viewpoint: Viewpoint): number {
  const hit = solidAt(ray, viewpoint);
  const ground = viewpoint.ground.peek();
  return hit ? distanceBetween(ray.origin, hit.position) : ((ground && distanceToGround(ray, ground)) ?? Infinity);
}

/** The line near where a ray meets the ground, or else the smallest area round it. */
export function featureAt(ray: Ray, viewpoint: Viewpoint, places: readonly Place[]): string | undefined {
  const distance = distanceToGround(ray, viewpoint.ground.peek());
  const world = viewpoint.layout.peek()?.world;
  if (distance === undefined || !world) return undefined;
  const point = onMap(along(ray, distance));
  const sizeIfHit = (place: Place, edge: readonly Pair[]): number => {
    if (place.fewest >= 3 || place.radius !== undefined)
      return contains(edge, ...point) ? Math.abs(areaOf(edge)) : Infinity;
    return segmentsOf(edge, place.isClosed).some((part) => gapTo(part, point) < extentOf(world) / 50) ? 0 : Infinity;
  };
  const hits = places.flatMap((place) => {
    const edge = edgeOf(place);
    const size = edge ? sizeIfHit(place, edge) : Infinity;
    return size < Infinity ? [{ node: place.node, size }] : [];
  });
  return hits.sort((a, b) => a.size - b.size)[0]?.node;
}
