import { library } from '../../../nodes';
import { definitionsFor } from '../../compiler/definitions';
import { keyOf } from '../../compiler/expand';
import { EmbeddedFileCache, type CachedFiles } from '../../document/embedded';
import { GraphError } from '../../document/problems';
import type { GraphDocument, Pair } from '../../document/types';
import type { ReadOptions } from '../../formats/heightmaps/raster';
import { previewDocument, fingerprintOf } from '../../maps/preview-document';
import type { TerrainExport } from '../../maps/export-terrain';
import type { Crop, LoadedHeightmap, PackedMap } from '../../maps/pack-map';
import type { HeightmapSummary } from './reader';
import { thumbnailOf } from './draw-thumbnail';

interface ThumbnailOrder {
  readonly document: GraphDocument;
  readonly kept: CachedFiles;
  readonly trail: readonly string[];
  /** The id and type of each node of the open graph that has a thumbnail. */
  readonly nodes: readonly (readonly [string, string])[];
  readonly size: Pair;
}

declare module '../../worker/tasks' {
  interface Tasks {
    heightmaps: HeightmapTasks;
  }
}

/** Most pages want only thumbnails, so the readers and writers of files are fetched when they are asked for. */
export default class HeightmapTasks {
  private readonly files = new EmbeddedFileCache();
  /** The fingerprint of what each thumbnail shows, by node key. */
  private drawn = new Map<string, string>();
  private heightmap: LoadedHeightmap | undefined;

  async read(file: File, others: readonly File[], wanted: ReadOptions): Promise<HeightmapSummary> {
    const { readHeightmap, summaryOf } = await import('./reader');
    this.heightmap = await readHeightmap(file, others, wanted);
    return summaryOf(this.heightmap);
  }

  /** A piece of the heightmap that was read last. */
  async pack(piece: Crop): Promise<PackedMap> {
    return (await import('../../maps/pack-map')).packMap(this.heightmap!, piece);
  }

  async export(document: GraphDocument, wanted: TerrainExport, onRows: (rows: number) => void): Promise<File> {
    return (await import('./export-file')).exportFile(document, wanted, onRows);
  }

  /** The pictures that have changed since the last order, by node key. A node that cannot be built has none. */
  thumbnails({ document: sent, kept, trail, nodes, size }: ThumbnailOrder): Map<string, ImageBitmap | undefined> {
    const document = this.files.unpack(sent, kept);
    const before = this.drawn;
    const changed = new Map<string, ImageBitmap | undefined>();
    const drawn = (this.drawn = new Map());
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
  }
}
