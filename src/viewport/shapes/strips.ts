import type { Triple } from '../../document/types';
import { shortTurn } from '../../geometry/wrap';

/** At each point of a line, points so far to its side, mitred at the bends. */
export function crossings(points: readonly Triple[], offsets: readonly number[]): Triple[][] {
  const heading = (from: Triple, to: Triple): number => Math.atan2(to[2] - from[2], to[0] - from[0]);
  return points.map((point, at) => {
    const arriving = at > 0 ? heading(points[at - 1]!, point) : heading(point, points[1]!);
    const turn = (points[at + 1] ? heading(point, points[at + 1]!) : arriving) - arriving;
    const half = shortTurn(turn) / 2;
    const mitre = 1 / Math.max(Math.cos(half), 0.7);
    const x = -Math.sin(arriving + half) * mitre;
    const z = Math.cos(arriving + half) * mitre;
    return offsets.map((offset): Triple => [point[0] + x * offset, point[1], point[2] + z * offset]);
  });
}
