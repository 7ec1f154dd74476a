import type { Triple } from '../document/types';
import { clamp } from '../geometry/clamp';
import { solidsShownBy, yawed, type Scenery, type Solid } from '../ir/scene';

/** Half the width of someone on foot, in metres. */
export const SHOULDER = 0.35;
/** The height at which they meet things. */
const KNEE = 0.5;
/** In heights of the tree. */
const TRUNK_RADIUS = 0.05;

const known = new WeakMap<readonly Scenery[], readonly Solid[]>();

/** What stops someone on foot within so many metres of a place: obstacles, buildings and the trunks of trees. */
export function barriersNear([x, , z]: Triple, reach: number, scenery: readonly Scenery[]): Solid[] {
  if (!known.has(scenery)) known.set(scenery, scenery.flatMap(barriersOf));
  return known.get(scenery)!.filter(({ centre, half }) => {
    const most = reach + SHOULDER + half[0] + half[2];
    return Math.abs(centre[0] - x) < most && Math.abs(centre[2] - z) < most;
  });
}

/** The buildings or the obstacles of an item of scenery. */
export function wallsOf(item: Scenery): readonly Solid[] {
  return item.kind === 'town' ? item.town.buildings : solidsShownBy(item);
}

function barriersOf(item: Scenery): readonly Solid[] {
  if (item.kind !== 'trees') return wallsOf(item);
  const { table } = item.trees;
  return Array.from({ length: table.length / 4 }, (_, tree): Solid => {
    const x = table[tree * 4]!;
    const y = table[tree * 4 + 1]!;
    const z = table[tree * 4 + 2]!;
    const tall = table[tree * 4 + 3]!;
    // It reaches into the ground too, for whoever comes up a slope at it.
    return { shape: 'column', centre: [x, y, z], half: [tall * TRUNK_RADIUS, tall, tall * TRUNK_RADIUS] };
  });
}

/** The shortest level move that takes someone who stands at a place clear of a solid, unless they are clear already. */
export function wayOutOf({ shape, centre, half, yaw = 0 }: Solid, place: Triple): Triple | undefined {
  const [x, y, z] = yawed([place[0] - centre[0], place[1] + KNEE - centre[1], place[2] - centre[2]], -yaw);
  if (Math.abs(y) >= half[1]) return undefined;
  // Every footprint is a rectangle with a round border: a circle's rectangle is a point.
  const [long, wide] = shape === 'box' ? [half[0], half[2]] : [0, 0];
  const radius = { box: 0, column: half[0], sphere: half[0] * Math.sqrt(1 - (y / half[1]) ** 2) }[shape] + SHOULDER;
  const east = x - clamp(x, -long, long);
  const south = z - clamp(z, -wide, wide);
  const gap = Math.hypot(east, south);
  if (gap >= radius - 1e-3) return undefined;
  if (gap > 0) return yawed([east * (radius / gap - 1), 0, south * (radius / gap - 1)], yaw);
  const toEnd = long + radius - Math.abs(x);
  const toSide = wide + radius - Math.abs(z);
  return yawed(toEnd < toSide ? [x < 0 ? -toEnd : toEnd, 0, 0] : [0, 0, z < 0 ? -toSide : toSide], yaw);
}
