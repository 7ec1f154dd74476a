// Lines that lie on a floor, for the viewport.
import { cellAt } from '../../../src/geometry/lattice';
import { groundHeight, type Triple } from '../../../src/sdk';
import { HEADER_ROWS } from '../maths/cell-lists';
import { TRIANGLE_ROWS } from './layout';
import { nextSide, NONE, triangleOf, turn, type Floor, type Surface } from './level';
import { placeOf, tilesOf } from './place';
import { bendsOf, type Journey } from './plan-routes';

/** As shares of a walker's height: the length of a piece of a line, and how far above the floor it is drawn. */
const PIECE = 0.4;
const LIFT = 0.07;
const MOST_PIECES = 200;

/** Just above the floor that is nearest a point. */
export function onFloor(floor: Floor, point: Triple): Triple {
  const { heights, gait, surface } = floor;
  const [x, near, z] = inMetres(surface, placeOf(floor, point));
  const list = (HEADER_ROWS + cellAt(tilesOf(heights), x, z)) * 4;
  const found = [groundHeight(floor.terrain, x, z)];
  for (let entry = 0; entry < heights[list + 1]!; entry++) {
    const at = (heights[list]! + entry * TRIANGLE_ROWS) * 4;
    const share = (from: number, to: number): number =>
      turn(heights[at + from]!, heights[at + from + 1]!, heights[at + to]!, heights[at + to + 1]!, x, z);
    const shares = [share(2, 4), share(4, 0), share(0, 2)];
    const whole = shares[0]! + shares[1]! + shares[2]!;
    if (Math.min(...shares) >= 0)
      found.push(shares.reduce((y, part, corner) => y + (heights[at + 8 + corner]! * part) / whole, 0));
  }
  const own = found.filter((y) => Math.abs(y - near) < gait.headroom * 0.7);
  return [x, (own.length > 0 ? Math.max(...own) : near) + gait.headroom * LIFT, z];
}

function inMetres({ grid }: Surface, { x, y, z }: Record<'x' | 'y' | 'z', number>): Triple {
  return [grid.left + x * grid.cell, y * grid.cell, grid.near + z * grid.cell];
}

/** Follows the floor from the first point, straight on the map to each of the others. Level stretches stay whole. */
export function draped(floor: Floor, [first, ...others]: readonly Triple[]): Triple[] {
  const line = [onFloor(floor, first!)];
  for (const [x, , z] of others) {
    const from = line.at(-1)!;
    const pieces = Math.min(
      Math.ceil(Math.hypot(x - from[0], z - from[2]) / (floor.gait.headroom * PIECE)),
      MOST_PIECES,
    );
    for (let piece = 1; piece <= pieces; piece++) {
      const [, y] = line.at(-1)!;
      const next = onFloor(floor, [
        from[0] + ((x - from[0]) * piece) / pieces,
        y,
        from[2] + ((z - from[2]) * piece) / pieces,
      ]);
      if (piece > 1 && Math.abs(next[1] - y) + Math.abs(y - line.at(-2)![1]) < 1e-4) line.pop();
      line.push(next);
    }
  }
  return line;
}

export function* edgesOf(floor: Floor): Generator<{ line: Triple[]; isHome: boolean }> {
  const { surface, home } = floor;
  const { points, corners, twins, islands } = surface;
  const pointAt = (side: number): Triple => {
    const at = corners[side]! * 3;
    return inMetres(surface, { x: points[at]!, y: points[at + 1]!, z: points[at + 2]! });
  };
  for (let side = 0; side < twins.length; side++) {
    if (twins[side] !== NONE) continue;
    const line = draped(floor, [pointAt(side), pointAt(nextSide(side))]);
    yield { line, isHome: islands[triangleOf(side)] === home };
  }
}

/** From the first bend that an agent has yet to pass, to its spot. */
export function routeOf(floor: Floor, { bends }: Journey, spot: Triple): Triple[] {
  const { all } = bendsOf(floor.surface);
  return bends.length > 0 ? draped(floor, [...bends.map((bend) => inMetres(floor.surface, all[bend]!)), spot]) : [];
}
