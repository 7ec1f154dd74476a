import { fromBase64, toBase64 } from './embedded';

export interface PackedShape {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

export function packMesh({ positions, indices }: PackedShape): string {
  const words = new Uint32Array(1 + positions.length + indices.length);
  words[0] = positions.length;
  new Float32Array(words.buffer).set(positions, 1);
  words.set(indices, 1 + positions.length);
  return toBase64(new Uint8Array(words.buffer));
}

export function unpackMesh(file: { readonly data: string }): PackedShape {
  if (file.data === '') return { positions: new Float32Array(), indices: new Uint32Array() };
  const words = new Uint32Array(fromBase64(file.data).buffer);
  return { positions: new Float32Array(words.buffer, 4, words[0]), indices: words.subarray(1 + words[0]!) };
}
