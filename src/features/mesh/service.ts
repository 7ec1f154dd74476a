import { finish } from '../../simulation/work';
import type { Ray } from '../../viewport/rays';
import { isShownMesh } from '../../viewport/meshes/prepared';
import type { ServiceHost } from '../../worker/service';

declare module '../../worker/service' {
  interface Services {
    mesh: typeof MeshService;
  }
}

export default class MeshService {
  constructor(private readonly host: ServiceHost) {}

  /** The top-level node of the first mesh that a ray meets within some metres. */
  async pick(ray: Ray, reach: number): Promise<string | undefined> {
    const meshes = this.host.simulation?.scene().scenery.filter(isShownMesh) ?? [];
    const { treeOfMesh } = await import('../../geometry/meshes/mesh-shape');
    const hits = meshes.flatMap(({ path, placed }) => {
      // One that lies on the ground wins over it.
      const hit = finish(treeOfMesh(placed.mesh!)).cast(ray.origin, ray.direction, reach * 1.001);
      return hit ? { node: path[0], distance: hit.distance } : [];
    });
    return hits.sort((a, b) => a.distance - b.distance)[0]?.node;
  }
}
