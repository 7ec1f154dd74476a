import { bool, float, int, vec3 } from '../../../src/sdk';
import type { Block, Bool, Float, Int, LocalArray, Variable } from '../../../src/sdk';
import { Planar, type PlanarVariable } from './planar';

/** Two borders nearer to parallel than this sine never meet. */
export const PARALLEL = 1e-5;

/** The velocities v with normal · v ≥ least. The normal is a unit vector. */
export interface HalfPlane {
  readonly normal: Planar;
  readonly least: Float;
}

/** What makes one velocity better than another. It must be convex. */
export interface Aim {
  /** The best of all within the top speed. */
  readonly ideal: Planar;
  /** The best on the border of a half-plane, as a distance along `normal.right()` from its point nearest to zero. */
  bestAlong(border: HalfPlane): Float;
}

export function shortfall({ normal, least }: HalfPlane, velocity: Planar): Float {
  return least.sub(normal.dot(velocity));
}

/** The constraints on one agent's velocity. */
export class HalfPlanes {
  private readonly items: LocalArray<'vec3'>;
  private readonly filled: Variable<'int'>;

  constructor(
    block: Block,
    readonly capacity: number,
  ) {
    this.items = block.array('vec3', capacity);
    this.filled = block.variable(int(0));
  }

  count(block: Block): Int {
    return block.get(this.filled);
  }

  add(block: Block, plane: HalfPlane): void {
    const count = this.count(block);
    this.put(block, count, plane);
    block.set(this.filled, count.add(1));
  }

  put(block: Block, index: Int, { normal, least }: HalfPlane): void {
    block.write(this.items, index, vec3(normal.x, least, normal.z));
  }

  /** Moves all that it holds by a velocity. */
  shift(block: Block, by: Planar): void {
    this.forFirst(block, this.count(block), (each, { normal, least }, index) =>
      this.put(each, index, { normal, least: least.add(normal.dot(by)) }),
    );
  }

  forFirst(block: Block, count: Int, visit: (block: Block, plane: HalfPlane, index: Int) => void): void {
    block.repeat(count, this.capacity, (each, index) => {
      const item = each.read(this.items, index);
      visit(each, { normal: Planar.of(item), least: item.y }, index);
    });
  }
}

/**
 * The best velocity that meets every constraint. In a jam none does, and it gives the one whose worst shortfall is least,
 * while the first `firm` still hold, or failing that the first `hard`. Standing still must meet those.
 */
export function bestVelocity(
  block: Block,
  planes: HalfPlanes,
  first: { readonly hard: Int; readonly firm: Int },
  aim: Aim,
  topSpeed: Float,
): { velocity: Planar; isJammed: Bool } {
  const count = planes.count(block);
  const best = Planar.variable(block, aim.ideal);
  const met = meetInTurn(block, planes, count, aim, topSpeed, best);
  block.when(met.lt(count), (jam) => {
    const hard = met.lt(first.firm).select(first.hard, first.firm);
    // Only rounding can make the hard ones disagree.
    best.set(jam, Planar.select(met.lt(hard), Planar.zero, best.get(jam)));
    const worst = jam.variable(float(0));
    const evened = new HalfPlanes(jam, planes.capacity);
    planes.forFirst(jam, count, (each, plane, index) => {
      const isWorse = index.ge(met.max(hard)).and(shortfall(plane, best.get(each)).gt(each.get(worst)));
      each.when(isWorse, (ease) => {
        // This one now sets the worst shortfall, so go as far into it as leaves no earlier one worse off.
        planes.forFirst(ease, index, (copy, earlier, at) => evened.put(copy, at, noWorse(earlier, plane, at.lt(hard))));
        const deepest = furthestAlong(plane.normal, topSpeed);
        const tried = Planar.variable(ease, deepest.ideal);
        const isFound = meetInTurn(ease, evened, index, deepest, topSpeed, tried).eq(index);
        best.set(ease, Planar.select(isFound, tried.get(ease), best.get(ease)));
        ease.set(worst, shortfall(plane, best.get(ease)));
      });
    });
  });
  return { velocity: best.get(block), isJammed: met.lt(count) };
}

/** Where `earlier` falls no further short than `plane` does, or `earlier` itself if it is hard. */
function noWorse(earlier: HalfPlane, plane: HalfPlane, isHard: Bool): HalfPlane {
  const difference = earlier.normal.sub(plane.normal);
  const scale = difference.length().gt(PARALLEL).select(float(1).div(difference.length()), 0);
  return {
    normal: Planar.select(isHard, earlier.normal, difference.mul(scale)),
    least: isHard.select(earlier.least, earlier.least.sub(plane.least).mul(scale)),
  };
}

function furthestAlong(direction: Planar, topSpeed: Float): Aim {
  return {
    ideal: direction.mul(topSpeed),
    bestAlong: ({ normal }) => direction.dot(normal.right()).gt(0).select(topSpeed, topSpeed.neg()),
  };
}

/**
 * Adds the constraints one at a time: where one rules the best so far out, the new best lies on its border.
 * Returns how many it could meet, and leaves the best for those.
 */
function meetInTurn(block: Block, planes: HalfPlanes, count: Int, aim: Aim, top: Float, best: PlanarVariable): Int {
  const met = block.variable(count);
  planes.forFirst(block, count, (each, plane, index) => {
    each.when(shortfall(plane, best.get(each)).gt(0), (slide) => {
      const foot = plane.normal.mul(plane.least);
      const along = plane.normal.right();
      const chord = top.mul(top).sub(plane.least.mul(plane.least));
      const low = slide.variable(chord.sqrt().neg());
      const high = slide.variable(chord.sqrt());
      const isShut = slide.variable(bool(false));
      planes.forFirst(slide, index, (clip, earlier) => {
        const gain = earlier.normal.dot(along);
        const needed = shortfall(earlier, foot);
        const meeting = needed.div(gain);
        clip.set(low, gain.gt(PARALLEL).select(meeting, -3e38).max(clip.get(low)));
        clip.set(high, gain.lt(-PARALLEL).select(meeting, 3e38).min(clip.get(high)));
        clip.set(isShut, clip.get(isShut).or(gain.abs().le(PARALLEL).and(needed.gt(0))));
      });
      const isEmpty = slide.get(isShut).or(slide.get(low).gt(slide.get(high)));
      const fails = chord.lt(0).or(isEmpty);
      slide.set(met, fails.select(index, count));
      slide.breakIf(fails);
      best.set(slide, foot.add(along.mul(aim.bestAlong(plane).clamp(slide.get(low), slide.get(high)))));
    });
  });
  return block.get(met);
}
