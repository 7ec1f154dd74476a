import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Goal } from '../../document/lesson';
import { messageOf } from '../../document/problems';
import type { GraphDocument } from '../../document/types';
import type { GoalResult } from '../../study/goal-text';
import type { MarkScheme } from '../../study/marking';
import { isNearTimeLimit } from '../../study/time-limit';
import { studyPool } from '../../app/workers';

const PAUSE_MS = 250;
const MOST_SECONDS = 300;

export interface Checked {
  /** Of this very graph. A goal that is still being checked has none. */
  readonly results: ReadonlyMap<Goal, GoalResult>;
  /** Whether marking might stop this graph for the time that it takes. */
  readonly isHeavy: boolean;
}

interface Outcome extends Checked {
  readonly document?: GraphDocument;
  readonly seconds: number;
}

const NOTHING: Outcome = { results: new Map(), isHeavy: false, seconds: 0 };

/** Tries goals out of sight after each edit, just as marking will: first those that are `shown`, and then the `others`. */
export function useGoals(
  document: GraphDocument,
  scheme: MarkScheme,
  shown: readonly Goal[],
  others: readonly Goal[],
): Checked {
  const pool = useMemo(studyPool, []);
  const [latest, setLatest] = useState(NOTHING);
  const known = latest.document === document ? latest : NOTHING;
  const unknown = [shown, others].map((goals) => goals.filter((goal) => !known.results.has(goal)));
  const next = unknown.find((goals) => goals.length > 0);
  useEffect(() => () => pool.stop(), []);
  useEffect(() => {
    if (!next) return undefined;
    let isCurrent = true;
    const check = async (): Promise<void> => {
      const began = performance.now();
      const found = await pool
        .run((tasks) => tasks.showGoals(document, next), MOST_SECONDS)
        .catch((error: unknown) => next.map(() => ({ isMet: false, fault: messageOf(error).split('\n')[0] })));
      const seconds = known.seconds + (performance.now() - began) / 1000;
      const isHeavy = isCurrent && (await isNearTimeLimit(seconds, scheme, pool));
      const results = new Map([...known.results, ...next.map((goal, at) => [goal, found[at]!] as const)]);
      if (isCurrent) setLatest({ document, results, isHeavy, seconds });
    };
    const timer = setTimeout(() => void check(), known === NOTHING ? PAUSE_MS : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
      pool.cancel();
    };
  }, [document, known, next?.[0], next?.length]);
  return known;
}
