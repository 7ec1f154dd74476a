import { allStatements, hasBody, operandsOf, type Kernel, type Register, type Statement } from '../../ir/kernel';

// A long kernel is mostly one chain, in which each result waits for the last, and a processor cannot see far enough ahead
// to start on the next agents meanwhile. Cut into short loops over a block of agents, it can.

export const ROWS_A_BLOCK = 64;
const STATEMENTS_A_PHASE = 32;
/** What a longer kernel hands from phase to phase would not fit the fastest cache. */
const MOST_STATEMENTS = 1500;

export interface Phase {
  readonly statements: readonly Statement[];
  /** Its results that a later phase needs. */
  readonly handsOn: readonly Register[];
  /** What earlier phases handed on, and no later one needs. */
  readonly finishes: readonly Register[];
}

/** Nothing for a kernel that is short. */
export function phasesOf({ body, types }: Kernel): Phase[] | undefined {
  if (body.length < STATEMENTS_A_PHASE * 2 || body.length > MOST_STATEMENTS) return undefined;
  // Rows are read and written four floats at a time, so each is done in one place.
  const work = body.filter(({ kind }) => kind !== 'read' && kind !== 'write');
  const parts = [body.filter(({ kind }) => kind === 'read')];
  const lastChange = lastChangesIn(work);
  let changingUntil = -1;
  let isOpen = false;
  work.forEach((statement, index) => {
    // Cells lie anywhere in memory. With nothing else in their loop, many are fetched at once.
    const isAlone = statement.kind === 'cell' || statement.kind === 'deposit';
    // What a loop needs is better read from memory than kept in the few registers.
    if ((isAlone || !isOpen || statement.kind === 'variable') && index > changingUntil) parts.push([]);
    isOpen = parts.at(-1)!.push(statement) < STATEMENTS_A_PHASE && !isAlone && !hasBody(statement);
    if (statement.kind === 'variable' || statement.kind === 'array')
      changingUntil = Math.max(changingUntil, lastChange[statement.target] ?? 0);
  });
  parts.push(body.filter(({ kind }) => kind === 'write'));
  const lastUse = new Int32Array(types.length);
  parts.forEach((statements, phase) => {
    for (const statement of allStatements(statements))
      for (const operand of operandsOf(statement)) lastUse[operand] = phase;
  });
  const finishing = parts.map((): Register[] => []);
  return parts.map((statements, phase) => {
    const handsOn = statements.flatMap((each) =>
      'target' in each && lastUse[each.target]! > phase ? each.target : [],
    );
    for (const register of handsOn) finishing[lastUse[register]!]!.push(register);
    return { statements, handsOn, finishes: finishing[phase]! };
  });
}

/** For each variable, the last statement that changes it, and for each array the last that uses it. No phase may end before. */
function lastChangesIn(statements: readonly Statement[]): number[] {
  const last: number[] = [];
  statements.forEach((outer, index) => {
    if (outer.kind === 'operation') return;
    for (const statement of hasBody(outer) ? allStatements(outer.body) : [outer]) {
      if (statement.kind === 'operation') continue;
      if ('variable' in statement) last[statement.variable] = index;
      else if ('array' in statement) last[statement.array] = index;
    }
  });
  return last;
}
