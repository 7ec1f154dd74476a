import type { AgentTable } from '../ir/agent-table';
import { columnsWith } from '../ir/columns';
import type { Census } from '../sdk/resources';
import { agentsIn } from './agents';
import type { BoundGraph, SpeciesInfo } from './bound-graph';
import type { LiveState } from './resource-cache';
import type { Resources } from './resources';

/** Each live job that feeds a species, with the steps between its censuses. */
export type Schedule = readonly { readonly key: string; readonly period: number }[];

interface Run {
  readonly steps: number;
  readonly time: number;
  readonly species: readonly SpeciesInfo[];
  table(index: number): AgentTable;
}

export function scheduleOf({ compiled: { plan }, resources, graph }: BoundGraph): Schedule {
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
      each.plan.liveJobs.includes(key) ? [countSpecies(key, each.name, run.table(index))] : [],
    );
    return [key, { census: { step, time, species }, before: resources.result(key) }];
  });
}

/** What a live job is shown of one species. */
function countSpecies(jobKey: string, name: string, table: AgentTable): Census['species'][number] {
  const rows = table.livingRowsById();
  const columns = columnsWith(table.schema, 'report').filter(({ job }) => job === jobKey);
  const reports = Object.fromEntries(columns.map((column) => [column.name, table.read(column, rows)]));
  return { name, ...agentsIn(table, rows), reports, told: reports };
}
