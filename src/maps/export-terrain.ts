import type { GraphDocument } from '../document/types';
import { scaleFileName, writeScale } from '../formats/heightmaps/scale-file';
import { greyPng, writeHeightmap, type Pieces, type WriteOptions } from '../formats/heightmaps/write';
import { clamp } from '../geometry/clamp';
import { FIELD_LANE } from '../ir/scene';
import type { BoundGraph } from '../simulation/bound-graph';
import { sceneryOf } from '../simulation/scene';
import type { TerrainExtension } from './formats';

export interface TerrainExport extends WriteOptions {
  /** The file's name without its extension. */
  readonly stem: string;
  readonly extension: TerrainExtension;
  /** Samples along each side, edge to edge. */
  readonly side: number;
  readonly masks: boolean;
}

export interface ExportedFile {
  readonly name: string;
  readonly pieces: Pieces;
}

type Opened = BoundGraph & { readonly document: GraphDocument };
/** Is told how many rows have been sampled. */
type OnRows = (rows: number) => Promise<void> | void;

const MASKS = ['water', 'road', 'forest'] as const;
const SAMPLES_A_BAND = 2 ** 18;

/** Works the ground out afresh, so that a large export has detail that the viewport's bake does not. */
async function sample(
  { resources }: Opened,
  side: number,
  take: (band: Float32Array, first: number) => void,
  onRows: OnRows,
): Promise<void> {
  const stride = Math.ceil(SAMPLES_A_BAND / side);
  for (let row = 0; row < side; row += stride) {
    const count = Math.min(stride, side - row);
    take(resources.sampleGround(side, row, count), row * side);
    await onRows(row + count);
  }
}

async function glbOf(opened: Opened, side: number, table: Float32Array): Promise<Pieces> {
  const [{ stillGlb }, { placedScenesOf, stillMeshesOf }] = await Promise.all([
    import('../formats/gltf-still'),
    import('./still-meshes'),
  ]);
  const { world } = opened.graph.settings;
  const scene = { world, scenery: sceneryOf(opened), ground: { resolution: side, size: world.size, table } };
  const stills = { meshes: stillMeshesOf(scene), scenes: await placedScenesOf(scene) };
  return [await stillGlb(opened.document.title ?? 'Terrain', stills)];
}

/** The heightmap or the mesh comes first, then its scale, and then the masks. `clipped` samples lay outside the range. */
export async function exportTerrain(
  opened: Opened,
  wanted: TerrainExport,
  onRows: OnRows = () => {},
): Promise<{ files: ExportedFile[]; clipped: number }> {
  const { stem, extension, side, range } = wanted;
  const isMesh = extension === '.glb';
  const values = new Float32Array(side * side * (isMesh ? 4 : 1));
  const masks = (wanted.masks ? MASKS : []).map((lane) => ({ lane, bytes: new Uint8Array(side * side) }));
  const take = (band: Float32Array, first: number): void => {
    if (isMesh) values.set(band, first * 4);
    else for (let at = 0; at * 4 < band.length; at++) values[first + at] = band[at * 4 + FIELD_LANE.height]!;
    for (const { lane, bytes } of masks) {
      for (let at = 0, from = FIELD_LANE[lane]; from < band.length; at++, from += 4) {
        const cover = lane === 'water' ? +(band[from]! > 0) : band[from]!;
        bytes[first + at] = Math.round(clamp(cover, 0, 1) * 255);
      }
    }
  };
  await sample(opened, side, take, onRows);

  const name = stem + extension;
  const maskFiles = masks.map(({ lane, bytes }) => ({
    name: `${stem}.${lane}.png`,
    pieces: greyPng(side, 8, (row) => bytes.subarray(row * side, (row + 1) * side)),
  }));
  if (isMesh) return { files: [{ name, pieces: await glbOf(opened, side, values) }, ...maskFiles], clipped: 0 };
  const [width, , depth] = opened.graph.settings.world.size;
  const { pieces, scale } = writeHeightmap({ side, size: [width, depth], values }, extension, wanted);
  const clipped = range ? values.reduce((count, height) => count + +(height < range[0] || height > range[1]), 0) : 0;
  return {
    files: [{ name, pieces }, { name: scaleFileName(name), pieces: [writeScale(scale)] }, ...maskFiles],
    clipped,
  };
}
