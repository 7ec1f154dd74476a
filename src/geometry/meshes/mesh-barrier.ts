import type { MeshBarrier } from '../free-space';
import { PLANNER_LEEWAY, TOUCHING } from '../sight';
import type { SurfacePoint } from '../solids/shape';
import {
  blend,
  cross,
  directionBetween,
  distanceBetween,
  dot,
  minus,
  movedAlong,
  plus,
  scaled,
  tripleAt,
  type Point3,
} from '../vectors';
import type { MeshShape } from './mesh-shape';
import { gapToTriangle, normalOf, TRIANGLE_FLOATS } from './triangle';
import type { TriangleTree } from './triangle-tree';

const MOST_STRIDES = 24;

/** A mesh, as a planner for fliers meets it. */
export function barrierOf(shape: MeshShape): MeshBarrier {
  const { tree } = shape;
  const gapOf = (point: Point3, most: number): number => tree.nearest(point, most)?.distance ?? most;
  return {
    corners: tree.corners,
    box: { shape: 'box', centre: blend(tree.low, tree.high, 0.5), half: scaled(minus(tree.high, tree.low), 0.5) },
    gapAt: (point, most) => (shape.isInside(point) ? 0 : gapOf(point, most)),
    reach: (from, direction, most) => tree.cast(from, direction, most)?.distance ?? most,
    bars(from, to, radius) {
      const length = distanceBetween(from, to);
      const last = gapOf(to, radius);
      if (last < TOUCHING || (length === 0 && shape.isInside(to))) return true;
      const tightest = Math.min(gapOf(from, radius), last);
      const clearance = tightest < radius ? tightest * PLANNER_LEEWAY : radius;
      return comesWithin(tree, from, directionBetween(from, to), length, clearance);
    },
    pointOnFace: (random) => pointOnFace(tree, random),
  };
}

/** A triangle lies wholly behind the plane that touches it nearest a point, so each stride can go as far as that plane. */
function comesWithin(tree: TriangleTree, from: Point3, direction: Point3, length: number, clearance: number): boolean {
  const away = new Float64Array(3);
  const aim = clearance * 0.999;
  const isMet = (slot: number): boolean => {
    for (let stride = 0, along = 0; stride < MOST_STRIDES; stride++) {
      const point = movedAlong(from, direction, along);
      const gap = Math.sqrt(gapToTriangle(tree.corners, slot * TRIANGLE_FLOATS, ...point, away));
      if (gap < clearance) break;
      const closing = -dot(tripleAt(away, 0), direction) / gap;
      if (gap - aim >= closing * (length - along)) return false;
      along += (gap - aim) / closing;
    }
    return true;
  };
  let hasMet = false;
  tree.along(from, direction, length, clearance, (slot) => {
    hasMet ||= isMet(slot);
    return hasMet ? -1 : length;
  });
  return hasMet;
}

/** Any triangle is as likely as another, so the small ones round a window count as much as the wall. */
function pointOnFace({ corners, numbers }: TriangleTree, random: () => number): SurfacePoint {
  const at = Math.floor(random() * numbers.length) * TRIANGLE_FLOATS;
  const [a, b, c] = [0, 3, 6].map((corner) => tripleAt(corners, at + corner)) as [Point3, Point3, Point3];
  const [low, high] = [random(), random()].sort((first, second) => first - second) as [number, number];
  const point = plus(plus(scaled(a, low), scaled(b, high - low)), scaled(c, 1 - high));
  const normal = scaled(normalOf(corners, at), random() < 0.5 ? 1 : -1);
  const level =
    Math.abs(normal[1]) < 0.99 ? directionBetween([0, 0, 0], [normal[2], 0, -normal[0]]) : directionBetween(a, b);
  return { point, normal, tangents: [level, cross(normal, level)] };
}
