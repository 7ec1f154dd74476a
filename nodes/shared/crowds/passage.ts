import { bool, float, int, self, vec3, type Block, type Bool, type Float } from '../../../src/sdk';
import { offsetTo, type EachEdge, type Edge } from './edge-tree';
import { halfBreadth } from './people';
import { Planar } from './planar';

/** A gap leaves the faces at each of its ends at under this cosine. It allows for the bevels at a drawn wall's bends. */
const ALONG_FACE = 0.8;
const NONE = 1e6;

/** The gap between the nearest obstacle and the next one: a door, or the place in a corridor where the agent stands. */
export interface Passage {
  /** From the agent. */
  readonly middle: Planar;
  /** A unit vector from one side to the other. */
  readonly across: Planar;
  /** Huge where there is no gap. */
  readonly width: Float;
}

/** Where a point lies by a passage. */
interface Place {
  /** How far past the line across the passage, and how far to one side of its middle. */
  readonly along: Float;
  readonly beside: Float;
  /** How far it is past that line, or less than 0 by how far a body there has to walk to get in. */
  readonly progress: Float;
}

/** What is kept of an edge. */
interface Face {
  readonly start: Planar;
  readonly end: Planar;
  readonly before: Planar;
  readonly after: Planar;
  readonly radius: Float;
}

export function passageAmong(block: Block, eachEdge: EachEdge | undefined): Passage {
  const middle = Planar.variable(block, Planar.zero);
  const across = Planar.variable(block, Planar.zero);
  const width = block.variable(float(NONE));
  const corners = block.array('vec3', 4);
  const isFirst = block.variable(bool(true));
  eachEdge?.(block, (each, edge) => {
    const face = faceOf(edge);
    each.when(each.get(isFirst), (keep) =>
      [face.start, face.end, face.before, face.after].forEach((part, at) =>
        keep.write(corners, int(at), vec3(part.x, face.radius, part.z)),
      ),
    );
    each.set(isFirst, bool(false));
    const part = (at: number): Planar => Planar.of(each.read(corners, int(at)));
    const nearest = {
      start: part(0),
      end: part(1),
      before: part(2),
      after: part(3),
      radius: each.read(corners, int(0)).y,
    };
    const from = pointOn(nearest, offsetTo(edge));
    const to = pointOn(face, from);
    const way = to.sub(from).unit();
    const clear = to.sub(from).length().sub(nearest.radius).sub(face.radius);
    const isGap = clear
      .gt(self.radius.mul(2))
      .and(leaves(nearest, from, way))
      .and(leaves(face, to, way.neg()));
    each.when(isGap.and(each.get(width).eq(NONE)), (found) => {
      middle.set(found, from.add(way.mul(clear.mul(0.5).add(nearest.radius))));
      across.set(found, way);
      found.set(width, clear);
    });
  });
  return { middle: middle.get(block), across: across.get(block), width: block.get(width) };
}

/** `through` is a unit vector, and `offset` is from the agent. */
export function placeBy({ middle, across, width }: Passage, through: Planar, offset: Planar): Place {
  const along = offset.sub(middle).dot(through);
  const beside = offset.sub(middle).dot(across).abs();
  const toGo = new Planar(along, beside.sub(width.mul(0.5)).add(halfBreadth).max(0)).length();
  return { along, beside, progress: along.gt(0).select(along, toGo.neg()) };
}

function faceOf({ start, end, before, after, radius }: Edge): Face {
  return { start: start.offset, end: end.offset, before, after, radius };
}

function pointOn({ start, end }: Face, near: Planar): Planar {
  const along = end.sub(start);
  return start.add(along.mul(near.sub(start).dot(along).div(along.squared()).saturate()));
}

/** Whether a line from a point of a face goes out into the open, and not along that face or the next. */
function leaves({ start, end, before, after }: Face, point: Planar, way: Planar): Bool {
  const isAt = (corner: Planar): Bool => corner.sub(point).length().lt(self.radius.mul(0.1));
  const along = end.sub(start).unit();
  const onwards = Planar.select(isAt(end), after, along);
  const backwards = Planar.select(isAt(start), before, along).neg();
  return way.dot(onwards).max(way.dot(backwards)).lt(ALONG_FACE);
}

/** How far along a unit vector the first straight face lies. It is huge where there is none. */
export function distanceToFace(block: Block, eachEdge: EachEdge | undefined, way: Planar): Float {
  const least = block.variable(float(NONE));
  eachEdge?.(block, (each, { start, end, direction }) => {
    const closing = direction.cross(way);
    const meets = closing.gt(0).and(way.cross(start.offset).mul(way.cross(end.offset)).le(0));
    each.set(least, meets.select(direction.cross(start.offset).div(closing), NONE).min(each.get(least)));
  });
  return block.get(least);
}
