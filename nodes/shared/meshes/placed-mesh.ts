import { yawed, type Point3 } from '../../../src/geometry/vectors';
import type { EmbeddedFile, JobDefinition, Solids } from '../../../src/sdk';
import { unpackMesh } from '../../../src/sdk/files';

interface Placement {
  readonly file: EmbeddedFile;
  readonly position: Point3;
  readonly yaw: number;
  readonly scale: number;
}

/** The file's triangles, scaled and turned about its origin, and then moved. */
export const placedMeshJob: JobDefinition<Placement, Solids> = {
  name: 'placed mesh',
  run({ file, position, yaw, scale }) {
    const { positions: own, indices } = unpackMesh(file);
    const positions = new Float32Array(own.length);
    for (let at = 0; at < own.length; at += 3) {
      const turned = yawed([own[at]!, own[at + 1]!, own[at + 2]!], yaw);
      for (let axis = 0; axis < 3; axis++) positions[at + axis] = position[axis]! + turned[axis]! * scale;
    }
    return { solids: [], mesh: { positions, indices } };
  },
};
