import type { PaintingKind } from '../../document/painting';
import type { EmbeddedFile } from '../../sdk/ports';
import { Painting } from './painting';

/** A larger picture is scaled down to this. */
const LONGEST_SIDE = 1024;

/** Takes any picture that the browser can show. Its colours are numbers, so no profile may change them. */
export async function readPicture(file: File, kind: PaintingKind): Promise<EmbeddedFile> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: 'none' }).catch(() => {
    throw new Error('This is not a picture that the browser can read. Use PNG, JPEG or WebP.');
  });
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const columns = Math.max(2, Math.round(bitmap.width * scale));
  const rows = Math.max(2, Math.round(bitmap.height * scale));
  const pen = new OffscreenCanvas(columns, rows).getContext('2d')!;
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(bitmap, 0, 0, columns, rows);
  bitmap.close();
  return Painting.ofPixels(kind, columns, rows, pen.getImageData(0, 0, columns, rows).data).toFile(file.name);
}
