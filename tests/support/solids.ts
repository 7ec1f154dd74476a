// Random solids, and their surfaces in arithmetic that shares no code with the product's.

import { distance, minus } from './graphs';

const within = (value, half) => Math.min(Math.max(value, -half), half);

/** For a point along a solid's own axes: whether it is inside, and the nearest point of each face. */
const FACES = {
  sphere: (point, [radius]) => ({
    isInside: Math.hypot(...point) < radius,
    feet: [point.map((part) => (part * radius) / Math.hypot(...point))],
  }),
  column([x, y, z], [radius, tall]) {
    const at = (out, height) => [Math.cos(Math.atan2(z, x)) * out, height, Math.sin(Math.atan2(z, x)) * out];
    const ends = [-tall, tall].map((height) => at(Math.min(Math.hypot(x, z), radius), height));
    return { isInside: Math.hypot(x, z) < radius && Math.abs(y) < tall, feet: [at(radius, within(y, tall)), ...ends] };
  },
  box(point, half) {
    const held = point.map((part, axis) => within(part, half[axis]));
    return {
      isInside: distance(held, point) === 0,
      feet: half.flatMap((side, axis) => [held.with(axis, -side), held.with(axis, side)]),
    };
  },
};

/** A positive yaw takes x towards −z. */
function turned([x, y, z], yaw) {
  const bearing = Math.atan2(-z, x) + yaw;
  return [Math.hypot(x, z) * Math.cos(bearing), y, -Math.hypot(x, z) * Math.sin(bearing)];
}

/** The distance to a solid, negative inside it, and the way out. On the map a solid has no top and no bottom. */
export function surfaceOf({ shape, centre, half, yaw = 0 }, point, isFlat = false) {
  const offset = minus(point, centre);
  const own = turned(isFlat ? offset.with(1, 0) : offset, -yaw);
  const { isInside, feet } = FACES[shape](own, isFlat ? half.with(1, 1e9) : half);
  const [foot] = feet.toSorted((a, b) => distance(a, own) - distance(b, own));
  const signed = distance(foot, own) * (isInside ? -1 : 1);
  const normal = minus(own, foot).map((part) => part / signed);
  return { distance: signed, normal: turned(normal, yaw) };
}

export function randomSolid(shape, random) {
  const [wide, tall, deep] = [0, 1, 2].map(() => 1 + random() * 4);
  const half = { sphere: [wide, wide, wide], column: [wide, tall, wide], box: [wide, tall, deep] }[shape];
  const centre = [random() * 20 - 10, 10 + random() * 10, random() * 20 - 10];
  return { shape, centre, half, yaw: shape === 'box' ? random() * 14 - 7 : 0 };
}

/** Points in and around a solid. About a fifth are inside. */
export function pointsAbout({ centre, half }, count, random) {
  return Array.from({ length: count }, () => centre.map((part, axis) => part + (random() * 3.2 - 1.6) * half[axis]));
}
