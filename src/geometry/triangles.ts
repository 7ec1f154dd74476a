import { minus, plus, scaled, tripleAt, type Point3 } from './vectors';

// Loose triangles in one list. Each corner takes `stride` numbers, of which the first three are its place.

export function boxRound(corners: ArrayLike<number>, stride: number): { middle: Point3; size: Point3 } {
  const low = Array<number>(3).fill(Infinity);
  const high = Array<number>(3).fill(-Infinity);
  for (let at = 0; at < corners.length; at += stride) {
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis]!, corners[at + axis]!);
      high[axis] = Math.max(high[axis]!, corners[at + axis]!);
    }
  }
  const size = minus(tripleAt(high, 0), tripleAt(low, 0));
  return { middle: scaled(plus(tripleAt(low, 0), tripleAt(high, 0)), 0.5), size };
}

const FINEST = 256;

/** At most so many triangles, by merging the corners in each cell of an ever coarser grid (Rossignac and Borrel 1993). */
export function simplifiedMesh(corners: Float32Array, stride: number, most: number): Float32Array {
  let fewer = corners;
  for (let cells = Math.min(Math.sqrt(most) * 2, FINEST); fewer.length > most * 3 * stride; cells *= 0.8)
    fewer = merged(corners, stride, Math.floor(cells));
  return fewer;
}

function merged(corners: Float32Array, stride: number, cells: number): Float32Array {
  const { middle, size } = boxRound(corners, stride);
  const perUnit = cells / (Math.max(...size) * 1.001 || 1);
  const clusters = new Map<number, { id: number; count: number; sum: number[] }>();
  const clusterOf = Array.from({ length: corners.length / stride }, (_, corner) => {
    let key = 0;
    for (let axis = 0; axis < 3; axis++)
      key = key * FINEST + Math.floor((corners[corner * stride + axis]! - middle[axis]!) * perUnit + cells / 2);
    let cluster = clusters.get(key);
    if (!cluster) clusters.set(key, (cluster = { id: key, count: 0, sum: [0, 0, 0] }));
    cluster.count++;
    for (let axis = 0; axis < 3; axis++) cluster.sum[axis]! += corners[corner * stride + axis]!;
    return cluster;
  });
  const kept = [] as number[];
  const seen = new Set<string>();
  for (let first = 0; first < clusterOf.length; first += 3) {
    const three = clusterOf.slice(first, first + 3);
    if (three[0] === three[1] || three[1] === three[2] || three[0] === three[2]) continue;
    const name = String(three.map(({ id }) => id).sort((a, b) => a - b));
    if (seen.has(name)) continue;
    seen.add(name);
    three.forEach(({ sum, count }, corner) => {
      const at = (first + corner) * stride;
      kept.push(...sum.map((part) => part / count), ...corners.subarray(at + 3, at + stride));
    });
  }
  return Float32Array.from(kept);
}
