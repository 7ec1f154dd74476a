import { TOUCHING, type Convex } from './convex';
import type { FreeSpace } from './free-space';
import { movedAlong, scaled, type Point3 } from './vectors';

/** A point on a solid, the way out of it there, and the ways along its surface. */
interface Foothold {
  readonly point: Point3;
  readonly normal: Point3;
  readonly tangents: readonly Point3[];
}

export interface Gap {
  readonly width: number;
  readonly middle: Point3;
  readonly tangents: readonly Point3[];
}

const UP: Point3 = [0, 1, 0];
const MOST_STRIDES = 256;

/**
 * The bridge test, aimed: a ray from a solid's surface that soon meets something else has crossed a gap. The middle of
 * every face is tried, however small the face, and then random points. The narrowest gaps come first.
 */
export function* findGaps(
  space: FreeSpace,
  widest: number,
  tries: number,
  random: () => number,
): Generator<void, Gap[]> {
  const gaps = new Map<string, Gap>();
  const faces = space.solids.length * (space.isFlat ? 4 : 6);
  for (let turn = 0; faces > 0 && turn < faces + Math.min(tries, faces * 32); turn++) {
    const isFirstRound = turn < faces;
    const face = isFirstRound ? turn : Math.floor(random() * faces);
    const solid = space.solids[face % space.solids.length]!;
    const anywhere = (): number => (isFirstRound ? 0 : random() * 2 - 1);
    const gap = gapFrom(
      space,
      footholdOn(solid, Math.floor(face / space.solids.length), anywhere, space.isFlat),
      widest,
    );
    // One is enough for each stretch of a passage, but two passages side by side are both wanted.
    const stretch = gap?.middle.map((part) => Math.floor(part / widest)).join();
    if (gap && !gaps.has(`${face} ${stretch}`)) gaps.set(`${face} ${stretch}`, gap);
    if (turn % 256 === 255) yield;
  }
  return [...gaps.values()].sort((a, b) => a.width - b.width);
}

/** Where the straight ways through a gap open out, or reach the middle of a bend. */
export function mouthsOf(space: FreeSpace, { middle, tangents, width }: Gap): Point3[] {
  const roomy = space.radius * 2;
  return tangents.flatMap((tangent) =>
    [-1, 1].flatMap((side) => {
      const direction = scaled(tangent, side);
      const furthest = space.reach(middle, direction, Math.max(...space.size) * 2) - width / 2;
      const stride = Math.max(space.radius, furthest / MOST_STRIDES);
      let along = Math.min(width, furthest);
      while (along < furthest && space.gapAt(movedAlong(middle, direction, along)) < roomy) along += stride;
      const mouth = movedAlong(middle, direction, Math.min(along, furthest));
      return furthest > space.radius / 2 && space.isFree(mouth) && space.sees(middle, mouth) ? [mouth] : [];
    }),
  );
}

function gapFrom(space: FreeSpace, { point, normal, tangents }: Foothold, widest: number): Gap | undefined {
  const width = space.reach(movedAlong(point, normal, TOUCHING), normal, widest) + TOUCHING;
  if (width >= widest || width < space.radius * 2) return undefined;
  let middle = movedAlong(point, normal, width / 2);
  // A window is narrow both ways.
  for (const tangent of tangents) {
    const ahead = space.reach(middle, tangent, widest);
    const behind = space.reach(middle, scaled(tangent, -1), widest);
    if (ahead + behind < widest) middle = movedAlong(middle, tangent, (ahead - behind) / 2);
  }
  return space.isFree(middle) ? { width, middle, tangents } : undefined;
}

/** Faces 0 to 3 are the sides, and 4 and 5 the top and the bottom. `anywhere` gives numbers from -1 to 1. */
function footholdOn(solid: Convex, face: number, anywhere: () => number, isFlat: boolean): Foothold {
  const { shape, centre, half } = solid;
  const isSide = face < 4;
  const turn = (face * Math.PI) / 2 + (shape === 'box' ? Math.atan2(solid.sin, solid.cos) : (anywhere() * Math.PI) / 4);
  const out: Point3 = [Math.cos(turn), 0, -Math.sin(turn)];
  const aside: Point3 = [Math.sin(turn), 0, Math.cos(turn)];
  const sign = face === 4 ? 1 : -1;
  if (shape === 'sphere') {
    const rise = isFlat ? 0 : (anywhere() * Math.PI) / 4 + (isSide ? 0 : (sign * Math.PI) / 2);
    const tilted = (angle: number): Point3 => movedAlong([0, Math.sin(angle), 0], out, Math.cos(angle));
    const tangents = isFlat ? [aside] : [aside, tilted(rise + Math.PI / 2)];
    return { point: movedAlong(centre, tilted(rise), half[0]), normal: tilted(rise), tangents };
  }
  const [depth, breadth] = shape === 'column' ? [half[0], 0] : face % 2 === 0 ? [half[0], half[2]] : [half[2], half[0]];
  const level = movedAlong(movedAlong(centre, out, depth * (isSide ? 1 : anywhere())), aside, breadth * anywhere());
  const point = movedAlong(level, UP, isFlat ? 0 : half[1] * (isSide ? anywhere() : sign));
  return { point, normal: isSide ? out : [0, sign, 0], tangents: isFlat ? [aside] : [aside, isSide ? UP : out] };
}
