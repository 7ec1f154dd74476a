import { rgb } from '../../document/colour';
import { FIELD_OPACITY, type DrawnField } from '../types';

/** A field from above, with a pixel for each cell. It reuses a canvas if given one. */
export function paintField(
  { colour, low, high, image }: DrawnField,
  canvas = new OffscreenCanvas(1, 1),
): OffscreenCanvas {
  const { columns, rows } = image;
  // With no WebGL, every value is in memory.
  const values = image.values!;
  const picture = new ImageData(columns, rows);
  const { data } = picture;
  const [solid] = new Uint32Array(Uint8ClampedArray.from([...rgb(colour), 0], (part) => part * 255).buffer);
  new Uint32Array(data.buffer).fill(solid!);
  for (let cell = 0; cell < values.length; cell++)
    data[cell * 4 + 3] = Math.min((values[cell]! - low) / (high - low), 1) * FIELD_OPACITY * 255;
  if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
  canvas.getContext('2d')!.putImageData(picture, 0, 0);
  return canvas;
}
