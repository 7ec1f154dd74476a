import type { Regl, Texture2D } from 'regl';
import type { MeshMaterial } from '../../document/mesh-scene';
import type { Triple } from '../../document/types';
import { placedPoint } from '../../geometry/world-fit';
import { command, SEE_THROUGH, type Draw, type Values } from '../gl/commands';
import type { MeshBatch, PreparedMesh, ShownMesh } from './batches';

/** What is see-through is drawn after all that is not. */
export type MeshPass = 'colour' | 'glass' | 'shadow';

interface Uploaded {
  readonly batches: readonly { readonly material: MeshMaterial; readonly values: Partial<Values> }[];
  readonly owned: readonly { destroy(): void }[];
}

/** From this opacity up, a see-through material hides what is behind it and casts a shadow, as a leaf does. */
const SOLID_FROM = 0.9;
const SELECTED_TINT = 0.08;
/** So that a floor which lies exactly on the ground is seen, and not the ground. */
const IN_FRONT = { polygonOffset: { enable: true, offset: { factor: -1, units: -2 } } };

/** The opacities that a pass draws of a material. */
function opacitiesIn(pass: MeshPass, { alpha, cutoff }: MeshMaterial): [number, number] | undefined {
  if (pass === 'glass') return alpha === 'blend' ? [0.01, SOLID_FROM] : undefined;
  return [{ opaque: 0, mask: cutoff, blend: SOLID_FROM }[alpha], 2];
}

/** Imported meshes on the GPU. Each is uploaded once, however it is moved. */
export class GlMeshes {
  private readonly uploaded = new Map<PreparedMesh, Uploaded>();
  private readonly passes: Record<MeshPass, Draw>;
  private readonly white: Texture2D;
  private shown: readonly ShownMesh[] = [];
  private accent: Triple = [0, 0, 0];

  constructor(private readonly regl: Regl) {
    const lit = ['sunlight', 'facet', 'mesh-paint', 'mesh.frag'];
    this.white = regl.texture({ radius: 1, data: [255, 255, 255, 255] });
    this.passes = {
      colour: command(regl, ['mesh.vert'], lit, IN_FRONT),
      glass: command(regl, ['mesh.vert'], lit, { ...SEE_THROUGH, ...IN_FRONT }),
      shadow: command(regl, ['mesh.vert'], ['mesh-paint', 'mesh-shadow.frag']),
    };
  }

  set(shown: readonly ShownMesh[], accent: Triple): void {
    this.shown = shown;
    this.accent = accent;
    for (const [held, { owned }] of this.uploaded) {
      if (shown.some(({ mesh }) => mesh === held)) continue;
      for (const each of owned) each.destroy();
      this.uploaded.delete(held);
    }
    for (const { mesh } of shown) if (!this.uploaded.has(mesh)) this.uploaded.set(mesh, this.upload(mesh));
  }

  draw(pass: MeshPass, shared: Values): void {
    for (const { mesh, placement, isSelected } of this.shown) {
      const own = {
        place: [...placedPoint(mesh.middle, placement), placement.yaw],
        scale: placement.scale,
        tint: [...this.accent, isSelected ? SELECTED_TINT : 0],
      };
      for (const { material, values } of this.uploaded.get(mesh)!.batches) {
        const opacities = opacitiesIn(pass, material);
        if (opacities) this.passes[pass]({ ...shared, ...values, ...own, opacities });
      }
    }
  }

  private upload({ batches, pictures }: PreparedMesh): Uploaded {
    const { regl } = this;
    const owned: { destroy(): void }[] = [];
    const own = <Owned extends { destroy(): void }>(made: Owned): Owned => {
      owned.push(made);
      return made;
    };
    const textures = new Map<string, Texture2D>();
    const textureFor = ({ picture, wraps: [wrapS, wrapT], isPixelated }: MeshMaterial): Texture2D => {
      const data = pictures[picture ?? -1] as HTMLImageElement | undefined;
      if (!data) return this.white;
      const key = String([picture, wrapS, wrapT, isPixelated]);
      const mag = isPixelated ? 'nearest' : 'linear';
      if (!textures.has(key)) textures.set(key, own(regl.texture({ data, wrapS, wrapT, mag, min: 'mipmap' })));
      return textures.get(key)!;
    };
    const valuesOf = ({ material, positions, normals, uvs, colours, indices }: MeshBatch): Partial<Values> => ({
      position: own(regl.buffer(positions)),
      normal: { buffer: own(regl.buffer(normals)), size: 4, normalized: true },
      uv: own(regl.buffer(uvs)),
      paint: { buffer: own(regl.buffer(colours)), size: 4, normalized: true },
      elements: own(regl.elements({ data: indices, primitive: 'triangles', type: 'uint32' })),
      count: indices.length,
      picture: textureFor(material),
    });
    return { batches: batches.map((batch) => ({ material: batch.material, values: valuesOf(batch) })), owned };
  }
}
