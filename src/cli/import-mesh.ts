import { basename } from 'node:path';
import { library } from '../../nodes';
import { definitionsFor } from '../compiler/definitions';
import { checkFileSize } from '../document/parse';
import { serialiseDocument } from '../document/serialise';
import { settingsOf } from '../document/types';
import { withSharedWires } from '../editor/obvious-wires';
import { importScene } from '../formats/scenes/import-scene';
import { addScene, centred, describeScene, documentFor, misfitOf, withWorldHolding } from '../maps/place-scene';
import { printMessage, printWarning, withFile } from './errors';
import { printProblems } from './examine-graph';
import { applyOverrides, readDocument, type Overrides } from './open-graph';
import { writeOutput } from './output';
import { readModelFile, sideFilesOf } from './side-files';

export interface MeshOptions extends Overrides {
  readonly out?: string;
  readonly into?: string;
  readonly centre?: boolean;
  readonly grow?: boolean;
  readonly wire?: boolean;
}

export async function importMesh(file: string, options: MeshOptions): Promise<void> {
  const into = options.into === undefined ? undefined : readDocument(options.into);
  const scene = await withFile(file, () => importScene(basename(file), readModelFile(file), sideFilesOf(file)));
  const added = addScene(into ?? documentFor(scene), library, scene);
  const node = { id: added.id, bounds: scene.bounds };
  // It refuses a graph that the scene takes past a limit.
  const definitions = withFile(options.into ?? file, () => definitionsFor(added.document, library));
  let document = applyOverrides(added.document, { ...options, keepsSliders: true });
  if (options.centre) document = centred(document, node);
  if (!into || options.grow) document = withWorldHolding(document, node, into && settingsOf(into).world.size);
  if (options.wire) document = withSharedWires(document, definitions, node.id);
  const text = serialiseDocument(document);
  withFile(options.out ?? file, () => checkFileSize(Buffer.byteLength(text)));
  await writeOutput(options.out, (write) => write(text));

  printMessage(`${file}: ${describeScene(scene)} Its node’s id is ${node.id}.`);
  for (const line of scene.leftOut) printWarning(file, line);
  const misfit = misfitOf(document, node);
  const remedies = {
    grow: '--grow makes the world hold it.',
    centre: '--centre stands it on the middle of the floor.',
    raise: `--centre or --set ${node.id}.position=X,Y,Z moves it.`,
    scale: `--set ${node.id}.scale=N changes its size.`,
  };
  if (misfit) printWarning(file, [misfit.message, ...misfit.remedies.map((each) => remedies[each])].join(' '));
  if (into) await printProblems(options.out ?? options.into!, document);
}
