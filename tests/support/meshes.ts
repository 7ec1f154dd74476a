import { packMesh } from '../../src/document/packed-mesh';

export type Corner = readonly [number, number, number];
export type Triangle = readonly [Corner, Corner, Corner];

/** Two triangles, whose corners run as the four do. */
export function quad(a: Corner, b: Corner, c: Corner, d: Corner): Triangle[] {
  return [
    [a, b, c],
    [a, c, d],
  ];
}

/** A closed box that faces outwards. */
export function boxTriangles([x0, y0, z0]: Corner, [x1, y1, z1]: Corner): Triangle[] {
  return [
    ...quad([x0, y1, z0], [x0, y1, z1], [x1, y1, z1], [x1, y1, z0]),
    ...quad([x0, y0, z0], [x1, y0, z0], [x1, y0, z1], [x0, y0, z1]),
    ...quad([x0, y0, z1], [x1, y0, z1], [x1, y1, z1], [x0, y1, z1]),
    ...quad([x0, y0, z0], [x0, y1, z0], [x1, y1, z0], [x1, y0, z0]),
    ...quad([x1, y0, z0], [x1, y1, z0], [x1, y1, z1], [x1, y0, z1]),
    ...quad([x0, y0, z0], [x0, y0, z1], [x0, y1, z1], [x0, y1, z0]),
  ];
}

/** What a Mesh node's `file` holds for these triangles. */
export function meshFile(triangles: readonly Triangle[]) {
  const positions = Float32Array.from(triangles.flat(2));
  const indices = Uint32Array.from({ length: positions.length / 3 }, (_, index) => index);
  return { name: 'test.glb', data: packMesh({ positions, indices }) };
}
