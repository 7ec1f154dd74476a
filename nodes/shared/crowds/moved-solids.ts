import { distanceBetween } from '../../../src/geometry/vectors';
import { HostValue, type Pair, type Solid, type Solids } from '../../../src/sdk';

/** Those of the graph's own solids that a game is moving by their inputs, each with its velocity. */
export const MOVED_SOLIDS = new HostValue<readonly Solid[]>('moved solids', []);

/** The input of a job that needs to know how obstacles move. */
export interface MovingObstacles {
  readonly obstacles: readonly Solids[];
  readonly moved: readonly Solid[];
}

const placeOf = ({ shape, centre, half }: Solid): string => [shape, centre, half].join();

export function withVelocities({ obstacles, moved }: MovingObstacles): readonly Solids[] {
  if (moved.length === 0) return obstacles;
  const byPlace = new Map(moved.map((solid) => [placeOf(solid), solid]));
  const keys = new Set(moved.map(keyOf));
  const withVelocity = (solid: Solid): Solid => (keys.has(keyOf(solid)) && byPlace.get(placeOf(solid))) || solid;
  return obstacles.map((obstacle) =>
    mayHoldAny(obstacle, keys) ? { ...obstacle, solids: obstacle.solids.map(withVelocity) } : obstacle,
  );
}

/** Equal for solids in the same place, and seldom for others. */
function keyOf({ centre }: Solid): number {
  return (centre[0] * 1e4 + centre[2] * 7e2) | 0;
}

const keysIn = new WeakMap<readonly Solid[], ReadonlySet<number>>();

/** A forest is not gone through again for each move of a cart. */
function mayHoldAny({ solids }: Solids, keys: ReadonlySet<number>): boolean {
  if (solids.length <= keys.size) return solids.some((solid) => keys.has(keyOf(solid)));
  const own = keysIn.get(solids) ?? keysIn.set(solids, new Set(solids.map(keyOf))).get(solids)!;
  return [...keys].some((key) => own.has(key));
}

export function velocityOnMap({ velocity }: Solid): Pair {
  return velocity ? [velocity[0], velocity[2]] : [0, 0];
}

/** The lowest bottom and the highest top. */
export function heightsOf(solids: readonly Solid[]): Pair {
  return solids.reduce<Pair>(
    ([bottom, top], { centre: [, y], half }) => [
      Math.min(bottom, y - Math.abs(half[1])),
      Math.max(top, y + Math.abs(half[1])),
    ],
    [1e9, -1e9],
  );
}

/** How the outline that some solids stand for moves at each point: as the nearest of them does. */
export function motionOf(solids: readonly Solid[]): (point: Pair) => Pair {
  if (!solids.some(({ velocity }) => velocity)) return () => [0, 0];
  return ([x, z]) => {
    const away = ({ centre }: Solid): number => distanceBetween(centre, [x, centre[1], z]);
    return velocityOnMap(solids.reduce((nearest, solid) => (away(solid) < away(nearest) ? solid : nearest)));
  };
}
