// The simplifier is our own because it runs inside a draw call, and with no WebAssembly, which meshoptimizer needs.

const FINEST = 200;

/**
 * For each vertex, one near it that stands in for it, such that at most so many triangles keep three different corners.
 * Vertices are merged by the cells of an ever coarser grid, and only within a group while that can be enough.
 */
export function standInsFor(
  points: Float32Array,
  groups: ArrayLike<number>,
  indices: ArrayLike<number>,
  most: number,
): Uint32Array {
  let standIns: Uint32Array = new Uint32Array(points.length / 3).map((_, vertex) => vertex);
  const centred = roundOrigin(points);
  for (const grouping of [groups, undefined]) {
    const fewest = grouping ? 4 : 0.5;
    for (let cells = Math.min(Math.sqrt(most) * 2.5, FINEST); cells >= fewest; cells *= 0.8) {
      if (keptCorners(indices, standIns).length <= most * 3) return standIns;
      standIns = mergedInCells(centred, grouping, cells);
    }
  }
  return standIns;
}

/** The corners of the triangles that still have an area. */
export function keptCorners(indices: ArrayLike<number>, standIns: ArrayLike<number>): number[] {
  const kept: number[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const a = standIns[indices[at]!];
    const b = standIns[indices[at + 1]!];
    const c = standIns[indices[at + 2]!];
    if (a !== b && b !== c && a !== c) kept.push(indices[at]!, indices[at + 1]!, indices[at + 2]!);
  }
  return kept;
}

/** The vertex farthest from the middle stands for its cell, which keeps the outline. */
function mergedInCells(points: Float32Array, groups: ArrayLike<number> | undefined, cells: number): Uint32Array {
  const reach = points.reduce((farthest, part) => Math.max(farthest, Math.abs(part)), 0) || 1;
  const outness = (vertex: number): number =>
    points[vertex * 3]! ** 2 + points[vertex * 3 + 1]! ** 2 + points[vertex * 3 + 2]! ** 2;
  const chosen = new Map<number, number>();
  const keys = new Float64Array(points.length / 3).map((_, vertex) => {
    let key = groups?.[vertex] ?? 0;
    for (let axis = 0; axis < 3; axis++)
      key = key * (FINEST + 1) + Math.floor(((points[vertex * 3 + axis]! / reach + 1) / 2) * cells);
    const rival = chosen.get(key);
    if (rival === undefined || outness(vertex) > outness(rival)) chosen.set(key, vertex);
    return key;
  });
  return new Uint32Array(keys.length).map((_, vertex) => chosen.get(keys[vertex]!)!);
}

function roundOrigin(points: Float32Array): Float32Array {
  const sums = [0, 0, 0];
  points.forEach((part, at) => (sums[at % 3]! += part));
  return points.map((part, at) => part - (sums[at % 3]! * 3) / points.length);
}
