import { mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, extname, join } from 'node:path';
import { animatedCastsOf } from '../../bake/animated-casts';
import type { BakeRequest, BakeSink } from '../../bake/bake';
import {
  BAKE_FORMATS,
  checkFits,
  holdsTerrain,
  holdsValues,
  lossesIn,
  textureFolderFor,
  type BakeFormat,
} from '../../bake/formats';
import { atRate, DEFAULT_TIMELINE, frameCountOf, TIMELINE_BOUNDS, timelineIn } from '../../bake/timeline';
import type { Timeline } from '../../bake/timeline';
import { formatCount } from '../../document/limits';
import { describeProblem, GraphError } from '../../document/problems';
import { Simulation } from '../../simulation/simulation';
import { errorInFile, failUsage, printMessage, printWarning, withFile } from '../errors';
import { backendOption, fileEndingIn, numberWithin, threadsOption, type AddCommand } from '../options';
import { isStream, writeOutput, type WriteOutput } from '../output';
import { ProgressBar } from '../progress';
import { cpuBackendFor, openSimulation, warningsIn, type SimulationHandle } from '../simulation-handle';
import { ScratchFile } from '../scratch';
import { openFlock, valueColumnsFor, valuesOption, withStartAndPlayer, type RunFlags } from '../start';

const EXTENSIONS = Object.keys(BAKE_FORMATS).map((format) => `.${format}`);

export default function register(command: AddCommand): void {
  withStartAndPlayer(command('bake <graph>', 'write the run as an animation'))
    .option(
      '--seconds <s>',
      "its length; needed unless the graph's timeline gives it",
      numberWithin({ min: 0, max: 1e7 }),
    )
    .option('--fps <f>', "frames a second; else the graph's timeline, or 24", numberWithin(TIMELINE_BOUNDS.fps))
    .option('--pre-roll <s>', 'seconds to simulate before frame 0', numberWithin(TIMELINE_BOUNDS.preRoll))
    .option('--first-frame <n>', 'the frame to start at', numberWithin(TIMELINE_BOUNDS.firstFrame))
    .option(
      '--out <file>',
      '.glb, .usda, .mdd, .csv, or .py for routes in Blender; CSV on standard output if left out',
      fileEndingIn(...EXTENSIONS),
    )
    .option('--terrain', 'for .glb and .usda: add the ground and what stands on it')
    .option('--no-meshes', 'for .glb and .usda: leave imported meshes out')
    .option('--bodies', 'for .mdd: cache whole bodies, not a point for each agent')
    .addOption(valuesOption())
    .addOption(backendOption('cpu', 'interpreter', 'gpu'))
    .addOption(threadsOption())
    .action(bakeFile);
}

interface BakeOptions
  extends RunFlags, Partial<Omit<Timeline, 'lastFrame'>>, Pick<BakeRequest, 'terrain' | 'meshes' | 'bodies'> {
  readonly seconds?: number;
  readonly out?: string;
  readonly values?: string | true;
}

/** Flags override the graph's own timeline. */
function timelineFor(saved: Timeline | undefined, options: BakeOptions): Timeline {
  if (!saved && options.seconds === undefined)
    failUsage('The graph has no timeline, so give its length with --seconds.');
  const base = saved ?? DEFAULT_TIMELINE;
  const { fps, ...scaled } = atRate(base, options.fps ?? base.fps);
  const { preRoll = scaled.preRoll, firstFrame = scaled.firstFrame, seconds } = options;
  const lastFrame = seconds === undefined ? scaled.lastFrame : firstFrame + Math.round(seconds * fps);
  const { max } = TIMELINE_BOUNDS.lastFrame;
  if (lastFrame > max)
    failUsage(`This would end at frame ${formatCount(lastFrame)}, over the limit of ${formatCount(max)}.`);
  if (lastFrame < firstFrame)
    failUsage(`--first-frame is after the timeline's last frame, ${lastFrame}. Give --seconds too.`);
  return { preRoll, fps, firstFrame, lastFrame };
}

async function bakeFile(file: string, options: BakeOptions): Promise<void> {
  const { out, terrain, meshes, bodies, backend, player } = options;
  const extension = extname(out ?? '').toLowerCase();
  const format = (extension.slice(1) || 'csv') as BakeFormat;
  if (terrain && !holdsTerrain(format))
    failUsage('--terrain goes with a .glb or .usda file. For the ground alone, use flockwright terrain.');
  if (bodies && format !== 'mdd') failUsage('--bodies goes with an .mdd file.');
  if (options.values && !holdsValues(format)) failUsage('--values goes with a .glb, .usda or .csv file.');
  const { document, species, start } = openFlock(file, options);
  const values = valueColumnsFor(options.values, species);
  const saved = withFile(file, () => timelineIn(document));
  const timeline = timelineFor(saved, options);
  const counts = species.map(({ name, count }) => (start ? (start.get(name)?.ids.length ?? 0) : count));
  const agents = counts.reduce((sum, count) => sum + count, 0);
  const warning = withFile(file, () => checkFits(format, agents, frameCountOf(timeline)));
  if (warning) printWarning(file, warning);

  const { bake } = await import('../../bake/bake');
  const simulation = withFile(
    file,
    () => new Simulation(document, { backend: cpuBackendFor(backend, options.threads), start }),
  );
  simulation.setPlayer(player);
  const mesh = format === 'mdd' ? `${out}.obj` : undefined;
  let remote: SimulationHandle | undefined;
  try {
    const casts = await animatedCastsOf(
      simulation.species.map(({ name, look }, index) => ({ name, look, count: counts[index]! })),
    );
    checkFits(format, agents, frameCountOf(timeline), casts);
    for (const loss of lossesIn(format, casts, bodies)) printWarning(file, loss);
    if (backend === 'gpu') remote = await openSimulation(backend, { document, start, player });
    await withSink(out, mesh, (sink) =>
      bake(simulation, { format, timeline, terrain, meshes, bodies, values }, sink, remote),
    );
    for (const problem of await warningsIn(remote ?? simulation)) printWarning(file, describeProblem(problem));
  } catch (error) {
    throw error instanceof GraphError ? errorInFile(file, error) : error;
  } finally {
    await remote?.dispose();
  }
  const { firstFrame, lastFrame, fps } = timeline;
  const summary = `${formatCount(agents)} agents, frames ${firstFrame} to ${lastFrame} at ${fps} a second`;
  printMessage(`${out ?? file}: ${summary}${mesh ? `; its mesh is ${mesh}` : ''}`);
}

function textureSaver(out: string): BakeSink['saveTexture'] {
  const name = textureFolderFor(basename(out));
  const folder = join(dirname(out), name);
  let isFirst = true;
  return async (file, bytes) => {
    if (isFirst) printMessage(`${out}: its textures go in ${folder}`);
    isFirst = false;
    withFile(folder, () => mkdirSync(folder, { recursive: true }));
    await writeOutput(join(folder, file), (write) => write(bytes));
    return `./${name}/${file}`;
  };
}

/** Neither file replaces an older one until both are written. */
async function withSink(
  out: string | undefined,
  mesh: string | undefined,
  work: (sink: BakeSink) => Promise<void>,
): Promise<void> {
  // Beside the file, since the system's temporary folder is often held in memory.
  const folder = out === undefined || isStream(out) ? tmpdir() : dirname(out);
  const scratches: ScratchFile[] = [];
  const stages = new Map<string, ProgressBar>();
  const run = (write: WriteOutput, writeMesh: WriteOutput): Promise<void> =>
    work({
      write,
      writeMesh,
      saveTexture: out === undefined || isStream(out) ? undefined : textureSaver(out),
      openScratch: () => scratches[scratches.push(new ScratchFile(folder)) - 1]!,
      progress(unit, done, total) {
        if (!stages.has(unit)) stages.set(unit, new ProgressBar(total, unit === 'steps' ? unit : `${unit} written`));
        return stages.get(unit)!.report(done);
      },
    });
  try {
    if (mesh === undefined) await writeOutput(out, (write) => run(write, write));
    else await writeOutput(mesh, (writeMesh) => writeOutput(out, (write) => run(write, writeMesh)));
  } finally {
    for (const scratch of scratches) scratch.close();
    for (const progress of stages.values()) progress.end();
  }
}
