import { basename } from 'node:path';
import { library } from '../../nodes';
import { setInput } from '../document/edits';
import { checkFileSize } from '../document/parse';
import { fail, nearestOrAll, quote } from '../document/problems';
import { describeClips } from '../document/rigs/clip-names';
import { serialiseDocument } from '../document/serialise';
import type { GraphDocument } from '../document/types';
import { decodeAnywhere } from '../formats/rigs/portable-decode';
import { convertGltf, turnModel } from '../maps/convert-model';
import { failUsage, printMessage, printWarning, withFile } from './errors';
import { printProblems } from './examine-graph';
import { applyOverrides, readDocument, type Overrides } from './open-graph';
import { writeOutput } from './output';
import { readModelFile, sideFilesOf } from './side-files';

export interface ModelOptions extends Overrides {
  readonly out?: string;
  readonly into?: string;
  readonly centre?: boolean;
  readonly grow?: boolean;
  readonly wire?: boolean;
  /** The id of the node that takes the model. */
  readonly species?: string;
  readonly forest?: string;
  /** In degrees, and a multiple of 90. */
  readonly turn?: number;
}

function checkTaker({ nodes }: GraphDocument, id: string, isSpecies: boolean): void {
  const takers = Object.keys(nodes).filter((each) => {
    const definition = library.get(nodes[each]!.type);
    return definition?.inputs.model?.holds === 'model' && (definition.role === 'species') === isSpecies;
  });
  const hint = takers.length > 0 ? nearestOrAll(id, takers) : '';
  if (!takers.includes(id))
    fail('bad-value', `It has no ${isSpecies ? 'Species' : 'Forest'} named ${quote(id)}.${hint}`);
}

/** Makes a glTF file the model of a Species or a Forest. */
export async function importModel(file: string, options: ModelOptions): Promise<void> {
  const { into, out, species, forest, turn = 0 } = options;
  const id = species ?? forest;
  if (id === undefined) failUsage('--turn goes with --species or --forest.');
  if (species !== undefined && forest !== undefined) failUsage('Give --species or --forest, and not both.');
  if (into === undefined) failUsage(`Give the graph that holds ${quote(id)}, with --into GRAPH.`);
  const stray = (['centre', 'grow', 'wire'] as const).find((flag) => options[flag]);
  if (stray) failUsage(`--${stray} is for a scene, and not for the model of a Species or a Forest.`);
  const graph = readDocument(into);
  withFile(into, () => checkTaker(graph, id, species !== undefined));
  const converted = await withFile(file, () =>
    convertGltf(basename(file), readModelFile(file), {
      decode: decodeAnywhere,
      beside: sideFilesOf(file),
      isStill: forest !== undefined,
    }),
  );
  let { model } = converted;
  for (let quarters = (turn / 90 + 4) % 4; quarters > 0; quarters--) model = turnModel(model);
  const result = applyOverrides(setInput(graph, id, 'model', model), { ...options, keepsSliders: true });
  const text = serialiseDocument(result);
  withFile(out ?? file, () => checkFileSize(Buffer.byteLength(text)));
  await writeOutput(out, (write) => write(text));

  printMessage([`${file}: It is now the model of ${id}.`, ...describeClips(converted.clips)].join(' '));
  for (const line of converted.losses) printWarning(file, line);
  await printProblems(out ?? into, result);
}
