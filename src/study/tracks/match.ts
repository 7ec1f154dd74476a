// The wish that a graph's species have the measures of their tracks.
import { fail, quote, type Problem } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import { plotNames, sampleOf, stepsPerReading, type Measured } from '../../simulation/measures';
import type { Simulation } from '../../simulation/simulation';
import { meansOf, readingOf, readingSteps } from '../measure-run';
import type { Free } from '../tuning/free-values';
import type { Want } from '../tuning/wish';
import { withRun } from '../with-run';
import { pairsOf, tracksIn } from './twins';
import { unlikenessOf } from './unlike';

export interface Match {
  readonly wants: readonly Want[];
  /** The length of a run, and the last steps of it over which both are averaged. */
  readonly steps: number;
  readonly average: number;
  readonly warnings: readonly string[];
  /** The inputs that must move for a match. */
  readonly needed: readonly Free[];
  /** Whether the graph differs from the tracks in a way that `suitToTracks` mends. */
  readonly isSuitable: boolean;
}

export interface MatchOptions {
  /** The ids of the Tracks nodes, if not all. */
  readonly ids?: readonly string[] | undefined;
  readonly steps?: number | undefined;
  readonly average?: number | undefined;
}

/** A search makes hundreds of runs, so it takes no more of a long recording unless told. */
const USUAL_SECONDS = 60;
/** How near each must come: by this much, by this share of its value, or by half of how it varies over the time. */
const WITHIN: Readonly<Record<string, { readonly by: number; readonly share: number }>> = {
  speed: { by: 0, share: 0.03 },
  nearestNeighbour: { by: 0, share: 0.05 },
  polarisation: { by: 0.05, share: 0 },
  milling: { by: 0.08, share: 0 },
  flatness: { by: 0, share: 0.25 },
  elongation: { by: 0, share: 0.25 },
};
const COUNT_SLACK = 0.25;
const WITHIN_PLOT = { by: 0, share: 0.1 };
/** A shape means something for so many agents, if this share of them are in one group. */
const FLOCK = { agents: 20, share: 0.8 };

/** Throws a `GraphError`. */
export function matchTracks(document: GraphDocument, options: MatchOptions = {}): Match {
  return measureGhosts(document, options).match;
}

/** Plays the ghosts alone, and measures them as a sweep would. `means` has their measures for each species that is to match. */
export function measureGhosts(document: GraphDocument, options: MatchOptions): { match: Match; means: Measured[] } {
  const named = pairsOf(document, options.ids ?? tracksIn(document));
  return withRun(document, { start: new Map() }, (simulation) => {
    const indexOf = (id: string): number => simulation.species.findIndex(({ name }) => name === id);
    const pairs = named.map(({ tracks, species }) => ({ tracks: indexOf(tracks), twin: indexOf(species) }));
    const isOfTracks = ({ path }: Problem): boolean => named.some(({ tracks }) => tracks === path?.[0]);
    const unlikes = simulation
      .advice()
      .filter(isOfTracks)
      .map(({ message }) => message);
    const warnings: string[] = [];
    const { timeStep } = simulation.settings;
    const ghosts = pairs.map(({ tracks }) => tracks);
    const lasts = stepsWellFilled(simulation, ghosts, options.steps ?? Math.round(USUAL_SECONDS / timeStep));
    const steps = options.steps ?? lasts;
    // The first half is left for the agents to settle.
    const average = options.average ?? Math.ceil(steps / 2);
    const measured = options.steps !== undefined && lasts > steps - average ? steps : lasts;
    if (measured < steps)
      warnings.push(`The tracks end after about ${lasts} steps, so they are measured over the later half of those.`);
    simulation.restart();
    const readings = readingSteps(timeStep, measured, Math.min(average, measured === steps ? steps : measured / 2)).map(
      (step) => {
        simulation.step(step - simulation.steps);
        return readingOf(sampleOf(simulation));
      },
    );
    const isAlone = simulation.species.filter(({ look }) => !look.ghostsOf).length === 1;
    const needed: Free[] = [];
    const means: Measured[] = [];
    const wants = pairs.flatMap(({ tracks, twin }) => {
      const own = readings.map((reading) => reading[tracks]!).filter(({ agents }) => agents! > 0);
      const { name, typedCount, look } = simulation.species[twin]!;
      means.push(meansOf(own));
      const usual = Math.round(means.at(-1)!.agents ?? 0);
      if (usual > 0 && !document.nodes[name]!.inputs?.life && Math.abs(typedCount - usual) > usual * COUNT_SLACK)
        unlikes.push(
          `${quote(name)} has ${typedCount} agents and its tracks have ${usual}, and most measures depend on the number.`,
        );
      const plots = plotNames(simulation.species[twin]!);
      const { flat } = simulation.plan.step;
      const wanted = wantsFrom(own, plots, flat);
      const { movement = 'fly', motion } = document.nodes[name]!.inputs ?? {};
      const unlike = unlikenessOf(document, {
        species: name,
        tracks: simulation.species[tracks]!.name,
        size: look.size,
        isLevel: flat || movement !== 'fly' || motion !== undefined,
        speed: motion ? undefined : wanted.find(({ measure }) => measure === 'speed')?.value,
      });
      unlikes.push(...unlike.warnings);
      needed.push(...unlike.needed);
      return wanted.map((want) => (isAlone ? want : { ...want, measure: `${name}.${want.measure}` }));
    });
    if (wants.length === 0) fail('format', 'No ghost is there in that time, so there is nothing to match.');
    const isSuitable = unlikes.length > 0;
    return { match: { wants, steps, average, warnings: [...warnings, ...unlikes], needed, isSuitable }, means };
  });
}

/** The last reading, within `most` steps, at which half as many ghosts are there as ever are. The last few to leave say little. */
function stepsWellFilled(simulation: Simulation, ghosts: readonly number[], most: number): number {
  const every = stepsPerReading(simulation.settings.timeStep);
  const counts: number[] = [];
  for (let step = 0; step <= most; step += every) {
    simulation.step(step - simulation.steps);
    counts.push(ghosts.reduce((sum, index) => sum + simulation.agents(index).ids.length, 0));
  }
  const peak = counts.reduce((highest, count) => Math.max(highest, count));
  return Math.max(counts.findLastIndex((count) => count * 2 >= peak) * every, 1);
}

function wantsFrom(readings: readonly Measured[], plots: readonly string[], isFlat: boolean): Want[] {
  const seriesOf = (name: string): number[] => readings.map((reading) => reading[name]!).filter(Number.isFinite);
  const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
  const agents = meanOf(seriesOf('agents'));
  const isFlock = agents >= FLOCK.agents && meanOf(seriesOf('largestGroup')) >= agents * FLOCK.share;
  const ofGroup = agents >= 2 ? ['nearestNeighbour', 'polarisation', 'milling'] : [];
  const ofShape = isFlock && !isFlat && meanOf(seriesOf('flatness')) > 1.5 ? ['flatness', 'elongation'] : [];
  return [...new Set(['speed', ...ofGroup, ...ofShape, ...plots])].flatMap((measure) => {
    const series = seriesOf(measure);
    const value = meanOf(series);
    const spread = Math.sqrt(meanOf(series.map((each) => (each - value) ** 2)));
    const { by, share } = plots.includes(measure) ? WITHIN_PLOT : WITHIN[measure]!;
    const within = Math.max(by, Math.abs(value) * share, spread / 2);
    return within > 0 ? { measure, value: Number(value.toPrecision(4)), within: Number(within.toPrecision(2)) } : [];
  });
}
