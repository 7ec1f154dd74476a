import { Zip, ZipPassThrough } from 'fflate';
import { library } from '../../../nodes';
import { errorsIn, GraphError } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import { exportTerrain, type ExportedFile, type TerrainExport } from '../../maps/export-terrain';
import { bindDocument } from '../../simulation/bound-graph';
import { cpuBackend } from '../../simulation/cpu';
import { ResourceCache } from '../../simulation/resource-cache';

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

export async function exportFile(
  document: GraphDocument,
  wanted: TerrainExport,
  onRows: (rows: number) => void,
): Promise<File> {
  const bound = bindDocument(document, new ResourceCache(cpuBackend()), { nodes: library });
  const errors = errorsIn([...bound.graph.problems, ...bound.compileProblems]);
  if (errors.length > 0 && bound.compiled.plan.terrain === undefined) throw new GraphError(errors);
  const { files } = await exportTerrain({ ...bound, document }, wanted, onRows);
  return bundle(files, wanted.stem);
}
