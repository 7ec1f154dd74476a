// The worker that reads heightmaps, exports the ground and draws thumbnails, so that neither the page nor the flock waits.
import { expose } from 'comlink';
import { library } from '../../../nodes';
import { definitionsFor } from '../../compiler/definitions';
import { keyOf } from '../../compiler/expand';
import { EmbeddedFileCache, type CachedFiles } from '../../document/embedded';
import { GraphError } from '../../document/problems';
import type { GraphDocument, Pair } from '../../document/types';
import type { ReadOptions } from '../../formats/heightmaps/raster';
import { previewDocument, fingerprintOf } from '../../maps/preview-document';
import type { TerrainExport } from '../../maps/export-terrain';
import type { PackedMap, Crop } from '../../maps/pack-map';
import type { Findings } from './reader';
import { thumbnailOf } from './draw-thumbnail';

export interface ThumbnailOrder {
  readonly document: GraphDocument;
  readonly kept: CachedFiles;
  readonly trail: readonly string[];
  /** The id and type of each node of the open graph that has a thumbnail. */
  readonly nodes: readonly (readonly [string, string])[];
  readonly size: Pair;
}

const shelf = new EmbeddedFileCache();
let drawn = new Map<string, string>();

// Most pages want only thumbnails, so the rest is fetched when it is asked for.
const desk = {
  read: async (file: File, scaleFile: File | undefined, wanted: ReadOptions): Promise<Findings> =>
    (await import('./reader')).read(file, scaleFile, wanted),

  pack: async (piece: Crop): Promise<PackedMap> => (await import('./reader')).pack(piece),

  export: async (document: GraphDocument, wanted: TerrainExport, onRows: (rows: number) => void): Promise<File> =>
    (await import('./export-file')).exportFile(document, wanted, onRows),

  /** The pictures that have changed since the last order, by node key. A node that cannot be built has none. */
  thumbnails({ document: sent, kept, trail, nodes, size }: ThumbnailOrder): Map<string, ImageBitmap | undefined> {
    const document = shelf.unpack(sent, kept);
    const before = drawn;
    const changed = new Map<string, ImageBitmap | undefined>();
    drawn = new Map();
    for (const [id, type] of nodes) {
      const key = keyOf([...trail, id]);
      try {
        const excerpt = previewDocument(document, trail, id, definitionsFor(document, library).get(type)!);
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
