import { TextureInfo, type Material, type Primitive, type Texture } from '@gltf-transform/core';
import type { PBRSpecularGlossiness, Transform } from '@gltf-transform/extensions';
import { mat2d } from 'gl-matrix';
import { formatBytes, formatCount, LIMITS } from '../../document/limits';
import { PLAIN_MATERIAL, type MeshMaterial, type Wrap } from '../../document/mesh-scene';
import { pictureHeader } from '../../document/picture-header';
import { quote } from '../../document/problems';
import { lostLinkOf, unreadOf } from '../gltf-open';
import { inWords } from './left-out';

/** With the shapes, they must fit a graph file once they are Base64. */
const MOST_PICTURE_BYTES = 48 * 2 ** 20;
const MOST_NAMED = 3;
const WHITE: MeshMaterial = { ...PLAIN_MATERIAL, colour: [1, 1, 1, 1] };

/** Where a primitive's vertices lie on its base texture. */
export interface Mapping {
  readonly attribute: string;
  readonly transform: mat2d;
}

function wrapOf(mode: number | undefined): Wrap {
  if (mode === TextureInfo.WrapMode.CLAMP_TO_EDGE) return 'clamp';
  return mode === TextureInfo.WrapMode.MIRRORED_REPEAT ? 'mirror' : 'repeat';
}

/** Older files keep their colour in an extension. */
function baseOf(material: Material): { factor: number[]; texture: Texture | null; info: TextureInfo | null } {
  const old = material.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  if (old)
    return { factor: old.getDiffuseFactor(), texture: old.getDiffuseTexture(), info: old.getDiffuseTextureInfo() };
  const factor = material.getBaseColorFactor();
  return { factor, texture: material.getBaseColorTexture(), info: material.getBaseColorTextureInfo() };
}

function mappingOf(info: TextureInfo): Mapping {
  const moved = info.getExtension<Transform>('KHR_texture_transform');
  const transform = mat2d.identity([]);
  if (moved) {
    mat2d.translate(transform, transform, moved.getOffset());
    mat2d.rotate(transform, transform, -moved.getRotation());
    mat2d.scale(transform, transform, moved.getScale());
  }
  return { attribute: `TEXCOORD_${moved?.getTexCoord() ?? info.getTexCoord()}`, transform };
}

function share(value: unknown, usual: number): number {
  return typeof value === 'number' ? Math.min(Math.max(value, 0), 1) : usual;
}

/** Gathers the materials and pictures that a scene's parts use, and notes what it cannot keep of them. */
export class Materials {
  readonly list: MeshMaterial[] = [];
  readonly pictures: Uint8Array[] = [];
  private readonly indices = new Map<string, number>();
  private readonly pictureOf = new Map<Texture, number | undefined>();
  /** The names of the textures that were left out, by the reason. */
  private readonly lost = new Map<string, Set<string>>();
  private readonly otherMaps = new Set<string>();
  private pixels = 0;
  private bytes = 0;

  constructor(private readonly damaged: ReadonlySet<Uint8Array> = new Set()) {}

  add(primitive: Primitive): { material: number; mapping?: Mapping } {
    const material = primitive.getMaterial();
    if (!material) return { material: this.indexOf(primitive.getAttribute('COLOR_0') ? WHITE : PLAIN_MATERIAL) };
    this.noteOtherMaps(material);
    const { factor, texture, info } = baseOf(material);
    const mapping = texture && info ? mappingOf(info) : undefined;
    const isMapped = mapping && primitive.getAttribute(mapping.attribute);
    if (texture && !isMapped) this.lose(texture, 'on shapes with no texture coordinates');
    const picture = texture && isMapped ? this.keep(texture) : undefined;
    const index = this.indexOf({
      colour: [share(factor[0], 1), share(factor[1], 1), share(factor[2], 1), share(factor[3], 1)],
      picture,
      wraps: [wrapOf(info?.getWrapS()), wrapOf(info?.getWrapT())],
      isPixelated: info?.getMagFilter() === TextureInfo.MagFilter.NEAREST,
      alpha: material.getAlphaMode() === 'MASK' ? 'mask' : material.getAlphaMode() === 'BLEND' ? 'blend' : 'opaque',
      cutoff: share(material.getAlphaCutoff(), 0.5),
    });
    return { material: index, mapping: picture === undefined ? undefined : mapping };
  }

  remarks(): string[] {
    const textures = [...this.lost].map(([reason, all]) => {
      const names = [...all].slice(0, MOST_NAMED);
      if (all.size > MOST_NAMED) names.push(`${formatCount(all.size - MOST_NAMED)} more`);
      return `Textures ${reason} are left out: ${inWords(names)}.`;
    });
    const others = `Only colours and base textures are kept, so its materials lose their ${inWords([...this.otherMaps])}.`;
    return [...textures, ...(this.otherMaps.size > 0 ? [others] : [])];
  }

  private indexOf(material: MeshMaterial): number {
    const key = JSON.stringify(material);
    if (!this.indices.has(key)) this.indices.set(key, this.list.push(material) - 1);
    return this.indices.get(key)!;
  }

  private noteOtherMaps(material: Material): void {
    const maps = {
      'normal maps': material.getNormalTexture(),
      'roughness and metal maps': material.getMetallicRoughnessTexture(),
      'occlusion maps': material.getOcclusionTexture(),
      glow: material.getEmissiveFactor().some((part) => part > 0),
    };
    for (const [name, isThere] of Object.entries(maps)) if (isThere) this.otherMaps.add(name);
    for (const name of unreadOf(material)) this.otherMaps.add(name);
  }

  private keep(texture: Texture): number | undefined {
    if (!this.pictureOf.has(texture)) {
      const reason = this.reasonAgainst(texture);
      if (reason) this.lose(texture, reason);
      this.pictureOf.set(texture, reason ? undefined : this.pictures.push(texture.getImage()!) - 1);
    }
    return this.pictureOf.get(texture);
  }

  /** Undefined for one that is kept. One that fits is counted, so that no unchecked one takes a damaged one's room. */
  private reasonAgainst(texture: Texture): string | undefined {
    if (lostLinkOf(texture) !== undefined) return 'whose files were not found beside it';
    const bytes = texture.getImage() ?? new Uint8Array();
    const header = pictureHeader(bytes);
    if (!header)
      return String.fromCharCode(...bytes.subarray(1, 4)) === 'KTX' ? 'in KTX2' : 'that are not PNG, JPEG or WebP';
    const { width, height } = header;
    if (Math.max(width, height) > LIMITS.textureSide) return `over ${formatCount(LIMITS.textureSide)} pixels a side`;
    if (this.pixels + width * height > LIMITS.meshPixels) return `past ${formatCount(LIMITS.meshPixels)} pixels in all`;
    if (this.bytes + bytes.length > MOST_PICTURE_BYTES) return `past ${formatBytes(MOST_PICTURE_BYTES)} in all`;
    this.pixels += width * height;
    this.bytes += bytes.length;
    return this.damaged.has(bytes) ? 'that are damaged' : undefined;
  }

  private lose(texture: Texture, reason: string): void {
    const name = lostLinkOf(texture) ?? texture.getName();
    this.lost.set(reason, (this.lost.get(reason) ?? new Set<string>()).add(name ? quote(name) : 'one with no name'));
  }
}
