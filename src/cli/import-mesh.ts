import { basename } from 'node:path';
import { library } from '../../nodes';
import { checkFileSize } from '../document/parse';
import { serialiseDocument } from '../document/serialise';
import { importScene } from '../formats/scenes/import-scene';
import { describeScene, placeScene } from '../maps/place-scene';
import { printMessage, printWarning, withFile } from './errors';
import { printProblems } from './examine-graph';
import { applyOverrides, readDocument, type Overrides } from './open-graph';
import { writeOutput } from './output';
import { readModelFile, sideFilesOf } from './side-files';

export interface MeshOptions extends Overrides {
  readonly out?: string;
  readonly into?: string;
  readonly centre?: boolean;
}

export async function importMesh(file: string, options: MeshOptions): Promise<void> {
  const into = options.into === undefined ? undefined : readDocument(options.into);
  const scene = await withFile(file, () => importScene(basename(file), readModelFile(file), sideFilesOf(file)));
  const { document, id } = placeScene(scene, into, library, options.centre);
  const result = applyOverrides(document, { ...options, keepsSliders: true });
  const text = serialiseDocument(result);
  withFile(options.out ?? file, () => checkFileSize(Buffer.byteLength(text)));
  await writeOutput(options.out, (write) => write(text));

  printMessage(`${file}: ${describeScene(scene)} It is the node ${id}.`);
  for (const line of scene.leftOut) printWarning(file, line);
  if (into) await printProblems(options.out ?? options.into!, result);
}
