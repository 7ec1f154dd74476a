import { resample } from '../../formats/heightmaps/no-data';
import { rangeOf, type Raster, type ReadOptions } from '../../formats/heightmaps/raster';
import { MOST_SCALE_BYTES, readScale } from '../../formats/heightmaps/scale-file';
import { describeHeightmap, cropRoundPeak, hasHeights, sizeOf, loadHeightmap } from '../../maps/pack-map';
import type { Crop, LoadedHeightmap } from '../../maps/pack-map';

/** What the page shows of a heightmap before it is imported. */
export interface HeightmapSummary extends Pick<Raster, 'reading' | 'assumed'> {
  readonly facts: readonly string[];
  readonly preview: ImageData;
  readonly peak: Crop;
  readonly hasHeights: boolean;
}

const PREVIEW_SIDE = 480;
const NO_DATA = [214, 120, 196, 255];

/** Lighter where it is higher, and lit from the north-west. */
function previewOf(heightmap: LoadedHeightmap): ImageData {
  const { raster } = heightmap;
  const size = sizeOf(heightmap) ?? [raster.width, raster.height];
  const [width, height] = size.map((side) => Math.max(2, Math.round((side / Math.max(...size)) * PREVIEW_SIDE))) as [
    number,
    number,
  ];
  const { values } = resample(raster, width, height);
  const { low, high } = rangeOf(values);
  const span = high - low || 1;
  const image = new ImageData(width, height);
  values.forEach((value, at) => {
    const slope = ((value - (values[at - width - +(at % width > 0)] ?? value)) / span) * 60 || 0;
    const grey = 70 + ((value - low) / span) * 130 + (slope / Math.hypot(slope, 1)) * 70;
    image.data.set(Number.isNaN(value) ? NO_DATA : [grey, grey, grey, 255], at * 4);
  });
  return image;
}

export async function readHeightmap(
  file: File,
  scaleFile: File | undefined,
  wanted: ReadOptions,
): Promise<LoadedHeightmap> {
  const isScale = scaleFile !== undefined && scaleFile.size <= MOST_SCALE_BYTES;
  const scale = isScale ? readScale(new Uint8Array(await scaleFile.arrayBuffer())) : undefined;
  return loadHeightmap(file, file.name.replace(/.*\//, ''), scale, wanted);
}

export function summaryOf(heightmap: LoadedHeightmap): HeightmapSummary {
  const { reading, assumed } = heightmap.raster;
  return {
    reading,
    assumed,
    facts: describeHeightmap(heightmap),
    preview: previewOf(heightmap),
    hasHeights: hasHeights(heightmap),
    peak: cropRoundPeak(heightmap),
  };
}
