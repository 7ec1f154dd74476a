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
