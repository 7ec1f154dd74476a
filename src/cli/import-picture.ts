import { basename } from 'node:path';
import { library } from '../../nodes';
import { putNode, unusedName } from '../document/edits';
import { pictureHeader } from '../document/picture-header';
import { fail } from '../document/problems';
import { serialiseDocument } from '../document/serialise';
import { settingsOf, type GraphDocument } from '../document/types';
import { newNode } from '../editor/new-node';
import { LONGEST_SIDE, packPicture, turnedUpright, type Pixels } from '../formats/colour-picture';
import { decodeAnywhere } from '../formats/rigs/portable-decode';
import { printMessage, withFile } from './errors';
import { applyOverrides, readDocument, type Overrides } from './open-graph';
import { writeOutput } from './output';
import { readModelFile } from './side-files';

export interface PictureOptions extends Overrides {
  readonly out?: string;
  readonly into?: string;
  readonly shape?: boolean;
}

async function pixelsOf(bytes: Uint8Array): Promise<Pixels> {
  const header = pictureHeader(bytes);
  const pixels = header && (await decodeAnywhere(bytes, Infinity));
  return pixels ? turnedUpright(pixels, bytes) : fail('format', 'This is not a PNG or a JPEG that can be read.');
}

export async function importPicture(file: string, options: PictureOptions): Promise<void> {
  const into: GraphDocument = options.into === undefined ? { flockwright: 1, nodes: {} } : readDocument(options.into);
  const pixels = await withFile(file, () => pixelsOf(readModelFile(file)));
  const definition = [...library.values()].find(({ inputs }) => inputs.picture?.holds === 'image')!;
  const id = unusedName(into.nodes, 'picture');
  const { world } = settingsOf(into);
  const node = newNode(
    definition,
    options.into === undefined ? undefined : { world, ground: undefined, isOnFoot: false },
  );
  const added = putNode(into, id, {
    ...node,
    inputs: { ...node.inputs, picture: { name: basename(file), data: packPicture(pixels) } },
  });
  const text = serialiseDocument(applyOverrides(added, { ...options, keepsSliders: true }));
  await writeOutput(options.out, (write) => write(text));
  const scaled = Math.max(pixels.width, pixels.height) > LONGEST_SIDE ? `, scaled down to ${LONGEST_SIDE} a side` : '';
  printMessage(`${file}: It has ${pixels.width} × ${pixels.height} pixels${scaled}. Its node’s id is ${id}.`);
}
