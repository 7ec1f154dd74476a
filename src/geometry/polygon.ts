export type Point = readonly [number, number];

export interface Bounds {
  readonly low: Point;
  readonly high: Point;
}

export function boundsOf(points: readonly Point[]): Bounds {
  let left = Infinity;
  let near = Infinity;
  let right = -Infinity;
  let far = -Infinity;
  for (const point of points) {
    left = Math.min(left, point[0]);
    right = Math.max(right, point[0]);
    near = Math.min(near, point[1]);
    far = Math.max(far, point[1]);
  }
  return { low: [left, near], high: [right, far] };
}

export function widened({ low, high }: Bounds, margin: number): Bounds {
  return { low: [low[0] - margin, low[1] - margin], high: [high[0] + margin, high[1] + margin] };
}

/** The map of a world of this size. */
export function worldBounds(size: readonly [number, number, number]): Bounds {
  return { low: [-size[0] / 2, -size[2] / 2], high: [size[0] / 2, size[2] / 2] };
}

/** By the even-odd rule, so the direction of the outline does not matter. */
export function contains(outline: readonly Point[], x: number, y: number): boolean {
  let inside = false;
  for (let at = 0, before = outline.length - 1; at < outline.length; before = at++) {
    const p = outline[before]!;
    const q = outline[at]!;
    if (p[1] <= y !== q[1] <= y && x < p[0] + ((q[0] - p[0]) * (y - p[1])) / (q[1] - p[1])) inside = !inside;
  }
  return inside;
}

/** The part of some bounds that lies on the map of a world of this size. */
export function withinWorld({ low, high }: Bounds, size: readonly [number, number, number]): Bounds {
  const world = worldBounds(size);
  return {
    low: [Math.max(low[0], world.low[0]), Math.max(low[1], world.low[1])],
    high: [Math.min(high[0], world.high[0]), Math.min(high[1], world.high[1])],
  };
}

export function overlap(a: Bounds, b: Bounds): boolean {
  return a.low[0] <= b.high[0] && b.low[0] <= a.high[0] && a.low[1] <= b.high[1] && b.low[1] <= a.high[1];
}
