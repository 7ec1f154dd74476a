import type { Pair } from '../../document/types';
import { gapBetween, gapTo, segmentsOf } from '../../geometry/segments';
import { boxBetween, grown, type Rectangle } from './geometry';

const CURVE_PIECES = 24;
const CORNER_RADIUS = 9;

/** A curve from port to port, or a line of level and upright stretches through `corners`, the ports among them. */
export interface WirePath {
  readonly from: Pair;
  readonly to: Pair;
  readonly corners?: readonly Pair[];
}

/** How far a curve runs level out of its ports before it bends. */
function reachOf({ from, to }: WirePath): number {
  return Math.max(Math.min(Math.abs(to[0] - from[0]) / 2, 240), Math.min(28, Math.abs(to[1] - from[1]) / 3));
}

export function traceWire(canvas: CanvasPath, path: WirePath): void {
  const { from, to, corners } = path;
  const reach = reachOf(path);
  canvas.moveTo(...from);
  if (!corners) return canvas.bezierCurveTo(from[0] + reach, from[1], to[0] - reach, to[1], ...to);
  for (let index = 1; index < corners.length - 1; index++) {
    const [before, corner, after] = corners.slice(index - 1) as [Pair, Pair, Pair];
    const radius = Math.min(CORNER_RADIUS, gapBetween(before, corner) / 2, gapBetween(corner, after) / 2);
    canvas.arcTo(...corner, ...after, radius);
  }
  canvas.lineTo(...to);
}

export function pointsOf(path: WirePath): readonly Pair[] {
  const { from, to, corners } = path;
  const reach = reachOf(path);
  if (corners) return corners;
  return Array.from({ length: CURVE_PIECES + 1 }, (_, index) => {
    const t = index / CURVE_PIECES;
    const eased = t * t * (3 - 2 * t);
    const bulge = 3 * t * (1 - t) * (1 - 2 * t) * reach;
    return [from[0] + (to[0] - from[0]) * eased + bulge, from[1] + (to[1] - from[1]) * eased];
  });
}

/** Whether a path may come within a rectangle. It is quick, and errs towards yes. */
export function mayEnter(path: WirePath, { x, y, width, height }: Rectangle): boolean {
  const points = path.corners ?? [path.from, path.to];
  const reach = path.corners ? 0 : reachOf(path);
  const isAcross = points.some((point) => point[0] + reach >= x) && points.some(([each]) => each - reach <= x + width);
  return isAcross && points.some((point) => point[1] >= y) && points.some((point) => point[1] <= y + height);
}

/** Infinite, if it is further than `reach`. */
export function distanceToWire(path: WirePath, point: Pair, reach: number): number {
  if (!mayEnter(path, grown(boxBetween(point, point), reach))) return Infinity;
  return Math.min(...segmentsOf(pointsOf(path)).map((segment) => gapTo(segment, point)));
}
