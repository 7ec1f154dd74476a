// How a kernel keeps a walker on a floor. It stores nothing, so a walker may be put anywhere and the floor may change.
import { bool, float, procedure, sampleGround, vec3 } from '../../../src/sdk';
import type { Block, Bool, Float, Job, Vec3 } from '../../../src/sdk';
import { Planar } from '../crowds/planar';
import { cellRow, forEachListed, HEADER_ROWS } from '../maths/cell-lists';
import { ASIDE, FALLING, MOST_LISTED, STRAYING, TRIANGLE_ROWS } from './layout';

const MOST_STRIDES = 64;
const FAR = 1e9;
/** As a share of a triangle. Rounding must leave no crack between two. */
const OVERLAP = 1e-4;

export interface FloorTables {
  readonly triangles: Job;
  readonly heights: Job;
  readonly terrain: Job | undefined;
  readonly hasGround: Bool;
}

export interface Footing {
  readonly position: Vec3;
  /** On the map, from where the walker would have gone to where it is. */
  readonly push: Vec3;
  readonly isHome: Bool;
}

export function factsOf(triangles: Job): Record<'stride' | 'headroom' | 'slack' | 'lowest', Float> {
  const { x, y, z, w } = triangles.row(HEADER_ROWS - 1);
  return { stride: x, headroom: y, slack: z, lowest: w };
}

/**
 * Takes a walker from a point by a level move, and stands it on the floor. Each stride ends at the nearest point of the
 * surface, and is too short for that to be on the far side of a wall.
 */
export function footing(tables: FloorTables, from: Vec3, move: Vec3): Footing {
  const { stride } = factsOf(tables.triangles);
  const strides = move.length().div(stride).floor().add(1);
  const each = move.div(strides);
  return procedure((block) => {
    const at = block.variable(from);
    const push = block.variable(vec3(0));
    const found = block.variable(vec3(from.y, from.y, 0));
    block.repeat(MOST_STRIDES, MOST_STRIDES, (walk, index) => {
      const wanted = walk.get(at).add(index.toFloat().lt(strides).select(each, vec3(0)));
      const nearest = nearestFloor(walk, tables.triangles, wanted);
      const aside = nearest.position.sub(wanted).flat();
      walk.set(at, nearest.position);
      walk.set(push, walk.get(push).add(aside));
      walk.set(found, nearest.facts);
      // A triangle from far off comes with the heights of another place, so the walker looks again from there.
      walk.breakIf(index.toFloat().add(1).ge(strides).and(aside.length().le(stride)));
    });
    const { x, z } = block.get(at);
    const facts = block.get(found);
    const y = heightUnder(block, tables, block.get(at), facts.x, facts.y);
    return { position: vec3(x, y, z), push: block.get(push), isHome: facts.z.gt(0) };
  });
}

/** The facts are the lowest and highest that the floor is near there, and 1 on the home island. */
function nearestFloor(block: Block, triangles: Job, point: Vec3): { position: Vec3; facts: Vec3 } {
  const { headroom } = factsOf(triangles);
  const best = block.variable(point);
  const facts = block.variable(vec3(point.y, point.y, 0));
  const least = block.variable(float(FAR));
  const here = Planar.of(point);
  const visit: Parameters<typeof forEachListed>[3] = (each, row) => {
    const first = triangles.row(row);
    const second = triangles.row(row.add(1));
    const { y: isHome, z: step } = triangles.row(row.add(2));
    const y = point.y.clamp(second.z, second.w);
    const drop = point.y.sub(y);
    const upright = drop.gt(headroom).select(headroom.mix(drop, FALLING), drop.abs());
    const straying = isHome.eq(0).and(drop.abs().gt(headroom)).select(headroom.mul(STRAYING), 0);
    const corners = [new Planar(first.x, first.y), new Planar(first.z, first.w), new Planar(second.x, second.y)];
    const offset = offsetInto(corners.map((corner) => corner.sub(here)));
    // A step up or down costs nothing, or a walker would sooner stay where it is than take it.
    const cost = offset.length().mul(ASIDE).add(upright.sub(step).max(0)).add(straying);
    each.when(cost.lt(each.get(least)), (nearer) => {
      nearer.set(least, cost);
      nearer.set(best, here.add(offset).atHeight(y));
      nearer.set(facts, vec3(second.z, second.w, isHome));
    });
  };
  forEachListed(block, cellRow(triangles, point), MOST_LISTED, visit, TRIANGLE_ROWS);
  return { position: block.get(best), facts: block.get(facts) };
}

/** From the origin to the nearest point of a triangle. */
function offsetInto(corners: readonly Planar[]): Planar {
  const sides = corners.map((from, index) => {
    const along = corners[(index + 1) % 3]!.sub(from);
    const share = from.dot(along).neg().div(along.squared()).saturate();
    return { offset: from.add(along.mul(share)), isInside: from.cross(along).ge(0) };
  });
  const nearest = sides.map(({ offset }) => offset).reduce((a, b) => Planar.select(b.squared().lt(a.squared()), b, a));
  const isInside = sides.reduce((all, side) => all.and(side.isInside), bool(true));
  return Planar.select(isInside, Planar.zero, nearest);
}

/** Of the level's own triangles and the ground: the highest between two heights that is not overhead. */
function heightUnder(block: Block, tables: FloorTables, point: Vec3, lowest: Float, highest: Float): Float {
  const { heights, terrain, hasGround } = tables;
  const { headroom, slack } = factsOf(tables.triangles);
  const best = block.variable(point.y);
  const rank = block.variable(float(-FAR));
  const offer = (at: Block, y: Float, isUnder: Bool): void => {
    const rise = y.sub(point.y);
    const own = rise.lt(headroom.mul(0.9)).select(rise, headroom.mul(-100).sub(rise));
    // Where a floor's triangle ends at a step, the tread below may be the one that is under it.
    const isNear = y.ge(lowest.sub(headroom.mul(0.5))).and(y.le(highest.add(slack)));
    at.when(isUnder.and(isNear).and(own.gt(at.get(rank))), (higher) => {
      higher.set(best, y);
      higher.set(rank, own);
    });
  };
  const here = Planar.of(point);
  const visit: Parameters<typeof forEachListed>[3] = (each, row) => {
    const first = heights.row(row);
    const second = heights.row(row.add(1));
    const a = new Planar(first.x, first.y).sub(here);
    const b = new Planar(first.z, first.w).sub(here);
    const c = new Planar(second.x, second.y).sub(here);
    const area = b.sub(a).cross(c.sub(a));
    const toB = c.cross(a).div(area);
    const toC = a.cross(b).div(area);
    const ys = heights.row(row.add(2));
    const y = ys.x.add(ys.y.sub(ys.x).mul(toB)).add(ys.z.sub(ys.x).mul(toC));
    offer(each, y, toB.min(toC).min(float(1).sub(toB).sub(toC)).ge(-OVERLAP).and(area.gt(0)));
  };
  forEachListed(block, cellRow(heights, point), MOST_LISTED, visit, TRIANGLE_ROWS);
  // The flat floor gives way to a mesh that is below it.
  if (terrain) offer(block, sampleGround(terrain, point).height, hasGround);
  else
    offer(
      block,
      float(0),
      hasGround.and(
        block
          .get(rank)
          .eq(-FAR)
          .or(highest.gt(0).and(lowest.ge(0))),
      ),
    );
  return block.get(best);
}
