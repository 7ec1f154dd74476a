import type { MeshPlacement, MeshScene } from '../document/mesh-scene';
import { unpackScene } from '../document/packed-mesh';
import type { Scene } from '../simulation/simulation';

/** What a Mesh node holds, and where it puts that. */
export interface GraphMesh extends MeshScene, MeshPlacement {
  /** The id of its node, or of the top-level group that the node is in. */
  readonly node: string;
}

export function meshesIn({ scenery }: Scene): GraphMesh[] {
  return scenery.flatMap((item) => {
    if (item.kind !== 'mesh' || item.isHidden) return [];
    const { path, position, yaw, scale } = item;
    // The unpacked scene is the simulation's own.
    return { ...structuredClone(unpackScene(item.file)), node: path[0]!, position, yaw, scale };
  });
}
