import { LONGEST_SIDE, packPicture } from '../../formats/colour-picture';
import type { EmbeddedFile } from '../../sdk/ports';

/** Takes any picture that the browser can show, the right way up. */
export async function readImage(file: File): Promise<EmbeddedFile> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error('This is not a picture that the browser can read. Use PNG, JPEG or WebP.');
  });
  const scale = Math.min(1, (LONGEST_SIDE * 4) / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale)) as [number, number];
  const pen = new OffscreenCanvas(width, height).getContext('2d')!;
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return { name: file.name, data: packPicture(pen.getImageData(0, 0, width, height)) };
}
