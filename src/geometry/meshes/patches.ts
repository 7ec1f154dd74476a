import { clamp } from '../clamp';
import { blend, distanceBetween, dot, minus, tripleAt, type Point3 } from '../vectors';
import { Groups } from './groups';
import { nextCorner, NO_SIDE, triangleOf, type Sides } from './sides';
import { gapToTriangle, normalOf, TRIANGLE_FLOATS } from './triangle';
import type { TriangleTree } from './triangle-tree';

/** As shares of the furthest coordinate: a crack that is only rounding, and a gap under a rim that still stands on something. */
const CRACK = 2e-6;
const STANDING = 2e-4;
const LEVEL = 0.99;
const SLICE = 2 ** 13;

/** A patch is a stretch of surface that holds together with no third sheet along any edge. Triangles are a tree's slots. */
export interface Patches {
  /** The signs turn a patch's triangles one way. */
  readonly groups: Groups;
  /** By leader: whether it has a hole that stays, or no two sides. */
  readonly isOpen: Uint8Array;
  /** The sides along the holes that are to be covered. */
  readonly rims: readonly number[];
  /** A side for each edge where three or more triangles meet. */
  readonly junctions: readonly number[];
}

export interface Covering {
  readonly groundAt: (x: number, z: number) => number;
  /** Otherwise only the underside of something that stands on the ground or on a floor is covered. */
  readonly coversAll: boolean;
}

export function* patchesOf(tree: TriangleTree, sides: Sides, covering: Covering): Generator<void, Patches> {
  const { vertices, beside } = sides;
  const groups = new Groups(tree.numbers.length);
  const free: number[] = [];
  const junctions: number[] = [];
  const opened: number[] = [];
  const isListed = new Uint8Array(beside.length);
  for (let side = 0; side < beside.length; side++) {
    if (side % (SLICE * 16) === 0) yield;
    const other = beside[side]!;
    if (other === NO_SIDE || isListed[side]) continue;
    for (let next = other; next !== side; next = beside[next]!) isListed[next] = 1;
    if (other === side) free.push(side);
    else if (beside[other] !== side) junctions.push(side);
    else if (!groups.join(triangleOf(side), triangleOf(other), vertices[side] === vertices[other] ? -1 : 1))
      opened.push(triangleOf(side));
  }

  const isOpen = new Uint8Array(tree.numbers.length);
  for (const triangle of opened) isOpen[groups.leaderOf(triangle)] = 1;
  const borders = new Borders(tree, beside);
  const rims: number[] = [];
  for (const [done, side] of free.entries()) {
    if (done % SLICE === 0) yield;
    const leader = groups.leaderOf(triangleOf(side));
    if (isOpen[leader]) continue;
    const across = borders.across(side);
    if (across !== NO_SIDE) {
      const wasOpen = isOpen[groups.leaderOf(triangleOf(across))] === 1;
      const sign = dot(borders.wayOf(side), borders.wayOf(across)) > 0 ? -1 : 1;
      const agrees = groups.join(triangleOf(side), triangleOf(across), sign);
      isOpen[groups.leaderOf(leader)] = +(wasOpen || !agrees);
    } else if (covering.coversAll || borders.stands(side, covering.groundAt)) rims.push(side);
    else isOpen[leader] = 1;
  }
  return { groups, isOpen, rims, junctions };
}

/** Looks at the sides that no other triangle shares. */
class Borders {
  private readonly scale: number;
  private readonly away = new Float64Array(3);

  constructor(
    private readonly tree: TriangleTree,
    private readonly beside: Int32Array,
  ) {
    this.scale = Math.max(...[...tree.low, ...tree.high].map(Math.abs));
  }

  wayOf(side: number): Point3 {
    return minus(this.corner(nextCorner(side)), this.corner(side));
  }

  /** Another such side that runs along this one, as at a T-junction. */
  across(side: number): number {
    const middle = this.middleOf(side);
    const way = this.wayOf(side);
    const crack = this.scale * CRACK;
    let found = NO_SIDE;
    this.tree.someNear(middle, crack, (triangle) => {
      for (let other = triangle * 3; other < triangle * 3 + 3 && triangle !== triangleOf(side); other++) {
        if (this.beside[other] !== other) continue;
        const own = this.wayOf(other);
        const along = clamp(dot(minus(middle, this.corner(other)), own) / dot(own, own), 0, 1);
        const nearest = blend(this.corner(other), this.corner(nextCorner(other)), along);
        const isParallel = dot(own, way) ** 2 > dot(own, own) * dot(way, way) * LEVEL;
        if (isParallel && distanceBetween(nearest, middle) <= crack) found = other;
      }
      return found !== NO_SIDE;
    });
    return found;
  }

  /** Whether it lies in the ground, or is the foot of a triangle that stands on a level one. */
  stands(side: number, groundAt: Covering['groundAt']): boolean {
    const { tree, away } = this;
    const gap = this.scale * STANDING;
    const ends = [this.corner(side), this.corner(nextCorner(side))];
    if (ends.every(([x, y, z]) => y <= groundAt(x, z) + gap)) return true;
    const middle = this.middleOf(side);
    const third = this.corner(nextCorner(nextCorner(side)));
    if (Math.abs(this.wayOf(side)[1]) > gap || third[1] <= middle[1] + gap) return false;
    return tree.someNear(
      middle,
      gap,
      (triangle) =>
        triangle !== triangleOf(side) &&
        Math.abs(normalOf(tree.corners, triangle * TRIANGLE_FLOATS)[1]) > LEVEL &&
        gapToTriangle(tree.corners, triangle * TRIANGLE_FLOATS, ...middle, away) <= gap * gap,
    );
  }

  private middleOf(side: number): Point3 {
    return blend(this.corner(side), this.corner(nextCorner(side)), 0.5);
  }

  private corner(corner: number): Point3 {
    return tripleAt(this.tree.corners, corner * 3);
  }
}
