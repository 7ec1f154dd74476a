import type { Field } from '../../ir/scene';
import { coarsen } from '../scene';
import { mapPixels } from '../shapes/map-pixels';

const LARGEST = 513;

/** The ground from above without its bridges, with a pixel for each sample. */
export function paintMap(whole: Field): OffscreenCanvas {
  const field = coarsen(whole.underBridges ?? whole, LARGEST);
  const canvas = new OffscreenCanvas(field.resolution, field.resolution);
  canvas.getContext('2d')!.putImageData(new ImageData(mapPixels(field), field.resolution), 0, 0);
  return canvas;
}
