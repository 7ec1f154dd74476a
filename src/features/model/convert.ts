import { pictureHeader } from '../../document/picture-header';
import type { Picture } from '../../formats/gltf-model';
import { checkModelSize, convertGltf, type Converted, type ConvertOptions } from '../../maps/convert-model';

export { turnModel } from '../../maps/convert-model';

export async function convertModel(
  file: File,
  decode = decodeInBrowser,
  options: Omit<ConvertOptions, 'decode'> = {},
): Promise<Converted> {
  checkModelSize(file.size);
  return convertGltf(file.name.replace(/^.*\//, ''), new Uint8Array(await file.arrayBuffer()), { ...options, decode });
}

async function decodeInBrowser(bytes: Uint8Array, side: number): Promise<Picture | undefined> {
  try {
    if (!pictureHeader(bytes)) return undefined;
    const bitmap = await createImageBitmap(new Blob([bytes.slice()]), { colorSpaceConversion: 'none' });
    const width = Math.min(bitmap.width, side);
    const height = Math.min(bitmap.height, side);
    const pen = new OffscreenCanvas(width, height).getContext('2d')!;
    pen.imageSmoothingQuality = 'high';
    pen.drawImage(bitmap, 0, 0, width, height);
    bitmap.close();
    return pen.getImageData(0, 0, width, height);
  } catch {
    return undefined;
  }
}
