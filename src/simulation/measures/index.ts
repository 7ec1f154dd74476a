import type { Triple } from '../../document/types';
import type { AgentTable } from '../../ir/agent-table';
import { columnsWith, STATE } from '../../ir/columns';
import { widthOfBody, type Look } from '../../ir/scene';
import type { Work } from '../../sdk/resources';
import type { Agents } from '../agents';
import type { SpeciesInfo } from '../bound-graph';
import type { Simulation } from '../simulation';
import { finish } from '../work';
import { BoxTree } from './box-tree';
import { MEASURE_NAMES, type Measured, type MeasureName } from './names';
import { meanSpeed, milling, polarisation } from './order';
import { plotsOf, plotValue } from './plots';
import { shapeOfFlock, type FlockShape } from './shape';

export * from './names';

/** Agents this many body lengths apart, or nearer, are in one group. */
const GROUP_LENGTHS = 4;

/** The state of every species at one step, which is all that measuring needs. */
export interface Sample {
  readonly steps: number;
  readonly species: readonly SpeciesInfo[];
  readonly tables: readonly AgentTable[];
  /** The world's size along the axes that wrap, and 0 along the others. */
  readonly period: Triple;
  /** Whether distances leave out y. */
  readonly flat: boolean;
}

/** All of a sample but its tables, for a caller that reads those in its own way. */
export function settingOf({ steps, species, plan, settings }: Simulation): Omit<Sample, 'tables'> {
  const along = (axis: 0 | 1 | 2): number => (plan.step.wraps[axis] ? settings.world.size[axis] : 0);
  return { steps, species, period: [along(0), along(1), along(2)], flat: plan.step.flat };
}

/** On the GPU this waits for a read-back. */
export function sampleOf(simulation: Simulation): Sample {
  return { ...settingOf(simulation), tables: simulation.species.map((_, index) => simulation.table(index).copy()) };
}

/** The names of the Plot nodes that a species reports. */
export function plotNames({ plan }: SpeciesInfo): string[] {
  return plotsOf(plan).map(({ name }) => name);
}

/** Every measure and Plot node of one species as it is now, or only those in `names`. Unknown names are left out. */
export function measure(simulation: Simulation, index = 0, names?: readonly string[]): Measured {
  return finish(new Measurer(sampleOf(simulation)).measure(index, names));
}

/** Measures one sample in slices, and shares the work that several measures or species need. */
export class Measurer {
  private readonly agents: Omit<Agents, 'ids'>[] = [];
  private readonly trees: BoxTree[] = [];
  private readonly shapes: FlockShape[] = [];
  private readonly groups: number[][] = [];

  constructor(private readonly sample: Sample) {}

  *measure(index: number, names?: readonly string[]): Work<Measured> {
    const { species, tables, steps } = this.sample;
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
      values.push([plot.name, steps > 0 ? plotValue(plot, tables[index]!) : NaN]);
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
      case 'flatness':
      case 'elongation':
      case 'levelness':
        return (this.shapes[index] ??= shapeOfFlock(agents.positions, this.sample.period, this.sample.flat))[name];
      case 'arrivals':
        return arrivalsIn(this.sample.tables[index]!);
    }
  }

  private agentsOf(index: number): Omit<Agents, 'ids'> {
    return (this.agents[index] ??= livingIn(this.sample.tables[index]!, this.sample.flat));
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
      if (look.ghostsOf !== species[index]!.look.ghostsOf) continue;
      const touching = (bodyWidth(look) + bodyWidth(species[index]!.look)) / 2;
      pairs += yield* own.pairsWithin(touching, yield* this.treeOf(other));
    }
    return pairs;
  }
}

function bodyWidth({ body, size }: Look): number {
  return size * widthOfBody(body);
}

export function livingIn(table: AgentTable, flat: boolean): Omit<Agents, 'ids'> {
  const rows = table.rowsWhere((row) => table.isAlive(row));
  const positions = table.read(STATE.position, rows);
  const velocities = table.read(STATE.velocity, rows);
  for (let y = 1; flat && y < positions.length; y += 3) positions[y] = velocities[y] = 0;
  return { positions, velocities };
}

function arrivalsIn(table: AgentTable): number {
  const arrivals = columnsWith(table.schema, 'event').filter(({ name }) => name === 'arrived');
  return arrivals.reduce((sum, column) => sum + table.sum(column), 0);
}
