import { extname } from 'node:path';
import { formatCount, LIMITS } from '../../document/limits';
import { describeProblem } from '../../document/problems';
import type { WriteOptions } from '../../formats/heightmaps/write';
import { exportTerrain } from '../../maps/export-terrain';
import { MOST_MESH_SIDE, TERRAIN_EXTENSIONS, UNITY_SIDES } from '../../maps/formats';
import { failUsage, printMessage, printWarning, withFile } from '../errors';
import { openGraph, type Overrides } from '../open-graph';
import {
  backendOption,
  byteOrderOption,
  fileEndingIn,
  firstRowOption,
  heightRange,
  wholeNumber,
  type AddCommand,
} from '../options';
import { isStream, writeOutput } from '../output';
import { ProgressBar } from '../progress';
import { cpuBackendFor, type BackendFlag } from '../simulation-handle';

export default function register(command: AddCommand): void {
  command('terrain <graph>', 'write the ground as a heightmap or a mesh')
    .requiredOption('--size <n>', 'samples along each side, edge to edge', wholeNumber(2, LIMITS.heightmapSide))
    .option(
      '--out <file>',
      '.png (16-bit), .raw or .r16, .r32, .asc or .glb; an ESRI ASCII grid on standard output if left out',
      fileEndingIn(...TERRAIN_EXTENSIONS),
    )
    .option('--masks', 'also write NAME.water.png, NAME.road.png and NAME.forest.png')
    .option('--range <low,high>', "the heights of level 0 and level 65,535; by default the ground's own", heightRange)
    .addOption(byteOrderOption('of a RAW file; little if left out'))
    .addOption(firstRowOption())
    .addOption(backendOption('cpu', 'interpreter'))
    .action(async (file: string, options: TerrainOptions) => (await writeTerrain(file, options)).forEach(printMessage));
}

interface TerrainOptions extends Overrides, WriteOptions {
  readonly size: number;
  readonly out?: string;
  readonly masks?: boolean;
  readonly backend: BackendFlag;
}

/** Returns what the user should be told. */
export async function writeTerrain(file: string, options: TerrainOptions): Promise<string[]> {
  const { size: side, out = '', masks = false, range, byteOrder, firstRow } = options;
  const extension = TERRAIN_EXTENSIONS.find((each) => each === extname(out).toLowerCase()) ?? '.asc';
  // Nothing can lie beside a pipe.
  const isAlone = extname(out) === '' || isStream(out);
  const isRaw16 = extension === '.raw' || extension === '.r16';
  if (masks && isAlone) failUsage('--masks writes files beside --out, which needs a name such as land.png.');
  if (range && !isRaw16 && extension !== '.png')
    failUsage(`--range is for 16-bit files, and ${extension} holds metres.`);
  if (byteOrder && !isRaw16 && extension !== '.r32') failUsage('--byte-order is for RAW files.');
  if (firstRow && !isRaw16 && extension !== '.r32') failUsage('--first-row is for RAW files.');
  if (extension === '.glb' && side > MOST_MESH_SIDE)
    failUsage(`--size ${side} is over the limit of ${formatCount(MOST_MESH_SIDE)} for a mesh.`);

  const opened = openGraph(file, options, cpuBackendFor(options.backend, 1));
  const progress = new ProgressBar(side, 'rows');
  const wanted = {
    stem: out.slice(0, out.length - extname(out).length),
    extension,
    side,
    masks,
    range,
    byteOrder,
    firstRow,
  };
  const { files, clipped } = await withFile(file, () => exportTerrain(opened, wanted, (rows) => progress.report(rows)));
  progress.end();
  for (const warning of opened.resources.warnings().values()) printWarning(file, describeProblem(warning));
  // The names keep the letter case that was typed.
  const named = files.map(({ name }) => name.replace(wanted.stem + extension, () => out));
  // Each stays a draft until all after it are written, so that a heightmap is never left beside an older scale.
  const writeFrom = (index: number): Promise<void> =>
    writeOutput(index === 0 ? options.out : named[index], async (write) => {
      for await (const piece of files[index]!.pieces) await write(piece);
      if (!isAlone && index + 1 < files.length) await writeFrom(index + 1);
    });
  await writeFrom(0);
  return [
    !isAlone && files.length > 1 && `Beside it: ${named.slice(1).join(', ')}.`,
    clipped > 0 && `${out}: warning: ${formatCount(clipped)} samples lie outside --range, and were cut to it.`,
    isRaw16 && !firstRow && 'For Unity, add --first-row south, or the land arrives mirrored.',
    isRaw16 && !UNITY_SIDES.includes(side) && `Unity takes only these sizes: ${UNITY_SIDES.join(', ')}.`,
  ].filter((line) => line !== false);
}
