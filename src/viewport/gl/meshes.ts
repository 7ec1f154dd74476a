import type { Regl } from 'regl';
import { simplifiedMesh } from '../../geometry/triangles';
import { MESH_LAYOUT, type PropShape } from '../shapes/mesh';
import { floatsIn, Vertices } from './commands';

type MeshSource = Pick<PropShape, 'mesh' | 'isModel'>;

/** The most triangles of a user's model at each level of detail. */
const LEVELS = [Infinity, 4000, 1000, 250];

/** Meshes on the GPU. A user's model is drawn more coarsely, the more copies of it there are. */
export class Meshes {
  private readonly held = new Map<MeshSource, Map<number, Vertices>>();

  /** `budget` is the triangles that all the copies of one model may take. */
  constructor(
    private readonly regl: Regl,
    private readonly budget: number,
  ) {}

  of(source: MeshSource, copies: number): Vertices {
    const levels = this.held.get(source) ?? new Map<number, Vertices>();
    const atLevel = (most: number): Vertices => {
      if (!levels.has(most)) {
        const floats = simplifiedMesh(new Float32Array(source.mesh().floats), floatsIn(MESH_LAYOUT), most);
        this.held.set(source, levels.set(most, new Vertices(this.regl, MESH_LAYOUT).fill(floats)));
      }
      return levels.get(most)!;
    };
    if (!source.isModel) return atLevel(Infinity);
    return atLevel(LEVELS.find((most) => (atLevel(most).count / 3) * copies <= this.budget) ?? LEVELS.at(-1)!);
  }

  keepOnly(sources: readonly MeshSource[]): void {
    for (const [source, levels] of this.held) {
      if (sources.includes(source)) continue;
      for (const { buffer } of levels.values()) buffer.destroy();
      this.held.delete(source);
    }
  }
}
