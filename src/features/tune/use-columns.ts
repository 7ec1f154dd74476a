import { useEffect, useState } from 'preact/hooks';
import { startTasks } from '../../app/workers';
import type { GraphDocument } from '../../document/types';
import { MEASURE_NAMES } from '../../simulation/measures/names';

/** A slider that is being dragged must not start a worker for each of its steps. */
const PAUSE_MS = 400;

/** A sweep's columns for a graph, which only a run can tell. Until `isWanted`, and until that run ends, the usual ones. */
export function useColumns(document: GraphDocument, isWanted: boolean): readonly string[] {
  const [columns, setColumns] = useState<readonly string[]>(MEASURE_NAMES);
  useEffect(() => {
    if (!isWanted) return undefined;
    let worker: ReturnType<typeof startTasks<'study'>> | undefined;
    const ask = async (): Promise<void> => {
      worker = startTasks('study');
      // A graph that cannot run has its problems listed elsewhere.
      const run = await worker.call((tasks) => tasks.measureRun(document, 0)).catch(() => undefined);
      worker.stop();
      if (run) setColumns([...run.values.keys()]);
    };
    const timer = setTimeout(() => void ask(), PAUSE_MS);
    return () => {
      clearTimeout(timer);
      worker?.stop();
    };
  }, [document, isWanted]);
  return columns;
}
