import { copiesOf, copyFor, placeVertices, type MeshPart, type MeshPlacement } from '../../document/mesh-scene';
import type { MeshScene } from '../../document/mesh-scene';
import { linearFromSrgb } from '../colour';

/** An imported scene where a node puts it, for a file to be written. */
export interface PlacedScene extends MeshPlacement {
  readonly name: string;
  readonly scene: MeshScene;
}

/** The 4 × 4 matrix of each copy of a part, in the world, column by column. */
export function matricesOf(part: MeshPart, placement: MeshPlacement): number[][] {
  const move = copyFor(placement);
  const turn = copyFor({ ...placement, position: [0, 0, 0] });
  return copiesOf(part).map((copy) => {
    const placed = new Float64Array(copy.length);
    placeVertices(copy.subarray(0, 9), turn, placed);
    placeVertices(copy.subarray(9), move, placed, 9);
    return [0, 3, 6, 9].flatMap((at) => [...placed.subarray(at, at + 3), +(at === 9)]);
  });
}

export function unitNormals(normals: ArrayLike<number>): Float32Array<ArrayBuffer> {
  const units = new Float32Array(normals.length);
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.hypot(normals[at]!, normals[at + 1]!, normals[at + 2]!);
    for (let axis = 0; axis < 3; axis++) units[at + axis] = length > 0 ? normals[at + axis]! / length : +(axis === 1);
  }
  return units;
}

/** Red, green, blue and opacity from 0 to 1, in linear light. */
export function linearColours(colours: Uint8Array): Float32Array {
  const linear = Float32Array.from({ length: 256 }, (_, byte) => linearFromSrgb(byte / 255));
  return Float32Array.from(colours, (byte, at) => (at % 4 === 3 ? byte / 255 : linear[byte]!));
}
