import {
  ClampToEdgeWrapping,
  MirroredRepeatWrapping,
  NearestFilter,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from 'three';
import type { MeshMaterial } from '../document/mesh-scene';

const WRAPPING = { repeat: RepeatWrapping, clamp: ClampToEdgeWrapping, mirror: MirroredRepeatWrapping };

/** Nothing where pictures cannot be decoded, as in Node. */
export async function pictureOf(file: Uint8Array): Promise<ImageBitmap | undefined> {
  const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  return globalThis.createImageBitmap?.(new Blob([file as Uint8Array<ArrayBuffer>]), options);
}

export function textureOf(
  picture: ImageBitmap | undefined,
  { wraps, isPixelated }: Pick<MeshMaterial, 'wraps' | 'isPixelated'>,
): Texture | null {
  if (!picture) return null;
  const texture = new Texture(picture);
  texture.wrapS = WRAPPING[wraps[0]];
  texture.wrapT = WRAPPING[wraps[1]];
  if (isPixelated) texture.magFilter = NearestFilter;
  texture.colorSpace = SRGBColorSpace;
  texture.flipY = false;
  texture.needsUpdate = true;
  return texture;
}
