import type { Point } from '../polygon';
import * as portable from '../portable-maths';
import { direction, gapBetween, partWay, segmentsOf, simplifiedLine, stepped, type Segment } from '../segments';
import type { SolidSpec } from '../solids';
import { blend, tripleAt, type Point3 } from '../vectors';
import type { MeshShape } from './mesh-shape';
import { Runs, type Island } from './runs';
import { areaVector, TRIANGLE_FLOATS } from './triangle';

/** As a share of its height: what a walker steps over. */
export const ANKLE = 0.151;
const CELLS_A_HEIGHT = 160;
/** In cells: how far an outline lies outside the triangles, so that it still does once it is simplified. */
const MARGIN = 2;
const MOST_ROWS = 2 ** 16;
const MOST_RUNS = 2 ** 22;
const MOST_EDGES = 2 ** 16;
/** In cells: how deep a wall's box reaches into what it bounds, and how far apart the points are that tell. */
const DEEPEST = 64;
const PROBE_SPACING = 8;
/** In metres. On the map a wall has no top. */
export const TALL = 1e5;

export interface Land {
  readonly heightAt: (x: number, z: number) => number;
  /** Over so short a way the ground is as good as flat. */
  readonly spacing: number;
}

/** What someone on the ground meets of a mesh. */
export interface Slice {
  readonly islands: readonly Island[];
  /** A box along the inside of each edge. */
  readonly walls: readonly SolidSpec[];
  /** How far the outlines lie outside the triangles. */
  readonly margin: number;
  /** The area of the floors that lie between its ankles and its head. */
  readonly floorArea: number;
}

/** The most rows of cells that its slice is drawn in. */
export function rowsOfSlice({ tree: { low, high } }: MeshShape, height: number): number {
  return Math.min(Math.max(high[2] - low[2], 0) / (height / CELLS_A_HEIGHT), MOST_ROWS);
}

export function* sliceOf(shape: MeshShape, height: number, land: Land): Generator<void, Slice> {
  const { pieces, floorArea } = yield* piecesOf(shape, height * ANKLE, height, land);
  const depth = pieces.reduce((sum, piece) => sum + extentOf(piece.map(([, z]) => z)), 0);
  const { low, high } = shape.tree;
  const finest = Math.max(height / CELLS_A_HEIGHT, depth / MOST_RUNS, (high[2] - low[2]) / MOST_ROWS);
  for (let cell = finest; ; cell *= 3) {
    const runs = new Runs(cell);
    for (const [done, piece] of pieces.entries()) {
      runs.add(piece, cell * MARGIN);
      if (done % 1024 === 0) yield;
    }
    yield* runs.fillGaps(([x, z]) => shape.isInside([x, land.heightAt(x, z) + height / 2, z]));
    const islands = yield* runs.islands((loop) => simplifiedLine([...loop, loop[0]!], cell * 1.01).slice(0, -1));
    const edges = islands.flatMap(({ outline, holes }) =>
      [outline, ...holes].flatMap((loop) => segmentsOf(loop, true)),
    );
    if (edges.length > MOST_EDGES) continue;
    const walls: SolidSpec[] = [];
    for (const edge of edges) if (walls.push(wallAlong(edge, runs)) % 256 === 0) yield;
    return { islands, walls, margin: cell * MARGIN, floorArea };
  }
}

function extentOf(values: readonly number[]): number {
  return Math.max(...values) - Math.min(...values);
}

/** The parts of the triangles that lie between two heights above the ground, as they are seen from above. */
function* piecesOf(
  { tree: { corners } }: MeshShape,
  ankle: number,
  head: number,
  { heightAt, spacing }: Land,
): Generator<void, { pieces: Point[][]; floorArea: number }> {
  const pieces: Point[][] = [];
  let floorArea = 0;
  for (let at = 0, done = 0; at < corners.length; at += TRIANGLE_FLOATS) {
    const before = pieces.length;
    const pending = [[tripleAt(corners, at), tripleAt(corners, at + 3), tripleAt(corners, at + 6)]];
    for (let triangle = pending.pop(); triangle; triangle = pending.pop()) {
      if (++done % 4096 === 0) yield;
      const halves = halved(triangle, spacing);
      if (halves) {
        pending.push(...halves);
        continue;
      }
      const above = triangle.map(([x, y, z]): Point3 => [x, y - heightAt(x, z), z]);
      if (above.every(([, y]) => y < ankle) || above.every(([, y]) => y > head)) continue;
      pieces.push(clipped(clipped(above, ankle, 1), head, -1).map(([x, , z]) => [x, z]));
    }
    if (pieces.length > before) floorArea += Math.max(areaVector(corners, at)[1], 0) / 2;
  }
  return { pieces, floorArea };
}

/** Cuts a triangle across the side that is longest on the map, if that is longer than `most`. */
function halved(triangle: readonly Point3[], most: number): Point3[][] | undefined {
  if (most === Infinity) return undefined;
  const lengths = triangle.map(([x, , z], at) =>
    gapBetween([x, z], [triangle.at(at - 1)![0], triangle.at(at - 1)![2]]),
  );
  const longest = lengths.indexOf(Math.max(...lengths));
  if (lengths[longest]! <= most) return undefined;
  const middle = blend(triangle[longest]!, triangle.at(longest - 1)!, 0.5);
  return [triangle.with(longest, middle), triangle.with(longest - 1, middle)];
}

/** What lies above a level, or with a `side` of −1 below it. */
function clipped(corners: readonly Point3[], level: number, side: number): Point3[] {
  return corners.flatMap((from, at) => {
    const to = corners[(at + 1) % corners.length]!;
    const here = (from[1] - level) * side;
    const there = (to[1] - level) * side;
    return [...(here >= 0 ? [from] : []), ...(here * there < 0 ? [blend(from, to, here / (here - there))] : [])];
  });
}

/** As thick as the island is all along the edge, so that a goal in a wall's face is found to be in it. */
function wallAlong({ from, to }: Segment, runs: Runs): SolidSpec {
  const { cell } = runs;
  const length = gapBetween(from, to);
  const [alongX, alongZ] = direction(from, to);
  const inwards: Point = [-alongZ, alongX];
  const inset = Math.min((cell * MARGIN) / length, 0.5);
  const count = Math.ceil(length / (cell * PROBE_SPACING));
  const isCovered = (depth: number): boolean => {
    for (let probe = 0; probe <= count; probe++)
      if (!runs.covers(stepped(partWay(from, to, inset + ((1 - 2 * inset) * probe) / count), inwards, depth)))
        return false;
    return true;
  };
  let cells = 1;
  while (cells < DEEPEST && isCovered((cells + 3) * cell)) cells += 2;
  const [x, z] = stepped(partWay(from, to, 0.5), inwards, (cells * cell) / 2);
  return {
    shape: 'box',
    centre: [x, 0, z],
    half: [length / 2, TALL, (cells * cell) / 2],
    yaw: portable.atan2(-alongZ, alongX),
  };
}
