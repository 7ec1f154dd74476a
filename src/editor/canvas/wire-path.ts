import type { Pair } from '../../document/types';
import { gapTo, segmentsOf } from '../../geometry/segments';
import { boxBetween, grown, holdsPoint } from './geometry';

const STUB = 14;
const LANE = 56;
const CURVE_PIECES = 24;

/** How far a wire runs level out of its ports before it bends. */
function reachOf(from: Pair, to: Pair): number {
  return Math.max(Math.abs(to[0] - from[0]) / 2, Math.min(28, Math.abs(to[1] - from[1]) / 3));
}

/** A wire that runs far backwards goes round by a level lane, where a curve would cut across the nodes. */
function detourOf(from: Pair, to: Pair): Pair[] | undefined {
  if (to[0] > from[0] - 100) return undefined;
  const upper = Math.min(from[1], to[1]);
  const lower = Math.max(from[1], to[1]);
  const lane = (lower - upper > LANE + STUB ? lower : upper) - LANE;
  const right = from[0] + STUB;
  const left = to[0] - STUB;
  return [from, [right, from[1]], [right, lane], [left, lane], [left, to[1]], to];
}

export function traceWire(path: CanvasPath, from: Pair, to: Pair): void {
  const detour = detourOf(from, to);
  const reach = reachOf(from, to);
  path.moveTo(...from);
  if (!detour) return path.bezierCurveTo(from[0] + reach, from[1], to[0] - reach, to[1], ...to);
  for (let corner = 1; corner < detour.length - 1; corner++) path.arcTo(...detour[corner]!, ...detour[corner + 1]!, 7);
  path.lineTo(...to);
}

function pointsOnCurve(from: Pair, to: Pair): Pair[] {
  const reach = reachOf(from, to);
  return Array.from({ length: CURVE_PIECES + 1 }, (_, index) => {
    const t = index / CURVE_PIECES;
    const eased = t * t * (3 - 2 * t);
    const bulge = 3 * t * (1 - t) * (1 - 2 * t) * reach;
    return [from[0] + (to[0] - from[0]) * eased + bulge, from[1] + (to[1] - from[1]) * eased];
  });
}

export function distanceToWire(from: Pair, to: Pair, point: Pair): number {
  if (!holdsPoint(grown(boxBetween(from, to), LANE + STUB), point)) return Infinity;
  const points = detourOf(from, to) ?? pointsOnCurve(from, to);
  return Math.min(...segmentsOf(points).map((segment) => gapTo(segment, point)));
}
