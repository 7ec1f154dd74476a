export type Point = readonly [number, number];

export interface Bounds {
  readonly low: Point;
  readonly high: Point;
}

export function boundsOf(points: readonly Point[]): Bounds {
  const [xs, ys] = [points.map((point) => point[0]), points.map((point) => point[1])];
  return { low: [Math.min(...xs), Math.min(...ys)], high: [Math.max(...xs), Math.max(...ys)] };
}

/** By the even-odd rule, so the direction of the outline does not matter. */
export function contains(outline: readonly Point[], x: number, y: number): boolean {
  let inside = false;
  let [px, py] = outline.at(-1)!;
  for (const [qx, qy] of outline) {
    if (py <= y !== qy <= y && x < px + ((qx - px) * (y - py)) / (qy - py)) inside = !inside;
    [px, py] = [qx, qy];
  }
  return inside;
}

/** The part of some bounds that lies on the map of a world of this size. */
export function withinWorld({ low, high }: Bounds, size: readonly [number, number, number]): Bounds {
  const [halfX, halfZ] = [size[0] / 2, size[2] / 2];
  return {
    low: [Math.max(low[0], -halfX), Math.max(low[1], -halfZ)],
    high: [Math.min(high[0], halfX), Math.min(high[1], halfZ)],
  };
}
