import { dot, minus, plus, scaled, tripleAt, type Point3 } from '../vectors';
import { Groups, listsByLeader } from './groups';
import { patchesOf, type Covering, type Patches } from './patches';
import { nextCorner, NO_SIDE, sidesOf, triangleOf, type Sides } from './sides';
import { areaVector, TRIANGLE_FLOATS } from './triangle';
import type { TriangleTree } from './triangle-tree';

const MOST_PEELS = 16;
/** As a share of its area to the power 1.5: a part that holds less is a sheet. */
const FLAT = 1e-6;
/** As a share of its area: a part whose holes are larger is a sheet too, such as uneven ground. */
const WIDE_OPEN = 0.6;

/** A piece of a mesh that has an inside. */
export interface ClosedPart {
  /** Negative if it faces inwards. */
  readonly volume: number;
  /** Slots of the tree. */
  readonly triangles: readonly number[];
  /** The corners of further triangles, which cover its holes and face as it does. */
  readonly covers: readonly number[];
}

export interface ClosedParts {
  readonly parts: readonly ClosedPart[];
  /** For each slot: 1 if it faces as most of its patch does, and otherwise −1. */
  readonly facing: Int8Array;
}

/** It sees through repeated triangles, wrongly wound ones, T-junctions, and sheets that are joined on. */
export function* closedPartsOf(tree: TriangleTree, covering: Covering): Generator<void, ClosedParts> {
  const { corners } = tree;
  const sides = yield* sidesOf(corners);
  const patches = yield* patchesOf(tree, sides, covering);
  const { groups, isOpen, junctions } = patches;
  const { facing, areas } = orient(corners, sides, patches);
  yield;
  const covers = coversOf(corners, sides, patches, facing);
  for (let peel = 0; peel < MOST_PEELS && peelSheets(sides, patches, facing, areas); peel++) yield;

  const isKept = (triangle: number): boolean =>
    sides.beside[triangle * 3] !== NO_SIDE && !isOpen[groups.leaderOf(triangle)];
  const joined = new Groups(facing.length);
  for (const side of junctions) {
    const leaders = ringOf(sides, side).map(triangleOf).filter(isKept);
    for (const other of leaders) joined.join(groups.leaderOf(leaders[0]!), groups.leaderOf(other));
  }
  const partOf = (triangle: number): number => joined.leaderOf(groups.leaderOf(triangle));
  const coversByPart = listsByLeader(
    covers.filter(({ triangle }) => isKept(triangle)),
    ({ triangle }) => partOf(triangle),
  );
  yield;
  const parts = [...listsByLeader([...facing.keys()].filter(isKept), partOf)].flatMap(([part, triangles]) => {
    const own = (coversByPart.get(part) ?? []).flatMap((cover) => cover.corners);
    const { volume, area, covered } = measured(corners, triangles, facing, Float32Array.from(own));
    const isAloft = own.some((y, at) => at % 3 === 1 && y > covering.groundAt(own[at - 1]!, own[at + 1]!) + 1e-3);
    const isSheet =
      Math.abs(volume) <= area * Math.sqrt(area) * FLAT ||
      (covering.coversAll && isAloft && covered > area * WIDE_OPEN);
    return isSheet ? [] : { volume, triangles, covers: own };
  });
  return { parts, facing };
}

function ringOf({ beside }: Sides, side: number): number[] {
  const ring = [side];
  for (let next = beside[side]!; next !== side; next = beside[next]!) ring.push(next);
  return ring;
}

/** Turns each patch the way that most of its area faces. One that mostly faces both ways is a sheet. */
function orient(
  corners: Float32Array,
  { isTwoSided }: Sides,
  { groups, isOpen }: Patches,
): { facing: Int8Array; areas: Float64Array } {
  const areas = new Float64Array(isOpen.length);
  const votes = new Float64Array(isOpen.length);
  const oneSided = new Float64Array(isOpen.length);
  for (let triangle = 0; triangle < isOpen.length; triangle++) {
    const leader = groups.leaderOf(triangle);
    const vector = areaVector(corners, triangle * TRIANGLE_FLOATS);
    const area = Math.sqrt(dot(vector, vector));
    areas[leader]! += area;
    if (isTwoSided[triangle]) continue;
    oneSided[leader]! += area;
    votes[leader]! += area * groups.signOf(triangle);
  }
  for (let leader = 0; leader < isOpen.length; leader++) if (oneSided[leader]! < areas[leader]! / 2) isOpen[leader] = 1;
  const facing = new Int8Array(isOpen.length).map(
    (_, triangle) => groups.signOf(triangle) * (votes[groups.leaderOf(triangle)]! < 0 ? -1 : 1),
  );
  return { facing, areas };
}

/** A fan of triangles over each hole, with the triangle that each is joined to. A rim that branches leaves its patch open. */
function coversOf(
  corners: Float32Array,
  { vertices }: Sides,
  { groups, isOpen, rims }: Patches,
  facing: Int8Array,
): { triangle: number; corners: number[] }[] {
  const ends = rims
    .filter((side) => !isOpen[groups.leaderOf(triangleOf(side))])
    .map((side) => {
      const triangle = triangleOf(side);
      const [from, to] = facing[triangle]! > 0 ? [side, nextCorner(side)] : [nextCorner(side), side];
      return { triangle, from: vertices[from]!, to: vertices[to]! };
    });
  const loops = new Groups(ends.length > 0 ? vertices.length : 0);
  for (const { from, to } of ends) loops.join(from, to);
  return [...listsByLeader(ends, ({ from }) => loops.leaderOf(from)).values()].flatMap((loop) => {
    const place = (vertex: number): Point3 => tripleAt(corners, vertex * 3);
    const middle = scaled(loop.map(({ from }) => place(from)).reduce(plus), 1 / loop.length);
    // Where a rim ends on a longer side, as a door's does on the floor's, that side closes it.
    const starts = new Set(loop.map(({ from }) => from));
    const stops = new Set(loop.map(({ to }) => to));
    const first = loop.find(({ from }) => !stops.has(from));
    const last = loop.find(({ to }) => !starts.has(to));
    if (first && last) loop.push({ triangle: last.triangle, from: last.to, to: first.from });
    if (loop.reduce((sum, { from, to }) => sum + from - to, 0) !== 0)
      for (const { triangle } of loop) isOpen[groups.leaderOf(triangle)] = 1;
    return loop.map(({ triangle, from, to }) => ({ triangle, corners: [...place(to), ...place(from), ...middle] }));
  });
}

/** Round a closed part, as many sides run one way along an edge as the other. Where they do not, the least patch too many goes. */
function peelSheets(sides: Sides, patches: Patches, facing: Int8Array, areas: Float64Array): boolean {
  const { groups, isOpen, junctions } = patches;
  let hasPeeled = false;
  for (const first of junctions) {
    const kept = ringOf(sides, first).flatMap((side) => {
      const leader = groups.leaderOf(triangleOf(side));
      const way = facing[triangleOf(side)]! * (sides.vertices[side] === sides.vertices[first] ? 1 : -1);
      return isOpen[leader] ? [] : { leader, way };
    });
    const excess = Math.sign(kept.reduce((sum, { way }) => sum + way, 0));
    if (excess === 0) continue;
    const [least] = kept.filter(({ way }) => way === excess).sort((a, b) => areas[a.leader]! - areas[b.leader]!);
    isOpen[least!.leader] = 1;
    hasPeeled = true;
  }
  return hasPeeled;
}

/** `area` is that of its own triangles, and `covered` that of its covers. */
function measured(
  corners: Float32Array,
  triangles: readonly number[],
  facing: Int8Array,
  covers: Float32Array,
): { volume: number; area: number; covered: number } {
  const origin = tripleAt(corners, triangles[0]! * TRIANGLE_FLOATS);
  const sums = { volume: 0, area: 0, covered: 0 };
  const add = (list: Float32Array, at: number, sign: number): void => {
    const vector = areaVector(list, at);
    sums.volume += (dot(vector, minus(tripleAt(list, at), origin)) * sign) / 6;
    sums[list === covers ? 'covered' : 'area'] += Math.sqrt(dot(vector, vector)) / 2;
  };
  for (const triangle of triangles) add(corners, triangle * TRIANGLE_FLOATS, facing[triangle]!);
  for (let at = 0; at < covers.length; at += TRIANGLE_FLOATS) add(covers, at, 1);
  return sums;
}
