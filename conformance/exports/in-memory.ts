import { bake, type BakeRequest } from '../../src/bake/bake';
import type { Simulation } from '../../src/simulation/simulation';

/** A small bake's file, and the mesh that goes with an MDD. */
export async function bakeInMemory(
  simulation: Simulation,
  request: BakeRequest,
): Promise<{ file: Buffer; mesh: Buffer }> {
  const [file, mesh]: [Uint8Array[], Uint8Array[]] = [[], []];
  await bake(simulation, request, {
    write: (bytes) => void file.push(bytes),
    writeMesh: (bytes) => void mesh.push(bytes),
    progress: () => {},
    openScratch() {
      let pieces: Uint8Array[] = [];
      return {
        append: (bytes) => void pieces.push(bytes),
        read(offset, length) {
          if (pieces.length > 1) pieces = [Buffer.concat(pieces)];
          return new Uint8Array(pieces[0]!.subarray(offset, offset + length));
        },
      };
    },
  });
  return { file: Buffer.concat(file), mesh: Buffer.concat(mesh) };
}
