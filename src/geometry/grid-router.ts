import FlatQueue from 'flatqueue';
import { costOfLine, type RingedGrid } from './grid-line';
import { NO_CELL, searchGrid, STEP_X, STEP_Z, type CostGrid } from './grid-search';

const LANDMARKS = 6;
/** The estimate is raised by this much, so that a search follows one of many equal ways and does not try them all. */
const HASTE = 1.03;

/** What the searches over one map share. None of it grows with the number of goals. */
export interface Survey {
  /** Equal for two open cells where some way joins them, and `NO_CELL` for a barred one. */
  readonly islands: Int32Array;
  /** For each cell in turn, its cost from each landmark of its island. */
  readonly fromLandmarks: Float32Array;
  readonly cheapest: number;
}

/** Each island's landmarks are spread along its rim: each is the cell that lies furthest from those before it. */
export function* surveyGrid(grid: CostGrid): Generator<void, Survey> {
  const { islands, seeds } = islandsOf(grid);
  const fromLandmarks = new Float32Array(islands.length * LANDMARKS);
  let { totals: nearest } = yield* searchGrid(grid, seeds);
  for (let landmark = 0; landmark < LANDMARKS; landmark++) {
    const { totals } = yield* searchGrid(grid, furthestOnEach(islands, seeds, nearest));
    if (landmark === 0) nearest = totals;
    keepLandmark(fromLandmarks, landmark, totals, nearest);
  }
  return { islands, fromLandmarks, cheapest: grid.costs.reduce((least, cost) => Math.min(least, cost)) };
}

function keepLandmark(all: Float32Array, landmark: number, totals: Float64Array, nearest: Float64Array): void {
  for (let cell = 0; cell < totals.length; cell++) {
    all[cell * LANDMARKS + landmark] = totals[cell]!;
    nearest[cell] = Math.min(nearest[cell]!, totals[cell]!);
  }
}

function furthestOnEach(islands: Int32Array, seeds: readonly number[], totals: Float64Array): number[] {
  const furthest = [...seeds];
  islands.forEach((island, cell) => {
    if (island !== NO_CELL && totals[cell]! > totals[furthest[island]!]!) furthest[island] = cell;
  });
  return furthest;
}

/** A diagonal step needs both cells beside it open, so four neighbours tell the islands apart. */
export function islandsOf({ across, costs }: CostGrid): { islands: Int32Array; seeds: number[] } {
  const islands = new Int32Array(costs.length).fill(NO_CELL);
  const seeds: number[] = [];
  const waiting: number[] = [];
  const reach = (cell: number): void => {
    if (islands[cell] !== NO_CELL || costs[cell] === Infinity) return;
    islands[cell] = seeds.length;
    waiting.push(cell);
  };
  for (let seed = 0; seed < costs.length; seed++) {
    reach(seed);
    if (waiting.length === 0) continue;
    for (let cell = waiting.pop(); cell !== undefined; cell = waiting.pop()) {
      if (cell % across > 0) reach(cell - 1);
      if (cell % across < across - 1) reach(cell + 1);
      if (cell >= across) reach(cell - across);
      if (cell + across < costs.length) reach(cell + across);
    }
    seeds.push(seed);
  }
  return { islands, seeds };
}

/**
 * A* from one cell to another, guided by landmarks (Goldberg and Harrelson 2005), so that it stays narrow in a maze and
 * over uneven costs too. One router serves any number of searches, and no search depends on those before it.
 */
export class GridRouter {
  private readonly totals: Float64Array;
  private readonly cameFrom: Int32Array;
  /** Twice the number of the last search that met each cell, and one more if it settled it. */
  private readonly marks: Uint32Array;
  private readonly open = new FlatQueue<number>();
  private searches = 0;

  constructor(readonly survey: Survey) {
    const { length } = survey.islands;
    this.totals = new Float64Array(length);
    this.cameFrom = new Int32Array(length);
    this.marks = new Uint32Array(length);
  }

  /**
   * The cells at which a route turns, and then its end. It is empty where there is no way. The grid is the surveyed one,
   * or that with some cells dearer.
   */
  route(grid: RingedGrid, start: number, end: number): number[] {
    const { islands, cheapest } = this.survey;
    if (start === NO_CELL || end === NO_CELL || islands[start] === NO_CELL || islands[start] !== islands[end])
      return [];
    if (costOfLine(grid, start, end, cellsBetween(grid, start, end) * cheapest) < Infinity) return [end];
    this.search(grid, start, end);
    const cells = [end];
    while (cells.at(-1) !== start) cells.push(this.cameFrom[cells.at(-1)!]!);
    return this.straighten(grid, cells.reverse());
  }

  private search({ across, down, costs }: CostGrid, start: number, end: number): void {
    const { totals, cameFrom, marks, open } = this;
    const { fromLandmarks, cheapest } = this.survey;
    const met = ++this.searches * 2;
    const endX = end % across;
    const endZ = (end - endX) / across;
    open.clear();
    open.push(start, 0);
    totals[start] = 0;
    for (let cell = open.pop()!; cell !== end; cell = open.pop()!) {
      if (marks[cell] === met + 1) continue;
      marks[cell] = met + 1;
      const x = cell % across;
      const z = (cell - x) / across;
      for (let way = 0; way < 8; way++) {
        const toX = x + STEP_X[way]!;
        const toZ = z + STEP_Z[way]!;
        if (toX < 0 || toX >= across || toZ < 0 || toZ >= down) continue;
        const other = toZ * across + toX;
        const total = totals[cell]! + (costs[cell]! + costs[other]!) * (way < 4 ? 0.5 : Math.SQRT1_2);
        if (total === Infinity || marks[other] === met + 1 || (marks[other] === met && total >= totals[other]!))
          continue;
        if (way >= 4 && costs[z * across + toX]! + costs[toZ * across + x]! === Infinity) continue;
        marks[other] = met;
        totals[other] = total;
        cameFrom[other] = cell;
        const spanX = Math.abs(toX - endX);
        const spanZ = Math.abs(toZ - endZ);
        let least = (Math.max(spanX, spanZ) + Math.min(spanX, spanZ) * (Math.SQRT2 - 1)) * cheapest;
        for (let landmark = 0; landmark < LANDMARKS; landmark++) {
          const apart = fromLandmarks[other * LANDMARKS + landmark]! - fromLandmarks[end * LANDMARKS + landmark]!;
          least = Math.max(least, Math.abs(apart));
        }
        open.push(other, total + least * HASTE);
      }
    }
  }

  /** From each turn, it goes to a far cell of the way where the line there is open and no dearer. */
  private straighten(grid: RingedGrid, cells: readonly number[]): number[] {
    const { totals } = this;
    const turns: number[] = [];
    for (let at = 0; at < cells.length - 1; turns.push(cells[at]!)) {
      const from = cells[at]!;
      const isShortCut = (to: number | undefined): boolean =>
        to !== undefined && costOfLine(grid, from, to, totals[to]! - totals[from]!) < Infinity;
      at++;
      let stride = 1;
      for (; isShortCut(cells[at + stride]); stride *= 2) at += stride;
      for (stride >>= 1; stride > 0; stride >>= 1) if (isShortCut(cells[at + stride])) at += stride;
    }
    return turns;
  }
}

/** The straight distance between two cells' middles, in cells. */
export function cellsBetween({ across }: Pick<CostGrid, 'across'>, a: number, b: number): number {
  return Math.sqrt(((a % across) - (b % across)) ** 2 + (Math.floor(a / across) - Math.floor(b / across)) ** 2);
}
