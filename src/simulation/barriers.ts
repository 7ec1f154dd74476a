import type { Triple } from '../document/types';
import type { Footing, Physique } from '../geometry/footing';
import { shapeOf, type Shape } from '../geometry/solids';
import { scaled, tripleAt } from '../geometry/vectors';
import { solidsShownBy, type Scenery, type Solid } from '../ir/scene';
import { FOOTINGS } from '../sdk/host';

/** Half the width of someone on foot, in metres. */
export const SHOULDER = 0.35;
/** The height at which they meet things. */
const KNEE = 0.5;
export const PHYSIQUE: Physique = { radius: SHOULDER, step: 0.4, height: 1.8 };
/** In heights of the tree. */
const TRUNK_RADIUS = 0.05;

const known = new WeakMap<readonly Scenery[], Record<'walls' | 'all', readonly Shape[]>>();

/** What stops someone on foot. The walls are obstacles and buildings, and the rest are the trunks of trees. */
export function barriersIn(scenery: readonly Scenery[]): Record<'walls' | 'all', readonly Shape[]> {
  if (!known.has(scenery)) {
    const shapes = (solidsOf: (item: Scenery) => readonly Solid[]): Shape[] =>
      scenery.flatMap(solidsOf).map((solid) => shapeOf(solid));
    const walls = shapes((item) => (item.kind === 'town' ? item.town.buildings : solidsShownBy(item)));
    known.set(scenery, { walls, all: [...walls, ...shapes(trunksOf)] });
  }
  return known.get(scenery)!;
}

export function footingsIn(scenery: readonly Scenery[]): Footing[] {
  return FOOTINGS.in(scenery).map(({ footing }) => footing() as Footing);
}

/** At least those that they can meet within so many metres of a place. */
export function barriersNear([x, , z]: Triple, reach: number, scenery: readonly Scenery[]): Shape[] {
  return barriersIn(scenery).all.filter(({ centre, half }) => {
    const most = reach + SHOULDER + half[0] + half[2];
    return Math.abs(centre[0] - x) < most && Math.abs(centre[2] - z) < most;
  });
}

function trunksOf(item: Scenery): Solid[] {
  if (item.kind !== 'trees') return [];
  const { table } = item.trees;
  return Array.from({ length: table.length / 4 }, (_, tree): Solid => {
    const tall = table[tree * 4 + 3]!;
    // It reaches into the ground too, for whoever comes up a slope at it.
    return {
      shape: 'column',
      centre: tripleAt(table, tree * 4),
      half: [tall * TRUNK_RADIUS, tall, tall * TRUNK_RADIUS],
    };
  });
}

/** The shortest level move that takes someone who stands at a place clear of a solid, unless they are clear already. */
export function wayOutOf(solid: Shape, [x, y, z]: Triple): Triple | undefined {
  if (Math.abs(y + KNEE - solid.centre[1]) >= solid.half[1]) return undefined;
  const slice = solid.sliceAt(y + KNEE);
  const overlap = SHOULDER - slice.distance(x, 0, z);
  return overlap > 1e-3 ? scaled(slice.normal, overlap) : undefined;
}
