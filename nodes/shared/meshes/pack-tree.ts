import type { MeshShape } from '../../../src/geometry/meshes/mesh-shape';
import { areaVector, TRIANGLE_FLOATS } from '../../../src/geometry/meshes/triangle';
import { BOX_FLOATS } from '../../../src/geometry/meshes/triangle-tree';
import { distanceBetween, dot, tripleAt } from '../../../src/geometry/vectors';
import type { Work } from '../../../src/sdk';
import { NODE_ROWS, NORMAL_LENGTHS, TRIANGLE_ROWS } from './kernel-tree';

/** As a share of its length: the width of a sliver. */
const SLIVER = 1e-6;

/** The table that kernel-tree.ts reads. */
export function* packTree(shape: MeshShape): Work<Float32Array> {
  const { corners, numbers, boxes, after, first } = shape.tree;
  const table = new Float32Array((after.length * NODE_ROWS + numbers.length * TRIANGLE_ROWS) * 4);
  const rowOf = (node: number): number => node * NODE_ROWS + first[node]! * TRIANGLE_ROWS;
  for (let node = 0, end = 0; node < after.length; node++) {
    for (let part = 0; part < BOX_FLOATS; part++) table[end + part + +(part > 2)] = boxes[node * BOX_FLOATS + part]!;
    table[end + 3] = rowOf(after[node]!);
    table[end + 7] = first[node + 1]! - first[node]!;
    end += NODE_ROWS * 4;
    for (let slot = first[node]!; slot < first[node + 1]!; slot++) {
      const at = slot * TRIANGLE_FLOATS;
      const sign = shape.solidSigns[numbers[slot]!]!;
      const vector = areaVector(corners, at);
      const area = Math.sqrt(dot(vector, vector));
      const start = tripleAt(corners, at);
      const side =
        distanceBetween(start, tripleAt(corners, at + 3)) + distanceBetween(start, tripleAt(corners, at + 6));
      const length = sign === 0 ? NORMAL_LENGTHS.sheet : NORMAL_LENGTHS.solid * sign;
      for (let row = 0; row < TRIANGLE_ROWS; row++) {
        for (let axis = 0; axis < 3; axis++) table[end++] = corners[at + (sign < 0 ? 2 - row : row) * 3 + axis]!;
        table[end++] = area > side * side * SLIVER ? (vector[row]! * length) / area : 0;
      }
    }
    if (node % 2 ** 14 === 0) yield;
  }
  return table;
}
