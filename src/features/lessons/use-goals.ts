import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Goal } from '../../document/lesson';
import { messageOf } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import type { GoalResult } from '../../study/goal-text';
import { studyPool } from '../../app/workers';

const PAUSE_MS = 250;
const MOST_SECONDS = 120;

export interface Checked {
  /** Those of an earlier version of the graph, while it is being checked. */
  readonly results: ReadonlyMap<Goal, GoalResult>;
  readonly isChecking: boolean;
}

interface Outcome extends Pick<Checked, 'results'> {
  readonly document?: GraphDocument;
  readonly goals?: readonly Goal[];
}

/** Tries the goals out of sight after each edit, just as marking will. */
export function useGoals(document: GraphDocument, goals: readonly Goal[], isWanted: boolean): Checked {
  const pool = useMemo(studyPool, []);
  const [outcome, setOutcome] = useState<Outcome>({ results: new Map() });
  const isChecking = outcome.document !== document || outcome.goals !== goals;
  useEffect(() => () => pool.stop(), []);
  useEffect(() => {
    if (!isWanted || !isChecking) return undefined;
    let isCurrent = true;
    const check = async (): Promise<void> => {
      pool.cancel();
      const results = await pool
        .run((tasks) => tasks.tryGoals(document, goals), MOST_SECONDS)
        .catch((error: unknown) => goals.map(() => ({ isMet: false, fault: messageOf(error).split('\n')[0] })));
      if (isCurrent) setOutcome({ document, goals, results: new Map(goals.map((goal, at) => [goal, results[at]!])) });
    };
    const timer = setTimeout(() => void check(), PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [document, goals, isWanted]);
  return { results: outcome.results, isChecking };
}
