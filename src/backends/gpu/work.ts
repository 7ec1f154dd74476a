import type { Kernel, Register, Statement } from '../../ir/kernel';
import type { Operation } from '../../ir/operations';
import { isDerived, routineOf } from '../../ir/routines';

/**
 * Windows resets a driver that spends two seconds on one batch of draws. A small integrated GPU does this many
 * operations in about half a second, going by its peak rate and a quarter of its lanes at work.
 */
export const MOST_WORK = 2.5e10;
/** A GPU runs this many fragments side by side, so a smaller band would be no quicker. */
const LEAST_FRAGMENTS = 256;
const LEAST_WIDTH = 4;
/** To find one neighbour among the candidates, and to fetch it. */
const SEARCH_WORK = 60;
/** A loop's cap is a guard that few agents come near, so a nest of loops counts for this many turns at most. */
const MOST_TURNS = 256;

/** About how many operations a kernel does for one row, given the most neighbours that it has in each population. */
export type Work = (neighboursIn: (population: number) => number) => number;

export function workOf({ setup, body }: Kernel): Work {
  const caps = new Map<Register, number>();
  const capOf = (register: Register): number => caps.get(register) ?? MOST_TURNS;
  const searches: { population: number; each: number }[] = [];
  const total = (statements: readonly Statement[], times: number): number =>
    statements.reduce((sum, statement) => sum + one(statement, times), 0);
  const one = (statement: Statement, times: number): number => {
    switch (statement.kind) {
      case 'constant':
        caps.set(statement.target, statement.value);
        return 0;
      case 'operation':
        if (statement.operation === 'intMin') caps.set(statement.target, Math.min(...statement.args.map(capOf)));
        return times * lengthOf(statement.operation);
      case 'if':
        return total(statement.body, times);
      case 'loop':
        return total(statement.body, Math.min(times * Math.max(capOf(statement.count), 0), MOST_TURNS));
      case 'neighbours':
        searches.push({ population: statement.population, each: times * SEARCH_WORK + total(statement.body, times) });
        return 0;
      default:
        return times;
    }
  };
  const own = total([...setup, ...body], 1);
  return (neighboursIn) => searches.reduce((sum, { population, each }) => sum + each * neighboursIn(population), own);
}

function lengthOf(operation: Operation): number {
  if (!isDerived(operation)) return 1;
  const { statements } = routineOf(operation);
  return statements.reduce((sum, each) => sum + (each.kind === 'operation' ? lengthOf(each.operation) : 0), 0);
}

export type Band = readonly [x: number, y: number, width: number, height: number];

/**
 * Cuts a draw into parts of at most so many fragments. They are upright strips where possible: the agents of a clump
 * lie in the same few rows, and so are shared out evenly.
 */
export function bandsOf(width: number, height: number, fragments: number): Band[] {
  const most = Math.max(fragments, LEAST_FRAGMENTS);
  if (width * height <= most) return [[0, 0, width, height]];
  const across = Math.min(width, Math.max(1, Math.floor(most / height / LEAST_WIDTH)) * LEAST_WIDTH);
  const down = Math.min(height, Math.floor(most / across));
  const bands: Band[] = [];
  for (let y = 0; y < height; y += down)
    for (let x = 0; x < width; x += across) bands.push([x, y, Math.min(across, width - x), Math.min(down, height - y)]);
  return bands;
}
