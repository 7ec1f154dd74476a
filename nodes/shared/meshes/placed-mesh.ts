import type { Point3 } from '../../../src/geometry/vectors';
import { liesOutside, placedBox } from '../../../src/geometry/world-fit';
import { OnDemand, type EmbeddedFile, type JobDefinition, type JobResult, type Solids } from '../../../src/sdk';
import type { MeshScenery } from '../../../src/sdk';

export const MESH_FILES = new OnDemand(() => import('../../../src/sdk/mesh-files'));

interface Placement {
  readonly file: EmbeddedFile;
  readonly position: Point3;
  readonly yaw: number;
  readonly scale: number;
}

interface Room {
  readonly size: Point3;
  readonly isOpen: boolean;
}

/** The file's triangles, scaled and turned about its origin, and then moved. */
export const placedMeshJob: JobDefinition<Placement, Solids> = {
  name: 'placed mesh',
  run: ({ file, ...placement }) => ({ solids: [], mesh: MESH_FILES.code.placeMesh(file, placement) }),
};

/** It is a job apart, so that a change of the world's size leaves the triangles, and all that is made of them, alone. */
export const meshBoxJob: JobDefinition<Placement & Room, MeshScenery['box'] & JobResult> = {
  name: 'box round a mesh',
  run({ file, size, isOpen, ...placement }) {
    const { bounds } = MESH_FILES.code.unpackMesh(file);
    if (file.data === '')
      return { ...bounds, warning: 'It has no file, so it stands for nothing. Choose a glTF file.' };
    if (isOpen || !liesOutside(placedBox(bounds, placement), size)) return bounds;
    return { ...bounds, warning: 'It lies wholly outside the world. Move it in, or make the world larger.' };
  },
};
