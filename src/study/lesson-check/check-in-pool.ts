import type { GraphDocument } from '../../document/types';
import type { StudyPool } from '../tasks';
import type { CheckReport, Finding } from './findings';

export interface CheckOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

/** Tries a lesson's goals on its solution and on wrong answers. It throws if it is aborted, since half a check says nothing. */
export async function checkInPool(
  lesson: GraphDocument,
  handIn: GraphDocument,
  pool: StudyPool,
  { signal, onProgress }: CheckOptions = {},
): Promise<CheckReport> {
  const { attempts, findings } = await pool.run((tasks) => tasks.planCheck(lesson, handIn));
  const found: Finding[][] = [];
  let done = 0;
  onProgress?.(done, attempts.length);
  const tryOne = async (index: number): Promise<void> => {
    found[index] = await pool.run((tasks) => tasks.tryAttempt(attempts[index]!));
    onProgress?.(++done, attempts.length);
  };
  await pool.forEach([...attempts.keys()], tryOne, signal);
  signal?.throwIfAborted();
  const tried = attempts.flatMap(({ kind, where, name }) => (kind === 'solution' ? [] : `${where}: ${name}`));
  return { findings: [...found.flat(), ...findings], tried };
}
