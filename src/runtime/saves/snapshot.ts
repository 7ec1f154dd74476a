import { fail, messageOf } from '../../document/problems';
import { isRecord, type GraphDocument } from '../../document/types';
import type { TableData } from '../../ir/agent-table';
import type { Cells } from '../../ir/cells';
import { STATE_WIDTH, widthOf } from '../../ir/columns';
import type { Simulation, Snapshot } from '../../simulation/simulation';
import type { GameRun } from '../game-run';
import type { IdRange } from '../identity';
import type { Motions } from '../moving-solids';
import type { ObstacleHistory } from '../obstacles';
import { outlineOf, refuseStranger } from './kinship';
import { outlineOfRun } from './run';

/** Plain data, which `structuredClone`, `postMessage` and IndexedDB all take. Its fields are not for reading. */
export interface FlockSnapshot extends Motions {
  readonly run: Snapshot;
  readonly document: GraphDocument;
  readonly ids: readonly IdRange[];
}

export function snapshotOf(run: GameRun): FlockSnapshot {
  return run.use((simulation) => ({
    run: simulation.snapshot(),
    document: run.set.document(simulation),
    ...run.solids.motions,
    ids: run.ids,
  }));
}

export function restoreSnapshot(run: GameRun, snapshot: FlockSnapshot): void {
  checkSnapshot(snapshot, run.simulation);
  const goBack = (to: FlockSnapshot): void => {
    run.set.replace(to.document);
    run.solids.goBack(to, to.run.time);
    run.use((simulation) => {
      simulation.restore(to.run);
      run.wentBack(to.ids);
    });
  };
  // Only trying them tells whether its graph and its planners' state are sound.
  const now = snapshotOf(run);
  try {
    goBack(snapshot);
  } catch (error) {
    goBack(now);
    fail('format', `This snapshot cannot be restored. ${messageOf(error)}`);
  }
}

/** Refuses one that is not whole, or not of this graph. */
function checkSnapshot(snapshot: FlockSnapshot, simulation: Simulation): void {
  if (isRecord(snapshot) && 'flockwrightSave' in snapshot) fail('format', 'This is a save. Give it to load.');
  if (!(snapshot?.run?.live instanceof Map))
    fail(
      'format',
      'This is not a whole snapshot. JSON cannot hold one: keep it with structuredClone or IndexedDB, or use save.',
    );
  if (!isWhole(snapshot)) fail('format', 'This snapshot is damaged, or of another release.');
  const theirs = snapshot.run.species.map(({ key }) => key);
  const ours = simulation.species.map(({ plan }) => plan.key);
  refuseStranger('snapshot', outlineOf(snapshot.document, theirs), { ...outlineOfRun(simulation), species: ours });
  if (theirs.join() !== ours.join())
    fail('format', 'This snapshot is of another graph: it has other species. A save would load all the same.');
}

function isWhole({ run, document, obstacles, ownSolids = {}, ids }: FlockSnapshot): boolean {
  const areCounts = (...all: unknown[]): boolean =>
    all.every((each) => Number.isSafeInteger(each) && (each as number) >= 0);
  const isTable = ({ schema, floats }: TableData): boolean =>
    floats instanceof Float32Array &&
    schema.width >= STATE_WIDTH &&
    floats.length % schema.width === 0 &&
    schema.columns.every(({ offset, type }) => areCounts(offset, schema.width - offset - widthOf(type)));
  const areCells = ({ columns, rows, floats }: Cells): boolean =>
    floats instanceof Float32Array && floats.length > 0 && floats.length % (columns * rows) === 0;
  const isHistory = ({ latest, before }: ObstacleHistory): boolean =>
    [latest, before].every((list) => !list || list.solids.every(({ centre }) => centre.every(Number.isFinite)));
  const isRange = ({ places, next, guests = [], earlier = [] }: IdRange): boolean =>
    Number.isInteger(places) &&
    areCounts(next) &&
    [guests, earlier].every((all) => all.every(([a, b]) => areCounts(a, b)));
  try {
    return (
      areCounts(run.steps) &&
      Number.isFinite(run.time) &&
      run.species.every(isTable) &&
      (run.fields ?? []).every(({ cells, start }) => areCells(cells) && areCells(start)) &&
      [...run.added.values()].every(Number.isInteger) &&
      run.added instanceof Map &&
      isRecord(run.actionCounts) &&
      Object.values(document.nodes).every(({ type }) => typeof type === 'string') &&
      [obstacles, ownSolids].every(isHistory) &&
      ids.length === run.species.length &&
      ids.every(isRange)
    );
  } catch {
    // A part is missing altogether.
    return false;
  }
}
