import { bool, int, Rows, self, world, type Block, type Bool, type Float } from '../../../src/sdk';
import { EDGE_ROWS, MOST_LISTED } from '../floors/layout';
import { cellRow, forEachListed, HEADER_ROWS } from '../maths/cell-lists';
import type { HalfPlanes } from './half-planes';
import { Planar } from './planar';
import { Shortlist } from './shortlist';

export const MOST_FLOOR_EDGES = 8;
/** In the walker's radii: nearer than this it is on an edge, and rounding may put it on either side. */
const ON_EDGE = 0.01;
const ON_CORNER = 0.25;
/** It may close on a corner this many times as fast as on a wall, or all would brake at each bend of their way. */
const AT_CORNER = 4;
/** The cosine between the ways to two edges, below which they lie on different sides. */
const OTHER_SIDE = -0.5;
const SAME_SIDE = 0.9999;

/**
 * Rules out the velocities that reach an edge of the walker's own floor within the horizon. The edges already allow for
 * its radius. Returns whether it has an edge on each side, as in a door.
 */
export function keepOffFloorEdges(block: Block, planes: HalfPlanes, horizon: Float): Bool {
  const edges = new Rows(self.floorEdgesStart, self.floorEdgesLength);
  const { x: listed, z: headroom } = edges.row(HEADER_ROWS - 1);
  const here = Planar.of(self.position);
  const touching = self.radius.mul(ON_EDGE);
  const reach = horizon.mul(self.maxSpeed).min(listed);
  const ahead = reach.div(self.maxSpeed).max(world.timeStep);
  const edgeAt = (
    row: Parameters<Rows['row']>[0],
  ): { away: Planar; distance: Float; isFacing: Bool; isCorner: Bool } => {
    const { x, y, z, w } = edges.row(row);
    const start = new Planar(x, y).sub(here);
    const along = new Planar(z.sub(x), w.sub(y));
    const share = start.dot(along).neg().div(along.squared());
    const offset = start.add(along.mul(share.saturate()));
    const isCorner = share.lt(0).or(share.gt(1));
    const distance = offset.length();
    const inwards = along.unit().left();
    // On a corner that juts out, each of its two edges would bar the way along the other.
    const isOnEnd = start.length().min(start.add(along).length()).lt(self.radius.mul(ON_CORNER));
    const isFacing = start.dot(inwards).lt(touching).and(isOnEnd.not());
    return { away: Planar.select(distance.gt(touching), offset.unit().neg(), inwards), distance, isFacing, isCorner };
  };
  const nearest = new Shortlist(block, MOST_FLOOR_EDGES, int(MOST_FLOOR_EDGES));
  const list = cellRow(edges, self.position);
  const visit: Parameters<typeof forEachListed>[3] = (each, row) => {
    const { x: lowest, y: highest } = edges.row(row.add(1));
    const isOwn = self.position.y.sub(self.position.y.clamp(lowest, highest)).abs().lt(headroom.mul(0.5));
    const { distance, isFacing } = edgeAt(row);
    const entry = { distanceSquared: distance.mul(distance), tag: row };
    const counts = isOwn.and(isFacing).and(distance.lt(reach));
    each.when(counts.and(nearest.takes(each, entry)), (keep) => nearest.insert(keep, entry));
  };
  forEachListed(block, { x: list.x, y: self.isOnFloor.select(list.y, 0) }, MOST_LISTED, visit, EDGE_ROWS);

  const first = Planar.variable(block, Planar.zero);
  const last = Planar.variable(block, Planar.zero);
  const isBetween = block.variable(bool(false));
  nearest.forEach(block, (each, row) => {
    const { away, distance, isCorner } = edgeAt(row);
    const closing = distance.div(ahead).mul(isCorner.select(AT_CORNER, 1));
    // Two edges that meet at their nearest point give one plane twice, and rounding could leave nothing between the two.
    const isNew = away.dot(last.get(each)).lt(SAME_SIDE);
    each.when(isNew, (keep) => planes.add(keep, { normal: away, least: closing.neg() }));
    last.set(each, away);
    const before = first.get(each);
    each.set(isBetween, each.get(isBetween).or(away.dot(before).lt(OTHER_SIDE)));
    first.set(each, Planar.select(before.squared().eq(0), away, before));
  });
  return block.get(isBetween);
}
