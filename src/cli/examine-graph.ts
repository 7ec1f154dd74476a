import { library } from '../../nodes';
import { checkExpansion, definitionsFor } from '../compiler/definitions';
import { describeProblem, errorsIn, GraphError, messageOf, type Problem } from '../document/problems';
import type { GraphDocument } from '../document/types';
import type { Examination } from '../study/examine';
import type { StudyPool } from '../study/tasks';
import { printWarning } from './errors';
import { studyPool } from './study-pool';

/** Prints the warnings of a graph and of its jobs, and throws its errors. */
export async function examineGraph(
  file: string,
  document: GraphDocument,
  pool: StudyPool,
): Promise<Required<Examination>> {
  // A graph that is past a limit is refused before a thread is started and sent a copy of it.
  checkExpansion(document, definitionsFor(document, library));
  const { problems, facts } = await pool.run((tasks) => tasks.examine(document));
  if (!facts || errorsIn(problems).length > 0) throw new GraphError(problems);
  for (const problem of problems) printWarning(file, describeProblem(problem));
  return { problems, facts };
}

/** For a command that does not run its graph, and goes on whatever is wrong with it. */
export async function printProblems(
  file: string,
  document: GraphDocument,
  printed: readonly Problem[] = [],
): Promise<void> {
  const pool = studyPool(1);
  const known = new Set(printed.map(describeProblem));
  try {
    const { problems } = await pool.run((tasks) => tasks.examine(document));
    for (const line of problems.map(describeProblem)) if (!known.has(line)) printWarning(file, line);
  } catch (error) {
    printWarning(file, `It could not be checked: ${messageOf(error)}`);
  } finally {
    pool.stop();
  }
}
