import type { Point3 } from '../../../src/geometry/vectors';
import type { EmbeddedFile, JobDefinition, Solids } from '../../../src/sdk';
import { placeMesh } from '../../../src/sdk/files';

interface Placement {
  readonly file: EmbeddedFile;
  readonly position: Point3;
  readonly yaw: number;
  readonly scale: number;
}

/** The file's triangles, scaled and turned about its origin, and then moved. */
export const placedMeshJob: JobDefinition<Placement, Solids> = {
  name: 'placed mesh',
  run: ({ file, ...placement }) => ({ solids: [], mesh: placeMesh(file, placement) }),
};
