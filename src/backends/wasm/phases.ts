import { operandsOf, type Register, type Statement } from '../../ir/kernel';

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
}

/** Nothing for a kernel that is short, or that has branches or loops. */
export function phasesOf(body: readonly Statement[]): Phase[] | undefined {
  const isStraight = body.every(({ kind }) => !['if', 'loop', 'neighbours', 'variable', 'array'].includes(kind));
  if (!isStraight || body.length < STATEMENTS_A_PHASE * 2 || body.length > MOST_STATEMENTS) return undefined;
  // Rows are read and written four floats at a time, so each is done in one place.
  const work = body.filter(({ kind }) => kind !== 'read' && kind !== 'write');
  const parts = [body.filter(({ kind }) => kind === 'read')];
  let isOpen = false;
  for (const statement of work) {
    // Cells lie anywhere in memory. With nothing else in their loop, many are fetched at once.
    const isAlone = statement.kind === 'cell' || statement.kind === 'deposit';
    if (isAlone || !isOpen) parts.push([]);
    isOpen = parts.at(-1)!.push(statement) < STATEMENTS_A_PHASE && !isAlone;
  }
  parts.push(body.filter(({ kind }) => kind === 'write'));
  const lastUse: number[] = [];
  parts.forEach((statements, phase) => statements.flatMap(operandsOf).forEach((operand) => (lastUse[operand] = phase)));
  return parts.map((statements, phase) => ({
    statements,
    handsOn: statements.flatMap((each) => ('target' in each && lastUse[each.target]! > phase ? each.target : [])),
  }));
}
