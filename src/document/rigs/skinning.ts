import { INFLUENCES, MATRIX_FLOATS, type Rig } from './rig';

export type Skinned = Pick<
  Rig,
  'bones' | 'targets' | 'positions' | 'joints' | 'weights' | 'offsets' | 'matrices' | 'morphs'
>;

/** One row of a table, or a mix of two where `frame` has a fraction. */
export function rowAt(table: Float32Array, width: number, frame: number): Float32Array {
  const first = Math.floor(frame) * width;
  const share = frame - Math.floor(frame);
  const row = table.subarray(first, first + width);
  return share === 0 ? row : row.map((value, at) => value + (table[first + width + at]! - value) * share);
}

/** Where the vertices are in a frame, or only the chosen ones. Morph targets come first and then the bones, as in glTF. */
export function skinnedAt(rig: Skinned, frame: number, chosen?: ArrayLike<number>): Float32Array<ArrayBuffer> {
  const { positions, joints, weights, offsets } = rig;
  const matrices = rowAt(rig.matrices, rig.bones * MATRIX_FLOATS, frame);
  const morphs = rowAt(rig.morphs, rig.targets, frame);
  const acting = [...morphs.keys()].filter((target) => Math.abs(morphs[target]!) > 1e-4);
  const points = new Float32Array(chosen ? chosen.length * 3 : positions.length);
  for (let to = 0; to < points.length; to += 3) {
    const vertex = chosen ? chosen[to / 3]! : to / 3;
    let x = positions[vertex * 3]!;
    let y = positions[vertex * 3 + 1]!;
    let z = positions[vertex * 3 + 2]!;
    for (const target of acting) {
      const at = target * positions.length + vertex * 3;
      x += offsets[at]! * morphs[target]!;
      y += offsets[at + 1]! * morphs[target]!;
      z += offsets[at + 2]! * morphs[target]!;
    }
    for (let pull = vertex * INFLUENCES; pull < (vertex + 1) * INFLUENCES; pull++) {
      const weight = weights[pull]!;
      if (weight === 0) continue;
      for (let axis = 0, at = joints[pull]! * MATRIX_FLOATS; axis < 3; axis++, at += 4)
        points[to + axis]! +=
          weight * (matrices[at]! * x + matrices[at + 1]! * y + matrices[at + 2]! * z + matrices[at + 3]!);
    }
  }
  return points;
}

/** For each vertex, the bone that pulls it hardest. Vertices of different bones part company, so are never merged. */
export function mainBonesOf({ joints }: Pick<Rig, 'joints'>): Uint16Array {
  return joints.filter((_, at) => at % INFLUENCES === 0);
}
