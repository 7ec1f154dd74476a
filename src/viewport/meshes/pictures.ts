import { pictureHeader } from '../../document/picture-header';

const LARGEST_SIDE = 2048;
/** For one file. With their smaller levels they then take about 180 MB of a GPU's memory. */
const MOST_PIXELS = 8 * LARGEST_SIDE ** 2;

/** Each side is a power of two, which regl asks of a texture that repeats. One that cannot be decoded is undefined. */
export async function decodePictures(pictures: readonly Uint8Array[]): Promise<(ImageBitmap | undefined)[]> {
  const sizesUpTo = (most: number): number[][] =>
    pictures.map((bytes) => {
      const { width, height } = pictureHeader(bytes)!;
      return [width, height].map((side) => Math.min(2 ** Math.ceil(Math.log2(side)), most));
    });
  let most = LARGEST_SIDE;
  while (sizesUpTo(most).reduce((sum, [width, height]) => sum + width! * height!, 0) > MOST_PIXELS) most /= 2;
  const bitmaps: (ImageBitmap | undefined)[] = [];
  // One at a time, since each is decoded at its full size first.
  for (const [index, [resizeWidth, resizeHeight]] of sizesUpTo(most).entries()) {
    const bytes = pictures[index] as Uint8Array<ArrayBuffer>;
    const decoding = createImageBitmap(new Blob([bytes], { type: pictureHeader(bytes)!.type }), {
      resizeWidth,
      resizeHeight,
      resizeQuality: 'high',
      premultiplyAlpha: 'none',
      colorSpaceConversion: 'none',
    });
    bitmaps.push(await decoding.catch(() => undefined));
  }
  return bitmaps;
}
