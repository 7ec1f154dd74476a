import type { Picture } from '../../figures/figure';
import { PNG_SIGNATURE, pngChunk } from '../../formats/heightmaps/png-chunks';

const DOTS_AN_INCH = 300;
const CSS_PIXELS_AN_INCH = 96;
/** The most that an iPad's canvas holds. */
const MOST_PIXELS = 16_000_000;
const HEADER_END = PNG_SIGNATURE.length + 25;

/** Paints an SVG finely enough for print. The file says how large it is on paper. */
export async function pngOf(svgUrl: string, { width, height }: Picture): Promise<Blob> {
  const scale = Math.min(DOTS_AN_INCH / CSS_PIXELS_AN_INCH, Math.sqrt(MOST_PIXELS / (width * height)));
  const image = Object.assign(new Image(), { src: svgUrl });
  await image.decode();
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await canvas.convertToBlob({ type: 'image/png' });
  const dotsAMetre = Math.round((scale * CSS_PIXELS_AN_INCH) / 0.0254);
  const density = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 1);
  for (const at of [0, 4]) new DataView(density.buffer).setUint32(at, dotsAMetre);
  return new Blob([png.slice(0, HEADER_END), pngChunk('pHYs', density), png.slice(HEADER_END)], { type: 'image/png' });
}
