import {
  TextureInfo,
  type Accessor,
  type Document,
  type Material,
  type Mesh,
  type Primitive,
  type Texture,
} from '@gltf-transform/core';
import { EXTTextureWebP } from '@gltf-transform/extensions';
import type { ModelPart } from '../../document/rigs/puppet';
import { linearFromSrgb } from '../colour';
import { paintBody } from './palette';
import type { Cast, PlayedFigure } from './shot';

const { REPEAT, CLAMP_TO_EDGE, MIRRORED_REPEAT } = TextureInfo.WrapMode;
const WRAP_MODES = { repeat: REPEAT!, clamp: CLAMP_TO_EDGE!, mirror: MIRRORED_REPEAT! };

interface Piece {
  readonly primitive: Primitive;
  /** The figure's vertices that it has, in its order. */
  readonly vertices: readonly number[];
  /** By shade. */
  readonly meshes: Mesh[];
}

/**
 * The meshes of a species that plays clips, whose morph targets are the poses of those. Each material has a mesh of its own,
 * since three.js would give the weights of every copy of a mesh with several to the first copy.
 */
export class PlayedMeshes {
  private readonly pieces: readonly Piece[];
  private readonly textures = new Map<object, Texture>();
  private readonly played: PlayedFigure;

  constructor(
    private readonly document: Document,
    private readonly cast: Cast,
  ) {
    this.played = cast.figure.played!;
    this.pieces = this.played.parts.map((part) => this.pieceOf(part));
  }

  /** One for each material. */
  meshesIn(shade: number, colour: Float32Array): Mesh[] {
    const { paint } = this.played;
    return this.pieces.map(({ primitive, vertices, meshes }) => {
      const own = vertices.every((vertex) => paint[vertex * 4 + 3] === 1) ? 0 : shade;
      if (!meshes[own]) {
        const colours = this.picked(paintBody({ paint }, colour).map(linearFromSrgb), vertices, 3);
        const painted = (meshes.length === 0 ? primitive : primitive.clone()).setAttribute('COLOR_0', colours);
        meshes[own] = this.document.createMesh(this.cast.name).addPrimitive(painted);
      }
      return meshes[own];
    });
  }

  private picked(values: Float32Array, vertices: readonly number[], width: 2 | 3): Accessor {
    const array = new Float32Array(vertices.length * width).map(
      (_, at) => values[vertices[Math.floor(at / width)]! * width + (at % width)]!,
    );
    return this.document
      .createAccessor('', this.document.getRoot().listBuffers()[0])
      .setType(`VEC${width}`)
      .setArray(array);
  }

  private pieceOf(part: ModelPart): Piece {
    const { document, played } = this;
    const { rest, triangles } = this.cast.figure;
    const corners = triangles.subarray(part.first, part.first + part.count);
    const placeOf = new Map([...new Set(corners)].map((vertex, place) => [vertex, place]));
    const vertices = [...placeOf.keys()];
    const indices = Uint16Array.from(corners, (vertex) => placeOf.get(vertex)!);
    const primitive = document
      .createPrimitive()
      .setMaterial(this.materialOf(part))
      .setIndices(document.createAccessor('', document.getRoot().listBuffers()[0]).setArray(indices))
      .setAttribute('POSITION', this.picked(rest, vertices, 3));
    if (part.texture) primitive.setAttribute('TEXCOORD_0', this.picked(played.uvs, vertices, 2));
    const normals = part.isFlat ? undefined : played.normalsOf(rest);
    if (normals) primitive.setAttribute('NORMAL', this.picked(normals, vertices, 3));
    const moves = (to: Float32Array, from: Float32Array): Accessor =>
      this.picked(
        to.map((value, lane) => value - from[lane]!),
        vertices,
        3,
      );
    for (const { name, poses } of played.clips) {
      for (const [pose, points] of poses.entries()) {
        // Blender keeps 63 bytes of a shape key's name.
        const target = document
          .createPrimitiveTarget(`${name.slice(0, 50)} ${pose + 1}`)
          .setAttribute('POSITION', moves(points, rest));
        primitive.addTarget(normals ? target.setAttribute('NORMAL', moves(played.normalsOf(points), normals)) : target);
      }
    }
    return { primitive, vertices, meshes: [] };
  }

  private materialOf({ texture, alphaCutoff, wraps, isPixelated }: ModelPart): Material {
    const { document, textures } = this;
    const { name } = this.cast;
    const material = document.createMaterial(name).setDoubleSided(true).setMetallicFactor(0).setRoughnessFactor(0.8);
    if (!texture) return material;
    if (texture.mimeType === 'image/webp') document.createExtension(EXTTextureWebP).setRequired(true);
    if (!textures.has(texture))
      textures.set(texture, document.createTexture(name).setMimeType(texture.mimeType).setImage(texture.bytes));
    const info = material.setBaseColorTexture(textures.get(texture)!).getBaseColorTextureInfo()!;
    info.setWrapS(WRAP_MODES[wraps[0]]).setWrapT(WRAP_MODES[wraps[1]]);
    if (isPixelated) info.setMagFilter(TextureInfo.MagFilter.NEAREST!);
    return alphaCutoff > 0 ? material.setAlphaMode('MASK').setAlphaCutoff(alphaCutoff) : material;
  }
}
