import { vec3 } from 'gl-matrix';
import type { Triple } from '../document/types';
import { FIELD_LANE, sampleField, yawed, type Field, type Solid } from '../ir/scene';

export interface Ray {
  readonly origin: Triple;
  /** Of length 1, wherever a distance along it is asked for. */
  readonly direction: Triple;
}

export function along({ origin, direction }: Ray, distance: number): Triple {
  return [
    origin[0] + direction[0] * distance,
    origin[1] + direction[1] * distance,
    origin[2] + direction[2] * distance,
  ];
}

/** The height of the land, or of the water on it. */
export function surfaceAt(ground: Field | undefined, x: number, z: number): number {
  return ground ? sampleField(ground, x, z, FIELD_LANE.height) + sampleField(ground, x, z, FIELD_LANE.water) : 0;
}

export function distanceToPlane({ origin, direction }: Ray, point: Triple, normal: Triple): number | undefined {
  const distance = (vec3.dot(point, normal) - vec3.dot(origin, normal)) / vec3.dot(direction, normal);
  return distance > 0 && Number.isFinite(distance) ? distance : undefined;
}

const MOST_STRIDES = 600;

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
    below = below + Math.max(shortest, height * 0.3);
  }
  for (let halving = 0; halving < 16; halving++) {
    const middle = (above + below) / 2;
    if (altitude(middle) > 0) above = middle;
    else below = middle;
  }
  return below;
}

const ROUND_AXES: Readonly<Record<Solid['shape'], readonly number[]>> = { sphere: [0, 1, 2], column: [0, 2], box: [] };

/** Cuts the ray to the solid's box, and then to the circle or ball of its round axes. */
export function distanceToSolid(ray: Ray, { shape, centre, half, yaw = 0 }: Solid): number | undefined {
  const origin = yawed(along({ origin: ray.origin, direction: centre }, -1), -yaw);
  const direction = yawed(ray.direction, -yaw);
  let enter = 0;
  let leave = Infinity;
  let a = 0;
  let b = 0;
  let c = -1;
  for (const axis of [0, 1, 2] as const) {
    const size = Math.max(half[axis], 1e-6);
    const from = origin[axis] / size;
    const step = (direction[axis] || 1e-12) / size;
    const walls = [(-1 - from) / step, (1 - from) / step];
    enter = Math.max(enter, Math.min(...walls));
    leave = Math.min(leave, Math.max(...walls));
    if (ROUND_AXES[shape].includes(axis)) {
      a = a + step * step;
      b = b + from * step;
      c = c + from * from;
    }
  }
  if (a > 0) {
    const root = Math.sqrt(b * b - a * c);
    enter = Math.max(enter, (-b - root) / a);
    leave = Math.min(leave, (-b + root) / a);
  }
  return enter > 0 && enter <= leave ? enter : undefined;
}
