export interface PictureHeader {
  readonly type: 'image/png' | 'image/jpeg' | 'image/webp';
  readonly width: number;
  readonly height: number;
}

/** What a picture's first bytes say of it, whatever its name says. Undefined for any other kind of file. */
export function pictureHeader(bytes: Uint8Array): PictureHeader | undefined {
  if (bytes.length < 30) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));
  let header: PictureHeader | undefined;
  if (word(0) === '\x89PNG' && word(12) === 'IHDR')
    header = { type: 'image/png', width: view.getUint32(16), height: view.getUint32(20) };
  else if (word(0) === 'RIFF' && word(8) === 'WEBP') header = webpHeader(view, word(12));
  else if (view.getUint16(0) === 0xffd8) header = jpegHeader(view);
  return header && header.width > 0 && header.height > 0 ? header : undefined;
}

function webpHeader(view: DataView, chunk: string): PictureHeader | undefined {
  const type = 'image/webp';
  const word = (at: number): number => view.getUint32(at, true);
  if (chunk === 'VP8X') return { type, width: (word(23) >>> 8) + 1, height: (word(26) >>> 8) + 1 };
  if (chunk === 'VP8L') return { type, width: (word(21) & 0x3fff) + 1, height: ((word(21) >>> 14) & 0x3fff) + 1 };
  return chunk === 'VP8 ' ? { type, width: word(26) & 0x3fff, height: (word(26) >>> 16) & 0x3fff } : undefined;
}

function jpegHeader(view: DataView): PictureHeader | undefined {
  for (let at = 2; at + 9 <= view.byteLength && view.getUint8(at) === 0xff;) {
    const marker = view.getUint8(at + 1);
    if (marker >= 0xc0 && marker <= 0xc2)
      return { type: 'image/jpeg', width: view.getUint16(at + 7), height: view.getUint16(at + 5) };
    // Markers may be padded with 0xff.
    at += marker === 0xff ? 1 : 2 + view.getUint16(at + 2);
  }
  return undefined;
}
