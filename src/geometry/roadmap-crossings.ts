import { crossingsBetween, EdgeCrossings, type Crossing } from './edge-crossings';
import type { Roadmap } from './roadmap';
import { TOUCHING } from './sight';
import { movedAlong, scaled, type Point3 } from './vectors';

/** How many places along each side of an edge are tried: of a line on the map, and of a face in the air. */
const PLACES_ON_MAP = 256;
const PLACES_IN_AIR = 24;
const LOOK = 48;
const AXES: readonly Point3[] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]; // prettier-ignore

/** That of the nearest point of a roadmap that is in sight of a place, or -1. */
export function islandAt({ space, points, index, islands }: Roadmap, place: Point3): number {
  const nearest = index.nearest(place, LOOK).find((at) => space.sees(place, points[at]!));
  return nearest === undefined ? -1 : islands[nearest]!;
}

/** `wrapsUp` says whether the top is joined to the floor as well. */
export function* crossingsOf(roadmap: Roadmap, wrapsUp: boolean): Generator<void, EdgeCrossings> {
  const { space } = roadmap;
  const places = space.isFlat ? PLACES_ON_MAP : PLACES_IN_AIR;
  const found: Crossing[] = [];
  for (const axis of wrapsUp ? [0, 1, 2] : [0, 2]) {
    const out = scaled(AXES[axis]!, space.radius * 2);
    const sideAt = (side: 0 | 1, shares: number[]): { island: number; point: Point3 } => {
      const [across, up, along] = shares.toSpliced(axis, 0, side);
      const point = movedAlong(space.pointAt(across!, up!, along!), AXES[axis]!, side ? -TOUCHING : TOUCHING);
      const isOpen = space.isFree(point) && space.sees(point, movedAlong(point, out, side ? 1 : -1));
      return { island: isOpen ? islandAt(roadmap, point) : -1, point };
    };
    for (let first = 0.5; first < places; first++) {
      for (let second = 0.5; second < (space.isFlat ? 1 : places); second++) {
        const shares = [first / places, (space.isFlat ? first : second) / places];
        found.push(...crossingsBetween(sideAt(0, shares), sideAt(1, shares), out));
        yield;
      }
    }
  }
  return new EdgeCrossings(found);
}
