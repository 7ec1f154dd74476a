import { library } from '../../../nodes';
import type { GraphDocument, Pair } from '../../document/types';
import { clamp } from '../../geometry/clamp';
import { FIELD_LANE, sampleField, type Field } from '../../ir/scene';
import { bindDocument, type BoundGraph } from '../../simulation/bound-graph';
import { cpuBackend } from '../../simulation/cpu';
import { ResourceCache } from '../../simulation/resource-cache';
import { sceneryOf } from '../../simulation/scene';
import { paintMap } from '../../viewport/flat/map';
import { drawScenery } from '../../viewport/flat/scenery';
import { paletteFor } from '../../viewport/palette';

/** Samples along a side of the picture's ground, and pixels along a side of its map. */
const SAMPLES = 96;
const MAP = 256;
/** The smallest share of the world that a picture shows. */
const CLOSEST = 1 / 12;
/** How much a length towards the viewer is shortened. */
const TILT = 0.5;
const EARTH = [107, 88, 66, 255];

/** The ground round whatever is not bare, and the middle of that part. */
function closeUp({ resources }: BoundGraph): { field: Field; middle: Pair } {
  const { resolution, size, table } = resources.ground()!;
  let left = 1;
  let top = 1;
  let right = 0;
  let bottom = 0;
  table.forEach((value, at) => {
    if (value === 0) return;
    const across = ((at >> 2) % resolution) / (resolution - 1);
    const down = Math.floor((at >> 2) / resolution) / (resolution - 1);
    left = Math.min(left, across);
    top = Math.min(top, down);
    right = Math.max(right, across);
    bottom = Math.max(bottom, down);
  });
  const share = left > right ? 1 : clamp(Math.max(right - left, bottom - top) * 1.15, CLOSEST, 1);
  const cells = Math.round((SAMPLES - 1) / share);
  const [column, row] = [left + right, top + bottom].map((sum) =>
    clamp(Math.round((sum * cells - SAMPLES + 1) / 2), 0, cells - SAMPLES + 1),
  ) as [number, number];
  const rows = resources.sampleGround(cells + 1, row, SAMPLES);
  const part = new Float32Array(SAMPLES * SAMPLES * 4);
  for (let line = 0, at = column * 4; line < SAMPLES; line++, at += (cells + 1) * 4)
    part.set(rows.subarray(at, at + SAMPLES * 4), line * SAMPLES * 4);
  const width = (size[0] * (SAMPLES - 1)) / cells;
  const depth = (size[2] * (SAMPLES - 1)) / cells;
  return {
    field: { resolution: SAMPLES, size: [width, size[1], depth], table: part },
    middle: [(column / cells - 0.5) * size[0] + width / 2, (row / cells - 0.5) * size[2] + depth / 2],
  };
}

/** The part from above, with what stands on it. */
function mapOf(bound: BoundGraph, field: Field, middle: Pair): Uint8ClampedArray {
  const pen = new OffscreenCanvas(MAP, MAP).getContext('2d', { willReadFrequently: true })!;
  pen.drawImage(paintMap(field), 0, 0, MAP, MAP);
  pen.setTransform(MAP / field.size[0], 0, 0, MAP / field.size[2], MAP / 2, MAP / 2);
  pen.translate(-middle[0], -middle[1]);
  for (const item of sceneryOf(bound))
    if (item.kind === 'trees' || item.kind === 'town' || item.kind === 'bridges')
      drawScenery(pen, item, false, paletteFor('light', true), field.size[0] / MAP);
  return pen.getImageData(0, 0, MAP, MAP).data;
}

/** The map as a block of land seen from the south. Each column is painted from near to far, where it rises into view. */
function blockOf(field: Field, map: Uint8ClampedArray, [width, height]: Pair): ImageData {
  const [wide, , deep] = field.size;
  const topAt = (across: number, away: number): number => {
    const x = (across - 0.5) * wide;
    const z = (0.5 - away) * deep;
    return (
      sampleField(field, x, z, FIELD_LANE.height) + sampleField(field, x, z, FIELD_LANE.water) + away * deep * TILT
    );
  };
  let lowest = Infinity;
  let highest = -Infinity;
  for (let at = 0; at < SAMPLES * SAMPLES; at++) {
    const top = topAt((at % SAMPLES) / (SAMPLES - 1), Math.floor(at / SAMPLES) / (SAMPLES - 1));
    lowest = Math.min(lowest, top);
    highest = Math.max(highest, top);
  }
  const floor = lowest - wide * 0.025;
  const scale = Math.min(width / wide, height / (highest - floor));
  const image = new ImageData(width, height);
  const columns = Math.floor(wide * scale);
  const margin = (height - (highest - floor) * scale) / 2;
  for (let column = 0; column < columns; column++) {
    const across = (column + 0.5) / columns;
    let painted = Math.round(margin);
    for (let step = 0; step < MAP; step++) {
      const from = ((MAP - 1 - step) * MAP + Math.floor(across * MAP)) * 4;
      const top = Math.min(margin + (topAt(across, step / (MAP - 1)) - floor) * scale, height);
      for (; painted < top; painted++) {
        const to = ((height - 1 - painted) * width + column + ((width - columns) >> 1)) * 4;
        image.data.set(step === 0 ? EARTH : map.subarray(from, from + 4), to);
      }
    }
  }
  return image;
}

/** A picture of a document's ground. Throws a `GraphError` where it cannot be built. */
export function thumbnailOf(document: GraphDocument, size: Pair): ImageBitmap | undefined {
  const cache = new ResourceCache(cpuBackend());
  try {
    const bound = bindDocument(document, cache, { nodes: library });
    if (!bound.resources.ground()) return undefined;
    const { field, middle } = closeUp(bound);
    const canvas = new OffscreenCanvas(...size);
    canvas.getContext('2d')!.putImageData(blockOf(field, mapOf(bound, field, middle), size), 0, 0);
    return canvas.transferToImageBitmap();
  } finally {
    cache.dispose();
  }
}
