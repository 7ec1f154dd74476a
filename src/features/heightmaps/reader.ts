import { resample } from '../../formats/heightmaps/no-data';
import { rangeOf, type Raster, type ReadOptions } from '../../formats/heightmaps/raster';
import type { Beside } from '../../formats/heightmaps/side-files';
import { describeHeightmap, cropRoundPeak, measuresOf, sizeOf, loadHeightmap } from '../../maps/pack-map';
import type { Crop, LoadedHeightmap, MapMeasures } from '../../maps/pack-map';

/** What the page shows of a heightmap before it is imported. */
export interface HeightmapSummary extends Pick<Raster, 'reading' | 'assumed'> {
  readonly facts: readonly string[];
  readonly preview: ImageData;
  readonly peak: Crop;
  readonly measures: MapMeasures;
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

export function readHeightmap(file: File, others: readonly File[], wanted: ReadOptions): Promise<LoadedHeightmap> {
  // The name of a file from a dropped folder has its path.
  const folder = file.name.replace(/[^/]*$/, '');
  const beside: Beside = (name) => others.find((other) => other.name.toLowerCase() === (folder + name).toLowerCase());
  return loadHeightmap(file, file.name.slice(folder.length), undefined, wanted, beside);
}

export function summaryOf(heightmap: LoadedHeightmap): HeightmapSummary {
  const { reading, assumed } = heightmap.raster;
  return {
    reading,
    assumed,
    facts: describeHeightmap(heightmap),
    preview: previewOf(heightmap),
    measures: measuresOf(heightmap),
    peak: cropRoundPeak(heightmap),
  };
}
