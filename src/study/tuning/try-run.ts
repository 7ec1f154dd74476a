import { GraphError, type Problem } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import { sampleOf, settingOf, type Measured } from '../../simulation/measures';
import { fieldReadingOf, readingOf, readingSteps, valuesOf, type RunValues } from '../measure-run';
import { withRun, type Conditions } from '../with-run';
import { filmSteps, frameOf, stepsPerFrame, type Film, type Shot } from './film';
import { LOOKS, traitColumn, type LookName, type Trait } from './looks';
import { readLook } from './read-look';

/** A look has to last, so it is read at these shares of the run. */
const LOOK_MOMENTS = [0.76, 0.84, 0.92, 1];

/** The runs of a search mostly share their land, which can take longer to bake than a run to make. */
const BAKED: Conditions['baked'] = new Map();

export interface RunPlan {
  readonly steps: number;
  /** How many of the last steps to average the measures over. */
  readonly average?: number;
  readonly look?: LookName;
}

export interface TriedRun {
  /** A sweep's columns, and the look's traits. It is empty if the run failed. */
  readonly values: RunValues;
  readonly fault?: string;
  readonly warnings?: readonly Problem[];
  readonly film?: Film;
}

/** Measures as a sweep does, and reads the look. Throws a `GraphError` if the run cannot start or blows up. */
export function tryRun(
  document: GraphDocument,
  plan: RunPlan,
  conditions: Conditions = {},
  isFilmed = false,
): TriedRun {
  const { steps, average, look } = plan;
  return withRun(document, { ...conditions, baked: BAKED }, (simulation) => {
    const { timeStep, world } = simulation.settings;
    const measured = new Set(readingSteps(timeStep, steps, average));
    const looked = new Set(look ? LOOK_MOMENTS.map((share) => Math.round(share * steps)) : []);
    const filmed = new Set(isFilmed ? filmSteps(timeStep, steps) : []);
    const readings: Measured[][] = [];
    const looks: Partial<Record<Trait, number>>[] = [];
    const frames: Shot[][] = [];
    for (const step of [...new Set([...measured, ...looked, ...filmed])].sort((a, b) => a - b)) {
      simulation.step(step - simulation.steps);
      if (measured.has(step))
        readings.push([...readingOf(sampleOf(simulation)), fieldReadingOf(simulation, simulation.allCells())]);
      if (looked.has(step)) looks.push(readLook(look!, sampleOf(simulation), world));
      if (filmed.has(step)) frames.push(frameOf(simulation));
    }
    const fault = simulation.findNonFinite();
    if (fault) throw new GraphError([fault]);
    const values = new Map(valuesOf(simulation.species, readings));
    for (const trait of Object.keys(look ? LOOKS[look].traits : {}) as Trait[])
      values.set(traitColumn(trait), looks.reduce((sum, each) => sum + (each[trait] ?? NaN), 0) / looks.length);
    const { period, flat } = settingOf(simulation);
    const film = {
      frameSeconds: stepsPerFrame(timeStep) * timeStep,
      period,
      isOnMap: flat,
      species: simulation.species.map(({ look: { colour, size } }) => ({ colour, size })),
      frames,
    };
    const warnings = [...simulation.advice(), ...simulation.warningsOfRun()];
    return { values, warnings, film: isFilmed ? film : undefined };
  });
}
