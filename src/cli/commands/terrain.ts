import { esriAsciiHeader, esriAsciiRow } from '../../formats/esri-ascii';
import { FIELD_LANE } from '../../ir/scene';
import { withFile } from '../errors';
import { openGraph, type Overrides } from '../open-graph';
import { writeOutput } from '../output';
import { Progress } from '../progress';
import { cpuBackendFor, type BackendFlag } from '../runners';
import { LIMITS } from '../../document/limits';
import { backendOption, fileEndingIn, wholeNumber, type AddCommand } from '../options';

export default function register(command: AddCommand): void {
  command('terrain <graph>', 'write the ground as a heightmap')
    .requiredOption('--size <n>', 'samples along each side, edge to edge', wholeNumber(2, LIMITS.heightmapSide))
    .option('--out <file.asc>', 'an ESRI ASCII grid; standard output if left out', fileEndingIn('.asc'))
    .addOption(backendOption('cpu', 'interpreter'))
    .action(exportTerrain);
}

export interface TerrainOptions extends Overrides {
  readonly size: number;
  readonly out?: string;
  readonly backend: BackendFlag;
}

export async function exportTerrain(file: string, options: TerrainOptions): Promise<void> {
  const { resources, graph } = openGraph(file, options, cpuBackendFor(options.backend));
  const { size } = options;
  const heightsOf = (row: number): Float32Array =>
    withFile(file, () => resources.sampleGround(size, row, 1)).filter((_, index) => index % 4 === FIELD_LANE.height);
  // Sampled before anything is written, so that a graph with no terrain prints only its error.
  const first = heightsOf(0);
  const [width, , depth] = graph.settings.world.size;
  await writeOutput(options.out, async (write) => {
    const progress = new Progress(size, 'rows');
    await write(esriAsciiHeader(size, width, depth) + esriAsciiRow(first));
    for (let row = 1; row < size; row++) {
      await write(esriAsciiRow(heightsOf(row)));
      await progress.report(row);
    }
    progress.end();
  });
}
