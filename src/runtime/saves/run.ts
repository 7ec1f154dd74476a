import { version } from '../../../package.json';
import { getOwn } from '../../document/types';
import type { Cells } from '../../ir/cells';
import type { GivenResults } from '../../simulation/resources';
import type { Simulation, Snapshot } from '../../simulation/simulation';
import { START } from '../../simulation/snapshot';
import { fromText, toText } from '../../threads/as-text';
import type { GameRun } from '../game-run';
import type { IdRange } from '../identity';
import { historyAfterLoad, plainHistory } from '../obstacles';
import { firstRange } from '../population';
import { packFloats, sealed, unpackFloats, unsealed, type FlockSave, type SavedField, type SavedRun } from './format';
import { outlineOf, refuseStranger, type Outline } from './kinship';
import { countOf, loadedSpecies, savedSpecies } from './species';

export function outlineOfRun({ document, species }: Simulation): Outline {
  return outlineOf(
    document,
    species.map(({ name }) => name),
  );
}

export function saveOf(run: GameRun, isQuick = false): FlockSave {
  const { obstacles, ownSolids } = run.solids.motions;
  return run.use((simulation) =>
    sealed({
      ...savedRun(simulation, run.ids, isQuick),
      obstacles: plainHistory(obstacles),
      ownSolids: plainHistory(ownSolids.before ? ownSolids : {}),
    }),
  );
}

export function loadSave(run: GameRun, save: FlockSave, isForAnyGraph = false): void {
  const saved = unsealed(save);
  const remedy = ' If it is meant for this one, load it with { anyGraph: true }.';
  if (!isForAnyGraph) refuseStranger('save', saved.graph, outlineOfRun(run.simulation), remedy);
  const { time } = run.edited;
  const { motions } = run.solids;
  const obstacles = historyAfterLoad(motions.obstacles, saved.obstacles, saved.time);
  run.solids.goBack({ obstacles, ownSolids: plainHistory(saved.ownSolids) }, saved.time);
  try {
    run.use((simulation) => run.wentBack(loadRun(simulation, saved, run.ids)));
  } catch (error) {
    run.solids.goBack(motions, time);
    throw error;
  }
}

/** Unless it `isQuick`, planners that were part of the way through a repair finish it, as after a load, so both go on alike. */
function savedRun(
  simulation: Simulation,
  ids: readonly IdRange[],
  isQuick: boolean,
): Omit<SavedRun, 'obstacles' | 'ownSolids'> {
  const snapshot = simulation.snapshot();
  const { steps, time, actionCounts, fields = [], live, paced } = snapshot;
  // What a job has `kept`, and its `pages`, only save it work, and may be as large as the map.
  const states = [...live].map(
    ([key, { census, before }]) => [key, { census, before: { ...before, kept: undefined, pages: undefined } }] as const,
  );
  const state = toText(new Map(states));
  const held = [...(paced?.results ?? [])].flatMap(([key, result]) =>
    'saved' in result && result.saved ? [[key, { saved: result.saved }] as const] : [],
  );
  const repairs = held.length > 0 ? toText(new Map(held)) : undefined;
  if (paced && !isQuick && [...live.values()].some(({ before }) => 'kept' in before))
    simulation.restore({ ...snapshot, ...jobsIn({ state, repairs }) });
  return {
    graph: outlineOfRun(simulation),
    steps,
    time,
    actions: { ...actionCounts },
    species: Object.fromEntries(
      simulation.species.map((each, index) => [each.name, savedSpecies(each, simulation.table(index), ids[index]!)]),
    ),
    fields: Object.fromEntries(
      fields.map(({ cells, start }, index) => [simulation.fields[index]!.name, savedField(cells, start)]),
    ),
    ...((live.size > 0 || repairs) && { planners: { release: version, state, ...(repairs && { repairs }) } }),
  };
}

function jobsIn({ state, repairs }: { state: string; repairs?: string }): Pick<Snapshot, 'live' | 'paced'> {
  const results = repairs === undefined ? undefined : (fromText(repairs) as GivenResults);
  return { live: fromText(state) as Snapshot['live'], paced: results && { rounds: new Map(), step: -1, results } };
}

/** Has a simulation go on from a save, and returns the ids of each species. If it throws, nothing has changed. */
function loadRun(simulation: Simulation, saved: SavedRun, idsNow: readonly IdRange[]): IdRange[] {
  const { steps, time, actions, planners } = saved;
  const loaded = simulation.species.map((each, index) => {
    const before = getOwn(saved.species, each.name);
    return { ...each, key: each.plan.key, ...(before && loadedSpecies(simulation, index, before, steps)) };
  });
  const run: Snapshot = {
    ...START,
    steps,
    time,
    actionCounts: { ...actions },
    species: loaded.flatMap(({ key, table }) => (table ? { key, schema: table.schema, floats: table.floats } : [])),
    added: new Map(loaded.map((each) => [each.key, each.table ? each.table.count - countOf(each) : 0])),
    fields: simulation.fields.flatMap(({ key, name, start: { cells: start } }) => {
      const field = getOwn(saved.fields, name);
      return field ? { key, cells: loadedField(field, start), start } : [];
    }),
  };
  try {
    simulation.restore(planners?.release === version ? { ...run, ...jobsIn(planners) } : run);
  } catch {
    // What a planner had worked out is only of use to the same code, and it can all be worked out again.
    simulation.restore(run);
  }
  return loaded.map((each, index) => {
    const ids = each.identity?.range ?? firstRange(simulation, index);
    // Nor are the ids used again that were given out after the save was made.
    const { next, hasSpawned } = idsNow[index]!;
    return hasSpawned ? { ...ids, guests: ids.guests ?? [], next: Math.max(ids.next, next), hasSpawned } : ids;
  });
}

function savedField({ columns, rows, floats }: Cells, start: Cells): SavedField {
  const changed = floats.map((value, cell) =>
    cell < columns * rows && Object.is(value, start.floats[cell]) ? NaN : value,
  );
  return { columns, rows, planes: packFloats(changed) };
}

function loadedField({ columns, rows, planes }: SavedField, start: Cells): Cells {
  const first = (cell: number): number => {
    const column = Math.floor((((cell % columns) + 0.5) * start.columns) / columns);
    const row = Math.floor(((Math.floor(cell / columns) + 0.5) * start.rows) / rows);
    return start.floats[row * start.columns + column] ?? 0;
  };
  return {
    columns,
    rows,
    floats: unpackFloats(planes).map((value, cell) => (Number.isNaN(value) ? first(cell) : value)),
  };
}
