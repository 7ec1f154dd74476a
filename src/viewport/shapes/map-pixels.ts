import { rgb } from '../../document/colour';
import type { Triple } from '../../document/types';
import { FIELD_LANE, type Field } from '../../ir/scene';
import { clamp } from '../../geometry/clamp';
import { climateOf } from './climate';
import { smoothStep } from './noise';

const GRASS = rgb('#7d9f4e');
const HEATH = rgb('#9a9562');
const ROCK = rgb('#8f8880');
const SNOW = rgb('#f0f3fa');
const FOREST = rgb('#456636');
const ROAD = rgb('#b9a988');
const SAND = rgb('#d9cb9e');
const SHALLOWS = rgb('#6fc0bb');
const DEEPS = rgb('#25608c');
const FOAM = rgb('#e8f4f6');

/**
 * The ground's colours in sRGB, a pixel for each sample. A map has its water, and hills shaded from the west.
 * The bare ground has neither, for those who light it themselves.
 */
export function mapPixels(field: Field, look: 'map' | 'bare' = 'map'): Uint8ClampedArray<ArrayBuffer> {
  const { resolution, size, table } = field;
  const { base, snowline, seaLevel } = climateOf(field);
  const pixels = new Uint8ClampedArray(resolution * resolution * 4).fill(255);
  const last = resolution - 1;
  const colour = new Float32Array(3);
  const cover = (paint: Triple, part: number): void => {
    if (part > 0)
      for (let channel = 0; channel < 3; channel++) colour[channel]! += (paint[channel]! - colour[channel]!) * part;
  };
  const depthAt = (at: number): number => table[at + FIELD_LANE.water]!;
  for (let sample = 0; sample < resolution * resolution; sample++) {
    const column = sample % resolution;
    const row = Math.floor(sample / resolution);
    const at = sample * 4;
    const left = at - (column > 0 ? 4 : 0);
    const right = at + (column < last ? 4 : 0);
    const near = at - (row > 0 ? resolution * 4 : 0);
    const far = at + (row < last ? resolution * 4 : 0);
    const east = ((table[right]! - table[left]!) * last) / size[0] / 2;
    const south = ((table[far]! - table[near]!) * last) / size[2] / 2;
    const slope = Math.sqrt(east * east + south * south);
    const altitude = (table[at]! - base) / (snowline - base);
    const banks = +(depthAt(left) > 0) + +(depthAt(right) > 0) + +(depthAt(near) > 0) + +(depthAt(far) > 0);
    // Depth dies away smoothly at a shore, so colours that follow it hide the grid.
    const nearby = Math.max(depthAt(left), depthAt(right), depthAt(near), depthAt(far));
    const beach = seaLevel === undefined ? 0 : smoothStep(seaLevel + 1.6, seaLevel + 0.8, table[at]!);

    colour.set(GRASS);
    cover(HEATH, smoothStep(0.25, 0.8, altitude) * 0.7);
    cover(FOREST, table[at + FIELD_LANE.forest]! * 0.8);
    cover(SAND, Math.max(Math.min(Math.sqrt(nearby) * 1.6, 1), beach));
    cover(ROCK, smoothStep(0.7, 1.05, slope + (altitude - 0.55) * 0.8));
    const snowiness = smoothStep(0.95, 1.05, altitude + 0.12 - slope * 0.1);
    cover(SNOW, snowiness * smoothStep(0.6, 0.2, table[at + FIELD_LANE.forest]!));
    cover(ROAD, table[at + FIELD_LANE.road]!);
    let light = look === 'map' ? clamp(1 + (east * 0.45 + south * 0.2) / Math.sqrt(slope * slope + 1), 0.5, 1.3) : 1;
    if (look === 'map' && depthAt(at) > 0) {
      const rapids =
        banks === 4
          ? Math.abs(table[right]! + depthAt(right) - table[left]! - depthAt(left)) +
            Math.abs(table[far]! + depthAt(far) - table[near]! - depthAt(near))
          : 0;
      const wetness = Math.min(depthAt(at) / clamp(nearby * 0.6, 0.05, 0.8), 1);
      cover(SHALLOWS, wetness);
      cover(DEEPS, 1 - Math.exp(-depthAt(at) * 0.4));
      cover(FOAM, smoothStep(0.1, 0.6, (rapids * last) / size[0] / 2) * 0.8);
      light += (1 - light) * wetness;
    }
    for (let channel = 0; channel < 3; channel++) pixels[at + channel] = colour[channel]! * light * 255;
  }
  return pixels;
}
