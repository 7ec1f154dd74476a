import type { Regl, Texture2D } from 'regl';
import { keptCorners, standInsFor } from '../../document/rigs/coarsen';
import type { ModelPart, Puppet } from '../../document/rigs/puppet';
import { storeFloats } from '../gl/adapter';
import type { Values } from '../gl/commands';
import { poseTableOf, TABLE_WIDTH } from './pose-table';
import { BITMAPS } from './textures';

/** The most triangles at each level of detail. */
const LEVELS = [Infinity, 6000, 2000, 700, 250];

interface Level {
  readonly triangles: number;
  /** What to draw each part with. */
  readonly parts: readonly Partial<Values>[];
}

/** One puppet on the GPU. Its levels of detail share its poses. */
export class UploadedPuppet {
  private readonly owned: { destroy(): void }[] = [];
  private readonly levels = new Map<number, Level>();
  private readonly parts: readonly Partial<Values>[];

  constructor(
    private readonly regl: Regl,
    readonly puppet: Puppet,
    asked: readonly string[],
  ) {
    const texels = poseTableOf(puppet, asked);
    const poses = this.own(regl.texture({ radius: 1 }));
    storeFloats(regl, poses, 'full', [TABLE_WIDTH, texels.length / 4 / TABLE_WIDTH], texels);
    const uv = this.own(regl.buffer(puppet.uvs));
    // Where a texture could not be decoded, the colours that were taken from it stand in.
    const colours = puppet.paint.slice();
    for (const { first, count, texture } of puppet.parts)
      for (const vertex of texture && !BITMAPS.get(texture) ? puppet.indices.subarray(first, first + count) : [])
        colours.set(puppet.flattened.subarray(vertex * 3, vertex * 3 + 3), vertex * 4);
    const paint = { buffer: this.own(regl.buffer(colours)), size: 4, normalized: true };
    this.parts = puppet.parts.map((part) => {
      const { isFlat, alphaCutoff } = part;
      return {
        poses,
        uv,
        paint,
        vertices: puppet.twins.length,
        picture: this.textureOf(part),
        smoothness: +!isFlat,
        alphaCutoff,
      };
    });
  }

  /** The finest at which so many copies stay within a number of triangles, or else the coarsest. */
  levelFor(copies: number, budget: number): Level {
    return this.level(LEVELS.find((most) => this.level(most).triangles * copies <= budget) ?? LEVELS.at(-1)!);
  }

  destroy(): void {
    for (const each of this.owned) each.destroy();
  }

  private own<Owned extends { destroy(): void }>(made: Owned): Owned {
    this.owned.push(made);
    return made;
  }

  private textureOf({ texture, wraps: [wrapS, wrapT], isPixelated }: ModelPart): Texture2D {
    const data = texture && (BITMAPS.get(texture) as HTMLImageElement | undefined);
    if (!data) return this.own(this.regl.texture({ radius: 1, data: [255, 255, 255, 255] }));
    return this.own(this.regl.texture({ data, wrapS, wrapT, mag: isPixelated ? 'nearest' : 'linear', min: 'mipmap' }));
  }

  private level(most: number): Level {
    const { regl, puppet, levels } = this;
    const { rest, groups, indices, parts } = puppet;
    if (most < Infinity && indices.length <= most * 3) return this.level(Infinity);
    if (levels.has(most)) return levels.get(most)!;
    const standIns = standInsFor(rest, groups, indices, most);
    const standIn = { buffer: this.own(regl.buffer(Float32Array.from(standIns))), size: 1 };
    const kept = parts.map(({ first, count }) => keptCorners(indices.subarray(first, first + count), standIns));
    const drawn = kept.flatMap((corners, part) => {
      if (corners.length === 0) return [];
      const elements = this.own(
        regl.elements({ data: Uint16Array.from(corners), primitive: 'triangles', type: 'uint16' }),
      );
      return { ...this.parts[part], standIn, elements, count: corners.length };
    });
    return levels.set(most, { triangles: kept.flat().length / 3, parts: drawn }).get(most)!;
  }
}
