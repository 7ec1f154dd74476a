import type { Triple } from '../document/types';
import { dot, movedAlong } from '../geometry/vectors';
import { surfaceAt, type Field } from '../ir/scene';

export interface Ray {
  readonly origin: Triple;
  /** Of length 1, wherever a distance along it is asked for. */
  readonly direction: Triple;
}

export function along({ origin, direction }: Ray, distance: number): Triple {
  return movedAlong(origin, direction, distance);
}

export function distanceToPlane({ origin, direction }: Ray, point: Triple, normal: Triple): number | undefined {
  const distance = (dot(point, normal) - dot(origin, normal)) / dot(direction, normal);
  return distance > 0 && Number.isFinite(distance) ? distance : undefined;
}

const MOST_STRIDES = 600;

export function pointOnGround(ray: Ray, ground: Field | undefined): Triple | undefined {
  const distance = distanceToGround(ray, ground);
  return distance === undefined ? undefined : along(ray, distance);
}

export function distanceToGround(ray: Ray, ground: Field | undefined): number | undefined {
  if (!ground) return distanceToPlane(ray, [0, 0, 0], [0, 1, 0]);
  const altitude = (distance: number): number => {
    const [x, y, z] = along(ray, distance);
    return y - surfaceAt(ground, x, z);
  };
  const shortest = Math.max(ground.size[0], ground.size[2]) / 300;
  let above = 0;
  let below = 0;
  for (let strides = 0, height = altitude(0); height > 0; strides++, height = altitude(below)) {
    if (strides === MOST_STRIDES || below > shortest * 1e4) return undefined;
    above = below;
    below += Math.max(shortest, height * 0.3);
  }
  for (let halving = 0; halving < 16; halving++) {
    const middle = (above + below) / 2;
    if (altitude(middle) > 0) above = middle;
    else below = middle;
  }
  return below;
}
