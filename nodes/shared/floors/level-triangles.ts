import * as portable from '../../../src/geometry/portable-maths';
import earcut from 'earcut';
import { anticlockwise } from '../../../src/geometry/ribbon';
import { shapeOf } from '../../../src/geometry/solids';
import type { Pair, Solid, Solids, TriangleMesh } from '../../../src/sdk';

const ROUND_SIDES = 16;
const SPHERE_BANDS = 8;

/** All that a level is made of, as one mesh. */
export function trianglesOf(obstacles: readonly Solids[]): TriangleMesh {
  const loose: number[] = [];
  for (const { solids, outlines, filled, mesh } of obstacles) {
    if (mesh) continue;
    if (outlines && filled) for (const outline of outlines) addPrism(loose, outline, filled.bottom, filled.top);
    for (const solid of solids) addSolid(loose, solid);
  }
  const own = { positions: Float32Array.from(loose), indices: new Uint32Array(loose.length / 3).map((_, at) => at) };
  return joined([own, ...obstacles.flatMap(({ mesh }) => mesh ?? [])]);
}

function joined(meshes: readonly TriangleMesh[]): TriangleMesh {
  const positions = new Float32Array(meshes.reduce((sum, mesh) => sum + mesh.positions.length, 0));
  const indices = new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0));
  let vertices = 0;
  let end = 0;
  for (const mesh of meshes) {
    positions.set(mesh.positions, vertices * 3);
    for (const index of mesh.indices) indices[end++] = index + vertices;
    vertices += mesh.positions.length / 3;
  }
  return { positions, indices };
}

function addSolid(into: number[], solid: Solid): void {
  const [x, y, z] = solid.centre;
  const half = Math.abs(solid.half[1]);
  const { corners, radius } = shapeOf(solid).footprint();
  const ring = (share: number): Pair[] =>
    Array.from({ length: ROUND_SIDES }, (_, side) => {
      const angle = (side / ROUND_SIDES) * 2 * Math.PI;
      return [x + portable.cos(angle) * radius * share, z + portable.sin(angle) * radius * share];
    });
  if (solid.shape === 'box') return addPrism(into, corners, y - half, y + half);
  if (solid.shape === 'column') return addPrism(into, ring(1), y - half, y + half);
  for (let band = 0; band < SPHERE_BANDS; band++) {
    const [low, high] = [band, band + 1].map((edge) => (edge / SPHERE_BANDS) * Math.PI) as [number, number];
    addBand(
      into,
      ring(portable.sin(low)),
      y - half * portable.cos(low),
      ring(portable.sin(high)),
      y - half * portable.cos(high),
    );
  }
}

function addPrism(into: number[], outline: readonly Pair[], bottom: number, top: number): void {
  const ring = anticlockwise(outline);
  addBand(into, ring, bottom, ring, top);
  const order = earcut(ring.flat());
  for (const corner of order) into.push(ring[corner]![0], bottom, ring[corner]![1]);
  for (const corner of order.toReversed()) into.push(ring[corner]![0], top, ring[corner]![1]);
}

function addBand(into: number[], lower: readonly Pair[], bottom: number, upper: readonly Pair[], top: number): void {
  lower.forEach(([ax, az], index) => {
    const next = (index + 1) % lower.length;
    const [bx, bz] = lower[next]!;
    const [cx, cz] = upper[next]!;
    const [dx, dz] = upper[index]!;
    into.push(ax, bottom, az, cx, top, cz, bx, bottom, bz, ax, bottom, az, dx, top, dz, cx, top, cz);
  });
}
