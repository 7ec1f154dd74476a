// The worker that reads heightmaps, exports the ground and draws thumbnails, so that neither the page nor the flock waits.
import { expose } from 'comlink';
import { Zip, ZipPassThrough } from 'fflate';
import { library } from '../../nodes';
import { definitionsFor } from '../compiler/definitions';
import { keyOf } from '../compiler/expand';
import { FileShelf, type KeptFiles } from '../document/embedded';
import { errorsIn, GraphError } from '../document/problems';
import type { GraphDocument, Pair } from '../document/types';
import { resample } from '../formats/heightmaps/no-data';
import { rangeOf, type Raster, type Reading } from '../formats/heightmaps/raster';
import { MOST_SCALE_BYTES, readScale } from '../formats/heightmaps/scale-file';
import { excerptOf, fingerprintOf } from '../maps/excerpt';
import { exportTerrain, type ExportedFile, type TerrainExport } from '../maps/export-terrain';
import {
  describeSurvey,
  packMap,
  pieceRoundPeak,
  sizeOf,
  surveyOf,
  type PackedMap,
  type Piece,
  type Survey,
} from '../maps/survey';
import { bindDocument } from '../simulation/binding';
import { cpuBackend } from '../simulation/cpu';
import { ResourceCache } from '../simulation/resources';
import { thumbnailOf } from './thumbnail';

/** What the page shows of a heightmap before it is imported. */
export interface Findings extends Pick<Raster, 'reading' | 'assumed'> {
  readonly facts: readonly string[];
  readonly preview: ImageData;
  readonly peak: Piece;
}

export interface ThumbnailOrder {
  readonly document: GraphDocument;
  readonly kept: KeptFiles;
  readonly trail: readonly string[];
  /** The id and type of each node of the open graph that has a thumbnail. */
  readonly nodes: readonly (readonly [string, string])[];
  readonly size: Pair;
}

const PREVIEW_SIDE = 480;
const NO_DATA = [214, 120, 196, 255];

/** Lighter where it is higher, and lit from the north-west. */
function previewOf(survey: Survey): ImageData {
  const { raster } = survey;
  const size = sizeOf(survey) ?? [raster.width, raster.height];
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

/** One file as it is, and several as a zip, since browsers let a page save only one at a time. */
async function bundle(files: readonly ExportedFile[], stem: string): Promise<File> {
  const parts: BlobPart[] = [];
  if (files.length === 1) {
    for await (const piece of files[0]!.pieces) parts.push(piece);
    return new File(parts, files[0]!.name);
  }
  const zip = new Zip((_, bytes) => parts.push(bytes as Uint8Array<ArrayBuffer>));
  for (const { name, pieces } of files) {
    const entry = new ZipPassThrough(name);
    zip.add(entry);
    for await (const piece of pieces) entry.push(typeof piece === 'string' ? new TextEncoder().encode(piece) : piece);
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  return new File(parts, `${stem}.zip`);
}

let survey: Survey | undefined;
const shelf = new FileShelf();
let drawn = new Map<string, string>();

const desk = {
  async read(file: File, scaleFile: File | undefined, wanted: Reading): Promise<Findings> {
    const isScale = scaleFile !== undefined && scaleFile.size <= MOST_SCALE_BYTES;
    const scale = isScale ? readScale(new Uint8Array(await scaleFile.arrayBuffer())) : undefined;
    survey = await surveyOf(file, file.name.replace(/.*\//, ''), scale, wanted);
    const { reading, assumed } = survey.raster;
    return {
      reading,
      assumed,
      facts: describeSurvey(survey),
      preview: previewOf(survey),
      peak: pieceRoundPeak(survey),
    };
  },

  /** A piece of the heightmap that was read last. */
  pack: (piece: Piece): PackedMap => packMap(survey!, piece),

  async export(document: GraphDocument, wanted: TerrainExport, onRows: (rows: number) => void): Promise<File> {
    const binding = bindDocument(document, new ResourceCache(cpuBackend()));
    const errors = errorsIn([...binding.graph.problems, ...binding.compileProblems]);
    if (errors.length > 0 && binding.compiled.plan.terrain === undefined) throw new GraphError(errors);
    const { files } = await exportTerrain({ ...binding, document }, wanted, (rows) => void onRows(rows));
    return bundle(files, wanted.stem);
  },

  /** The pictures that have changed since the last order, by node key. A node that cannot be built has none. */
  thumbnails({ document: sent, kept, trail, nodes, size }: ThumbnailOrder): Map<string, ImageBitmap | undefined> {
    const document = shelf.unpack(sent, kept);
    const [before, changed] = [drawn, new Map<string, ImageBitmap | undefined>()];
    drawn = new Map();
    for (const [id, type] of nodes) {
      const key = keyOf([...trail, id]);
      try {
        const excerpt = excerptOf(document, trail, id, definitionsFor(document, library).get(type)!);
        drawn.set(key, fingerprintOf(excerpt));
        if (drawn.get(key) !== before.get(key)) changed.set(key, thumbnailOf(excerpt, size));
      } catch (error) {
        if (!(error instanceof GraphError)) throw error;
        changed.set(key, undefined);
      }
    }
    return changed;
  },
};

export type MapDesk = typeof desk;
expose(desk);
