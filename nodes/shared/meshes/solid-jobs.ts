import earcut from 'earcut';
import type { Footing } from '../../../src/geometry/footing';
import type { INSIDES } from '../../../src/geometry/meshes/conventions';
import { distanceGridOf } from '../../../src/geometry/meshes/distance-grid';
import { barrierOf } from '../../../src/geometry/meshes/mesh-barrier';
import { footingOn } from '../../../src/geometry/meshes/mesh-footing';
import { shapeOfMesh, type MeshShape } from '../../../src/geometry/meshes/mesh-shape';
import type { Island } from '../../../src/geometry/meshes/runs';
import { ANKLE, rowsOfSlice, sliceOf, TALL, type Slice } from '../../../src/geometry/meshes/slice';
import { anticlockwise } from '../../../src/geometry/ribbon';
import { areaOf } from '../../../src/geometry/segments';
import { groundHeight } from '../../../src/sdk';
import type { Demand, Field, JobResult, Pair, Solids, Triple, Work } from '../../../src/sdk';
import type { ShapedMesh } from '../solids/meshes';
import { packTree } from './pack-tree';
import { hasWayUp } from './way-up';

export { judgeStarts, type StartsInput } from './judge-starts';

/** Where no walker says how tall it is, it is a person, or as much smaller as a small world asks. */
const PERSON_HEIGHT = 1.8;
const PEOPLE_ACROSS = 10;
const WORLD_SAMPLES_ACROSS = 5;
/** As a share of a walker's height: walls that are thickened by more may shut a door. */
const COARSE = 0.08;
const STAIRS_ARE_WALLS =
  'This mesh has stairs or a ramp, which are walls to walkers on the ground. For them to climb, wire it into a Level Planner, or into Walk On.';

export interface ShapeInput {
  readonly placed: Solids;
  readonly inside: (typeof INSIDES)[number];
  readonly ground: Field | undefined;
  readonly size: Triple;
}

export function* shapeMesh(input: ShapeInput): Work<ShapedMesh> {
  const { shape, warning } = yield* shapeFor(input);
  return { shape, barrier: barrierOf(shape), warning };
}

function* shapeFor({ placed, inside, ground, size }: ShapeInput): Work<{ shape: MeshShape; warning?: string }> {
  const options = { inside, groundAt: (x: number, z: number) => groundHeight(ground, x, z) };
  const shape = yield* shapeOfMesh(placed.mesh!, options);
  if (inside === 'solid' && shape.tree.numbers.length > 0 && shape.solidSigns.every((sign) => sign === 0))
    return { shape, warning: 'No part of it has an inside to fill, so it is only a surface. Set inside to auto.' };
  if (!fillsWorld(shape, size)) return { shape };
  if (inside === 'solid')
    return { shape, warning: 'It fills the whole world, and leaves no room. Set inside to auto.' };
  return { shape: yield* shapeOfMesh(placed.mesh!, { ...options, isLargestHollow: true }) };
}

/** Most runs have no player on foot, so nothing is worked out until one asks. */
export function lazyFooting(input: ShapeInput): JobResult & { footing: () => Footing } {
  let footing: Footing | undefined;
  return {
    footing() {
      for (const work = shapeFor(input); !footing;) {
        const { done, value } = work.next();
        if (done) footing = footingOn(value.shape);
      }
      return footing;
    },
  };
}

function fillsWorld(shape: MeshShape, [width, height, depth]: Triple): boolean {
  const shares = Array.from({ length: WORLD_SAMPLES_ACROSS }, (_, at) => (at + 0.5) / WORLD_SAMPLES_ACROSS);
  return shares.every((x) =>
    shares.every((y) => shares.every((z) => shape.isInside([(x - 0.5) * width, y * height, (z - 0.5) * depth]))),
  );
}

export function* treeTable({ shape }: ShapedMesh): Work<JobResult> {
  return { table: yield* packTree(shape) };
}

export function* gridTable({ shape }: ShapedMesh): Work<JobResult> {
  return { table: yield* distanceGridOf(shape) };
}

export interface FootprintInput {
  readonly shaped: ShapedMesh;
  readonly ground: Field | undefined;
  readonly size: Triple;
  readonly heights: readonly number[];
  readonly warns: boolean;
}

/** Each node that a walker meets a mesh through asks for the same footprint. */
const recent = new WeakMap<ShapedMesh, { height: number; solids: Solids; warning: string | undefined }[]>();
const MOST_RECENT = 4;
const EFFORT_A_ROW = 8000;

function walkerHeight({ heights, size }: FootprintInput): number {
  return heights.length > 0 ? Math.max(...heights) : Math.min(PERSON_HEIGHT, size[0] / PEOPLE_ACROSS);
}

export function footprintDemand(given: FootprintInput): Demand {
  return { effort: rowsOfSlice(given.shaped.shape, walkerHeight(given)) * EFFORT_A_ROW };
}

export function* footprintOf(given: FootprintInput): Work<Solids> {
  const { shaped, ground, heights, warns } = given;
  const height = walkerHeight(given);
  let known = recent.get(shaped)?.find((each) => each.height === height);
  if (!known) {
    const spacing = ground ? (Math.min(ground.size[0], ground.size[2]) / (ground.resolution - 1)) * 2 : Infinity;
    const slice = yield* sliceOf(shaped.shape, height, { heightAt: (x, z) => groundHeight(ground, x, z), spacing });
    const solids = {
      solids: slice.walls,
      outlines: slice.islands.map(({ outline }) => outline),
      holes: slice.islands.flatMap(({ holes }) => holes),
      filled: { bottom: -TALL, top: TALL, triangles: slice.islands.flatMap(trianglesIn) },
    };
    const climbs = hasWayUp(shaped.shape.tree.corners, ground, height);
    known = { height, solids, warning: climbs ? STAIRS_ARE_WALLS : warningOf(slice, shaped.shape, height) };
    recent.set(shaped, [known, ...(recent.get(shaped) ?? [])].slice(0, MOST_RECENT));
  }
  return warns || heights.length === 0 ? { ...known.solids, warning: known.warning } : known.solids;
}

function trianglesIn({ outline, holes }: Island): Pair[][] {
  const corners = [outline, ...holes].flat();
  let end = outline.length;
  const holeStarts = holes.map((hole) => (end += hole.length) - hole.length);
  const order = earcut(corners.flat(), holeStarts);
  return Array.from({ length: order.length / 3 }, (_, at) =>
    order.slice(at * 3, at * 3 + 3).map((corner) => corners[corner]!),
  )
    .filter((triangle) => areaOf(triangle) !== 0)
    .map(anticlockwise);
}

function warningOf({ islands, margin, floorArea }: Slice, { tree }: MeshShape, height: number): string | undefined {
  const metres = (length: number): string => `${+length.toPrecision(2)} m`;
  if (tree.numbers.length === 0) return undefined;
  if (islands.length === 0)
    return `Walkers, crowds, Grid Planners and fields meet only what lies ${metres(height * ANKLE)} to ${metres(height)} above the ground, and none of this mesh does. Move it, or use Walk On to walk on it.`;
  const { low, high } = tree;
  if (floorArea > Math.max((high[0] - low[0]) * (high[2] - low[2]) * 0.75, (height * 10) ** 2))
    return `Its floor is over ${metres(height * ANKLE)} above the ground, so to walkers it is one wall. Lower it, or use Walk On to walk on it.`;
  if (margin <= height * COARSE) return undefined;
  return `It is so large or so intricate that walkers meet its walls ${metres(margin)} early, which may shut narrow doors. Split it into several meshes.`;
}
