import { CellTable } from '../../../src/geometry/cell-table';
import { latticeAround } from '../../../src/geometry/lattice';
import { boundsOf, widened, type Bounds } from '../../../src/geometry/polygon';
import { gapBetween } from '../../../src/geometry/segments';
import { shapeOf } from '../../../src/geometry/solids';
import type { JobDefinition, Pair, Solid } from '../../../src/sdk';
import { latticeFor, packNearby, type NearbyItem } from '../maths/cell-lists';
import { heightsOf, velocityOnMap, withVelocities, type MovingObstacles } from './moved-solids';

/** Nobody heeds an obstacle that is further off than this many seconds. */
export const LONGEST_WARNING = 8;
export const LANE_ROWS = 3;
/** In metres: how far beside its lane an obstacle is listed. */
const BESIDE = 3;
/** In metres: a person cannot stand between two solids that are closer. */
const NARROWEST = 0.75;
/** Two solids move alike if their velocities differ by less than this share. */
const ALIKE = 0.25;
const CELLS_ACROSS = 64;
/** The table of lanes is made again on each step that anything moves. */
const LANE_CELLS_ACROSS = 48;

interface Moving {
  readonly solid: Solid;
  readonly velocity: Pair;
  readonly corners: readonly Pair[];
  readonly radius: number;
}

/** The strips of the map that moving solids sweep. The rows of each: centre, heading, half length, half width, speed, bottom and top. */
export const lanesJob: JobDefinition<MovingObstacles> = {
  name: 'lanes of moving solids',
  run(input) {
    const moving = withVelocities(input).flatMap(({ solids }) =>
      solids.filter(({ velocity }) => velocity).flatMap(movingPart),
    );
    const lanes = convoysOf(moving).map(laneOf);
    return { table: packNearby(lanes, BESIDE, latticeFor(lanes, BESIDE, LANE_CELLS_ACROSS)) };
  },
};

function movingPart(solid: Solid): Moving[] {
  const velocity = velocityOnMap(solid);
  return velocity.some((part) => part !== 0) ? [{ solid, velocity, ...shapeOf(solid).footprint() }] : [];
}

/** The bounds of some solids, along a velocity and to its left. */
function extentOf(solids: readonly Moving[], [vx, vz]: Pair): Bounds {
  const speed = Math.hypot(vx, vz);
  const turned = ([x, z]: Pair): Pair => [(x * vx + z * vz) / speed, (z * vx - x * vz) / speed];
  const each = solids.map(({ corners, radius }) => widened(boundsOf(corners.map(turned)), radius));
  return boundsOf(each.flatMap(({ low, high }) => [low, high]));
}

function moveAsOne(first: Moving, second: Moving): boolean {
  if (gapBetween(first.velocity, second.velocity) > ALIKE * Math.hypot(...first.velocity)) return false;
  const [above, below] = [first.solid, second.solid];
  const gap = Math.abs(above.centre[1] - below.centre[1]) - Math.abs(above.half[1]) - Math.abs(below.half[1]);
  if (gap > NARROWEST) return false;
  const a = widened(extentOf([first], first.velocity), NARROWEST);
  const b = extentOf([second], first.velocity);
  return ([0, 1] as const).every((axis) => a.low[axis] < b.high[axis] && b.low[axis] < a.high[axis]);
}

/** Solids that move as one share a lane, or each would send a walker into the lane of the next. */
function convoysOf(solids: readonly Moving[]): Moving[][] {
  if (solids.length === 0) return [];
  const { low, high } = extentOf(solids, [1, 0]);
  const cell = Math.max(NARROWEST, gapBetween(low, high) / CELLS_ACROSS);
  const cells = new CellTable<Moving>(latticeAround({ low, high }, cell));
  for (const solid of solids) cells.add(solid, extentOf([solid], [1, 0]));
  const left = new Set(solids);
  const convoys: Moving[][] = [];
  for (const first of left) {
    const convoy = [first];
    left.delete(first);
    for (const member of convoy) {
      const around = extentOf([member], [1, 0]);
      cells.some(
        { from: around.low, to: around.high },
        gapBetween(around.low, around.high) / 2 + NARROWEST,
        (other) => {
          if (left.has(other) && moveAsOne(member, other) && left.delete(other)) convoy.push(other);
          return false;
        },
      );
    }
    convoys.push(convoy);
  }
  return convoys;
}

function laneOf(convoy: readonly Moving[]): NearbyItem {
  const { velocity } = convoy[0]!;
  const [vx, vz] = velocity;
  const speed = Math.hypot(vx, vz);
  const { low, high } = extentOf(convoy, velocity);
  const half: Pair = [(high[0] - low[0]) / 2, (high[1] - low[1]) / 2];
  const along = low[0] + half[0];
  const across = low[1] + half[1];
  const x = (along * vx - across * vz) / speed;
  const z = (along * vz + across * vx) / speed;
  const heights = heightsOf(convoy.map(({ solid }) => solid));
  const swept = boundsOf([[x, z], [x + vx * LONGEST_WARNING, z + vz * LONGEST_WARNING]]); // prettier-ignore
  return {
    box: widened(swept, Math.hypot(...half) + BESIDE),
    rows: [x, z, vx / speed, vz / speed, ...half, speed, 0, ...heights, 0, 0],
  };
}
