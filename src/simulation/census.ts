import { toldPrefix } from '../compiler/context';
import type { Executor } from '../ir/executor';
import { COLUMN } from '../ir/plan';
import type { Census, JobResult } from '../sdk/resources';
import { columnsOf, presentRows, rowWidth } from './agents';
import type { Binding, SpeciesInfo } from './binding';
import type { Resources } from './resources';

/** What a live job was last run with, besides its input. */
export interface LiveState {
  readonly census: Census;
  readonly before: JobResult;
}

/** Each live job that feeds a species, with the steps between its censuses. */
export type Schedule = readonly { readonly key: string; readonly period: number }[];

interface Run {
  readonly steps: number;
  readonly time: number;
  readonly species: readonly SpeciesInfo[];
  readonly executor: Executor;
}

export function scheduleOf({ compiled: { plan }, resources, graph }: Binding): Schedule {
  const fed = new Set(plan.species.flatMap(({ liveJobs }) => liveJobs));
  return plan.jobs.flatMap((job) => {
    if (job.kind !== 'script' || !fed.has(job.key)) return [];
    const every = resources.resolve(job.every) as number;
    return [{ key: job.key, period: every > 0 ? Math.max(1, Math.round(every / graph.settings.timeStep)) : Infinity }];
  });
}

/** The new state of each live job whose census falls before the next step, by its key. */
export function censusesDue(run: Run, schedule: Schedule, resources: Resources): [string, LiveState][] {
  const { steps: step, time } = run;
  const due = schedule.filter(({ key, period }) => {
    const last = resources.options.live?.get(key)?.census.step;
    return last === undefined || (last !== step && step % period === 0);
  });
  return due.map(({ key }) => {
    const species = run.species.flatMap((each, index) =>
      each.plan.liveJobs.includes(key) ? [countSpecies(key, each, run.executor.read(index))] : [],
    );
    return [key, { census: { step, time, species }, before: resources.result(key) }];
  });
}

/** What a live job is shown of one species. */
function countSpecies(jobKey: string, { name, plan }: SpeciesInfo, rows: Float32Array): Census['species'][number] {
  const width = rowWidth(plan);
  const order = presentRows(rows, width);
  const read = (column: number, count: number): Float32Array => columnsOf(rows, width, order, column, count);
  const prefix = toldPrefix(jobKey);
  const told = plan.memory.filter(({ key }) => key.startsWith(prefix));
  return {
    name,
    ids: Uint32Array.from(read(COLUMN.id, 1)),
    positions: read(COLUMN.position, 3),
    velocities: read(COLUMN.velocity, 3),
    told: Object.fromEntries(told.map((slot) => [slot.key.slice(prefix.length), read(slot.column, slot.width)])),
  };
}
