import { encode } from 'fast-png';
import { formatCount } from '../../document/limits';
import { pictureHeader } from '../../document/picture-header';
import { RIG_LIMITS, type ModelTexture, type PartStyle } from '../../document/rigs/rig';
import type { Decode, Picture } from '../gltf-model';
import type { Surface } from './surface';

/** A larger file is stored at a smaller size, since it travels in the graph. */
const MOST_BYTES = 2 * 2 ** 20;
const SHRUNK_SIDE = 1024;

export interface DecodedTexture extends ModelTexture {
  readonly picture: Picture | undefined;
}

export async function texturesOf(
  files: readonly Uint8Array[],
  decode: Decode,
  remarks: string[],
): Promise<DecodedTexture[]> {
  const textures: DecodedTexture[] = [];
  let shrunk = 0;
  for (const file of files) {
    const { type, width, height } = pictureHeader(file)!;
    const picture = await decode(file, SHRUNK_SIDE);
    const isTooWide = Math.max(width, height) > RIG_LIMITS.textureSide;
    const small =
      picture && (isTooWide || file.length > MOST_BYTES)
        ? encode({ width: picture.width, height: picture.height, data: Uint8Array.from(picture.data) })
        : undefined;
    const isShrunk = small !== undefined && (isTooWide || small.length < file.length);
    shrunk += +(isShrunk && Math.max(width, height) > SHRUNK_SIDE);
    textures.push({ mimeType: isShrunk ? 'image/png' : type, bytes: (isShrunk ? small : file).slice(), picture });
  }
  if (shrunk > 0) remarks.push(`Its large textures were shrunk to ${formatCount(SHRUNK_SIDE)} pixels a side.`);
  if (textures.some(({ picture }) => !picture))
    remarks.push('A texture could not be decoded here, so whatever shows plain colours in its place lacks them.');
  return textures;
}

function wrapped(along: number, wrap: PartStyle['wraps'][number]): number {
  if (wrap === 'clamp') return Math.min(Math.max(along, 0), 1);
  const whole = Math.floor(along);
  return wrap === 'mirror' && whole % 2 !== 0 ? 1 - (along - whole) : along - whole;
}

/** Four bytes for each corner of each triangle: its paint, with the texture worked in. */
export function cornerColoursOf(
  { parts, indices, uvs, paint }: Surface,
  textures: readonly DecodedTexture[],
): Uint8Array {
  const colours = new Uint8Array(indices.length * 4);
  for (const { first, count, texture, wraps } of parts) {
    const picture = textures[texture]?.picture;
    for (let corner = first; corner < first + count; corner++) {
      const vertex = indices[corner]!;
      colours.set(paint.subarray(vertex * 4, vertex * 4 + 4), corner * 4);
      if (!picture) continue;
      const triangle = indices.subarray(corner - (corner % 3), corner - (corner % 3) + 3);
      const [column, row] = [picture.width, picture.height].map((side, axis) => {
        // Halfway to the triangle's middle, since a corner often lies on the border between two patches of colour.
        const along = triangle.reduce((sum, each) => sum + uvs[each * 2 + axis]!, uvs[vertex * 2 + axis]! * 3) / 6;
        return Math.min(Math.floor(wrapped(along, wraps[axis]!) * side), side - 1);
      }) as [number, number];
      for (let channel = 0; channel < 3; channel++)
        colours[corner * 4 + channel] = Math.round(
          (paint[vertex * 4 + channel]! * picture.data[(row * picture.width + column) * 4 + channel]!) / 255,
        );
    }
  }
  return colours;
}
