import type { Triple } from '../../document/types';
import { COLUMN, STATUS, type SpeciesPlan } from '../../ir/plan';
import type { Look } from '../../ir/scene';
import { widthOfBody } from '../../ir/style';
import type { Work } from '../../sdk/resources';
import { rowWidth, timesIn, type Agents } from '../agents';
import type { SpeciesInfo } from '../binding';
import type { Simulation } from '../simulation';
import { finish } from '../work';
import { BoxTree } from './box-tree';
import { MEASURE_NAMES, type Measured, type MeasureName } from './names';
import { meanSpeed, milling, polarisation } from './order';
import { plotsOf, plotValue } from './plots';

export * from './names';

/** Agents this many body lengths apart, or nearer, are in one group. */
const GROUP_LENGTHS = 4;

/** The state of every species at one step, which is all that measuring needs. */
export interface Sample {
  readonly steps: number;
  readonly species: readonly SpeciesInfo[];
  readonly rows: readonly Float32Array[];
  /** The world's size along the axes that wrap, and 0 along the others. */
  readonly period: Triple;
  /** Whether distances leave out y. */
  readonly flat: boolean;
}

/** All of a sample but its rows, for a caller that reads those in its own way. */
export function settingOf({ steps, species, plan, settings }: Simulation): Omit<Sample, 'rows'> {
  const along = (axis: 0 | 1 | 2): number => (plan.step.wraps[axis] ? settings.world.size[axis] : 0);
  return { steps, species, period: [along(0), along(1), along(2)], flat: plan.step.flat };
}

/** On the GPU this waits for a read-back. */
export function sampleOf(simulation: Simulation): Sample {
  const rows = simulation.species.map((_, index) => simulation.executor.read(index).slice());
  return { ...settingOf(simulation), rows };
}

/** The names of the Plot nodes that a species reports. */
export function plotNames({ plan }: SpeciesInfo): string[] {
  return plotsOf(plan).map(({ name }) => name);
}

/** Every measure and Plot node of one species as it is now, or only those in `names`. Unknown names are left out. */
export function measure(simulation: Simulation, index = 0, names?: readonly string[]): Measured {
  return finish(new Survey(sampleOf(simulation)).measure(index, names));
}

/** Measures one sample in slices, and shares the work that several measures or species need. */
export class Survey {
  private readonly agents: Omit<Agents, 'ids'>[] = [];
  private readonly trees: BoxTree[] = [];
  private readonly groups: number[][] = [];

  constructor(private readonly sample: Sample) {}

  *measure(index: number, names?: readonly string[]): Work<Measured> {
    const { species, rows, steps } = this.sample;
    const { plan } = species[index]!;
    const isWanted = (name: string): boolean => !names || names.includes(name);
    const values: [string, number][] = [];
    this.agentsOf(index);
    yield;
    for (const name of MEASURE_NAMES.filter(isWanted)) {
      values.push([name, yield* this.valueOf(name, index)]);
      yield;
    }
    // A Plot node holds what its wire carried during the last step.
    for (const plot of plotsOf(plan).filter(({ name }) => isWanted(name)))
      values.push([plot.name, steps > 0 ? plotValue(plot, rows[index]!, rowWidth(plan)) : NaN]);
    return Object.fromEntries(values);
  }

  private *valueOf(name: MeasureName, index: number): Work<number> {
    const agents = this.agentsOf(index);
    const count = agents.positions.length / 3;
    switch (name) {
      case 'agents':
        return count;
      case 'speed':
        return meanSpeed(agents);
      case 'polarisation':
        return polarisation(agents);
      case 'milling':
        return milling(agents, this.sample.period);
      case 'nearestNeighbour':
        return yield* (yield* this.treeOf(index)).meanNearest();
      case 'groups':
        return (yield* this.groupsOf(index)).length;
      case 'groupSize':
        return count / (yield* this.groupsOf(index)).length;
      case 'largestGroup':
        return (yield* this.groupsOf(index)).reduce((most, size) => Math.max(most, size), 0);
      case 'collisions':
        return yield* this.collisionsOf(index);
      case 'arrivals':
        return arrivalsIn(this.sample.species[index]!.plan, this.sample.rows[index]!);
    }
  }

  private agentsOf(index: number): Omit<Agents, 'ids'> {
    const { species, rows, flat } = this.sample;
    return (this.agents[index] ??= presentIn(rows[index]!, rowWidth(species[index]!.plan), flat));
  }

  private *treeOf(index: number): Work<BoxTree> {
    return (this.trees[index] ??= yield* BoxTree.of(this.agentsOf(index).positions, this.sample.period));
  }

  private *groupsOf(index: number): Work<number[]> {
    const link = GROUP_LENGTHS * this.sample.species[index]!.look.size;
    return (this.groups[index] ??= yield* (yield* this.treeOf(index)).groupSizes(link));
  }

  private *collisionsOf(index: number): Work<number> {
    const { species } = this.sample;
    const own = yield* this.treeOf(index);
    let pairs = 0;
    for (const [other, { look }] of species.entries()) {
      const touching = (bodyWidth(look) + bodyWidth(species[index]!.look)) / 2;
      pairs += yield* own.pairsWithin(touching, yield* this.treeOf(other));
    }
    return pairs;
  }
}

function bodyWidth({ body, size }: Look): number {
  return size * widthOfBody(body);
}

function presentIn(rows: Float32Array, width: number, flat: boolean): Omit<Agents, 'ids'> {
  const positions = new Float32Array((rows.length / width) * 3);
  const velocities = new Float32Array(positions.length);
  let filled = 0;
  for (let row = 0; row < rows.length; row += width) {
    if (rows[row + COLUMN.status] === STATUS.absent) continue;
    for (let axis = 0; axis < 3; axis += flat ? 2 : 1) {
      positions[filled + axis] = rows[row + COLUMN.position + axis]!;
      velocities[filled + axis] = rows[row + COLUMN.velocity + axis]!;
    }
    filled += 3;
  }
  return { positions: positions.subarray(0, filled), velocities: velocities.subarray(0, filled) };
}

function arrivalsIn(plan: SpeciesPlan, rows: Float32Array): number {
  return plan.events.reduce((sum, { name, column }) => sum + (name === 'arrived' ? timesIn(plan, rows, column) : 0), 0);
}
