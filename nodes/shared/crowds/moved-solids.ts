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
  // A set of fractions is slow to ask, and there may be thousands of solids to ask about.
  const millimetres = new Set(moved.map(({ centre }) => (centre[0] * 1000) | 0));
  const mayHaveMoved = ({ centre }: Solid): boolean => millimetres.has((centre[0] * 1000) | 0);
  const withVelocity = (solid: Solid): Solid => (mayHaveMoved(solid) && byPlace.get(placeOf(solid))) || solid;
  return obstacles.map((obstacle) =>
    obstacle.solids.some(mayHaveMoved) ? { ...obstacle, solids: obstacle.solids.map(withVelocity) } : obstacle,
  );
}

export function velocityOnMap({ velocity }: Solid): Pair {
  return velocity ? [velocity[0], velocity[2]] : [0, 0];
}

/** How the outline that some solids stand for moves at each point: as the nearest of them does. */
export function motionOf(solids: readonly Solid[]): (point: Pair) => Pair {
  if (!solids.some(({ velocity }) => velocity)) return () => [0, 0];
  return ([x, z]) => {
    const away = ({ centre }: Solid): number => distanceBetween(centre, [x, centre[1], z]);
    return velocityOnMap(solids.reduce((nearest, solid) => (away(solid) < away(nearest) ? solid : nearest)));
  };
}
