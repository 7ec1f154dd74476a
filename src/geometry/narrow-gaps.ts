import { spend } from './effort';
import type { FreeSpace } from './free-space';
import { TOUCHING } from './sight';
import type { SurfacePoint } from './solids/shape';
import { movedAlong, scaled, type Point3 } from './vectors';

interface Gap {
  readonly width: number;
  readonly middle: Point3;
  readonly tangents: readonly Point3[];
}

const MOST_STRIDES = 256;
/** A mesh has too many faces to try each, so it gets this many times the random points. */
const MESH_TRIES = 4;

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
    const gap = gapFrom(space, solid.pointOnFace(Math.floor(face / space.solids.length), anywhere), widest);
    spend(gap ? 2000 : 500);
    // One is enough for each stretch of a passage, but two passages side by side are both wanted.
    const stretch = gap?.middle.map((part) => Math.floor(part / widest)).join();
    if (gap && !gaps.has(`${face} ${stretch}`)) gaps.set(`${face} ${stretch}`, gap);
    if (turn % 32 === 31) yield;
  }
  for (const mesh of space.meshes) {
    for (let turn = 0; mesh.corners.length > 0 && turn < tries * MESH_TRIES; turn++) {
      const gap = gapFrom(space, mesh.pointOnFace(random), widest);
      const stretch = gap?.middle.map((part) => Math.floor(part / Math.max(gap.width, widest / 4))).join();
      if (gap && !gaps.has(stretch!)) gaps.set(stretch!, gap);
      if (turn % 64 === 63) yield;
    }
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

function gapFrom(space: FreeSpace, { point, normal, tangents }: SurfacePoint, widest: number): Gap | undefined {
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
