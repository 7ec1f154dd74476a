import type { Triple } from '../../document/types';
import { FIELD_LANE, type Field } from '../../ir/scene';
import { blend, rgb } from '../palette';
import { clamp } from '../../geometry/clamp';
import { coarsen } from '../scene';

const LARGEST = 513;
const [GRASS, ROCK, FOREST, ROAD] = [rgb('#7d9f4e'), rgb('#948c80'), rgb('#456636'), rgb('#b9a988')];
const [SHALLOWS, DEEPS] = [rgb('#6fb5b5'), rgb('#25608c')];

/** The ground from above, with a pixel for each sample and hills shaded from the west. */
export function paintMap(whole: Field): OffscreenCanvas {
  const { resolution, size, table } = coarsen(whole, LARGEST);
  const image = new ImageData(resolution, resolution);
  const last = resolution - 1;
  const at = (column: number, row: number, lane: number): number =>
    table[(clamp(row, 0, last) * resolution + clamp(column, 0, last)) * 4 + lane]!;
  for (let row = 0; row < resolution; row++) {
    for (let column = 0; column < resolution; column++) {
      const rise = (across: number, down: number): number =>
        at(column + across, row + down, FIELD_LANE.height) - at(column - across, row - down, FIELD_LANE.height);
      const [east, south] = [(rise(1, 0) * last) / size[0] / 2, (rise(0, 1) * last) / size[2] / 2];
      const depth = at(column, row, FIELD_LANE.water);
      let colour: Triple = blend(GRASS, ROCK, clamp(Math.hypot(east, south) * 1.6 - 0.6, 0, 1));
      colour = blend(colour, FOREST, at(column, row, FIELD_LANE.forest) * 0.8);
      colour = blend(colour, ROAD, at(column, row, FIELD_LANE.road));
      if (depth > 0) colour = blend(SHALLOWS, DEEPS, 1 - Math.exp(-depth * 0.5));
      const light = depth > 0 ? 1 : clamp(1 + (east * 0.4 + south * 0.2) / Math.hypot(east, south, 1), 0.5, 1.3);
      image.data.set([...colour.map((channel) => channel * light * 255), 255], (row * resolution + column) * 4);
    }
  }
  const canvas = new OffscreenCanvas(resolution, resolution);
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  return canvas;
}
