import FlatQueue from 'flatqueue';
import { spend } from './effort';
import { costOfLine, type RingedGrid } from './grid-line';
import { inSlices, NO_CELL, SEARCH_EFFORT, searchGrid, STEP_X, STEP_Z, type CostGrid } from './grid-search';

const LANDMARKS = 6;
const SLICE = 1024;
/** The estimate is raised by this much, so that a search follows one of many equal ways and does not try them all. */
const HASTE = 1.03;

/** What the searches over one map share. None of it grows with the number of goals. */
export interface Survey {
  /** Equal for two open cells where some way joins them, and `NO_CELL` for a barred one. */
  readonly islands: Int32Array;
  /** For each cell in turn, its cost from each landmark of its island. Without them a search goes by distance. */
  readonly fromLandmarks?: Float32Array | undefined;
  readonly cheapest: number;
}

/** Each island's landmarks are spread along its rim: each is the cell that lies furthest from those before it. */
export function* surveyGrid(grid: CostGrid): Generator<void, Survey> {
  const { islands, seeds } = yield* islandsOf(grid);
  const fromLandmarks = new Float32Array(islands.length * LANDMARKS);
  let { totals: nearest } = yield* searchGrid(grid, seeds);
  for (let landmark = 0; landmark < LANDMARKS; landmark++) {
    const furthest = [...seeds];
    yield* inSlices(islands.length, 4, (first, end) => findFurthest(furthest, islands, nearest, first, end));
    const { totals } = yield* searchGrid(grid, furthest);
    if (landmark === 0) nearest = totals;
    yield* inSlices(islands.length, 12, (first, end) => {
      for (let cell = first; cell < end; cell++) {
        fromLandmarks[cell * LANDMARKS + landmark] = totals[cell]!;
        nearest[cell] = Math.min(nearest[cell]!, totals[cell]!);
      }
    });
  }
  return { islands, fromLandmarks, cheapest: yield* cheapestOf(grid) };
}

export function* cheapestOf({ costs }: CostGrid): Generator<void, number> {
  let cheapest = Infinity;
  yield* inSlices(costs.length, 2, (first, end) => {
    let least = cheapest;
    for (let cell = first; cell < end; cell++) if (costs[cell]! < least) least = costs[cell]!;
    cheapest = least;
  });
  return cheapest;
}

function findFurthest(furthest: number[], islands: Int32Array, totals: Float64Array, first: number, end: number): void {
  for (let cell = first; cell < end; cell++) {
    const island = islands[cell]!;
    if (island !== NO_CELL && totals[cell]! > totals[furthest[island]!]!) furthest[island] = cell;
  }
}

/** A diagonal step needs both cells beside it open, so four neighbours tell the islands apart. */
export function* islandsOf(grid: CostGrid): Generator<void, { islands: Int32Array; seeds: number[] }> {
  const { costs } = grid;
  const islands = new Int32Array(costs.length).fill(NO_CELL);
  const seeds: number[] = [];
  const nextSeed = (from: number): number => {
    while (from < costs.length && (islands[from] !== NO_CELL || costs[from] === Infinity)) from++;
    return from;
  };
  spend(costs.length * 3);
  for (let seed = nextSeed(0); seed < costs.length; seed = nextSeed(seed)) {
    for (const waiting = [seed]; waiting.length > 0; yield) floodSome(grid, islands, seeds.length, waiting);
    seeds.push(seed);
  }
  return { islands, seeds };
}

/** Fills runs of cells along their rows. */
function floodSome({ across, costs }: CostGrid, islands: Int32Array, island: number, waiting: number[]): void {
  const isNew = (cell: number): boolean => islands[cell] === NO_CELL && costs[cell]! < Infinity;
  for (let filled = 0; filled < SLICE * 16 && waiting.length > 0;) {
    let first = waiting.pop()!;
    if (!isNew(first)) continue;
    const row = first - (first % across);
    let end = first + 1;
    while (first > row && isNew(first - 1)) first--;
    while (end < row + across && isNew(end)) end++;
    islands.fill(island, first, end);
    for (const by of [-across, across]) {
      if (row + by < 0 || row + by >= costs.length) continue;
      for (let cell = first + by, wasNew = false; cell < end + by; cell++) {
        const is = isNew(cell);
        if (is && !wasNew) waiting.push(cell);
        wasNew = is;
      }
    }
    filled += end - first + 8;
    spend((end - first + 8) * 8);
  }
}

/**
 * A* from one cell to another, guided by landmarks (Goldberg and Harrelson 2005), so that it stays narrow in a maze and
 * over uneven costs too. One router serves any number of searches, and no search depends on those before it.
 */
export class GridRouter {
  /** A search takes it, so that one which is left unfinished spoils no other. */
  private spare: RouteSearch | undefined;

  constructor(readonly survey: Survey) {}

  /**
   * The cells at which a route turns, and then its end. It is empty where there is no way. The grid is the surveyed one,
   * or that with some cells dearer.
   */
  *route(grid: RingedGrid, start: number, end: number): Generator<void, number[]> {
    const { islands, cheapest } = this.survey;
    if (start === NO_CELL || end === NO_CELL || islands[start] === NO_CELL || islands[start] !== islands[end])
      return [];
    if (costOfLine(grid, start, end, cellsBetween(grid, start, end) * cheapest) < Infinity) return [end];
    const search = this.spare ?? new RouteSearch(this.survey);
    this.spare = undefined;
    search.begin(start);
    while (!search.goOn(grid, end)) yield;
    const turns = search.turns(grid, start, end);
    this.spare = search;
    return turns;
  }
}

class RouteSearch {
  private readonly totals: Float64Array;
  private readonly cameFrom: Int32Array;
  /** Twice the number of the last search that met each cell, and one more if it settled it. */
  private readonly marks: Uint32Array;
  private readonly open = new FlatQueue<number>();
  private searches = 0;

  constructor(private readonly survey: Survey) {
    const { length } = survey.islands;
    this.totals = new Float64Array(length);
    this.cameFrom = new Int32Array(length);
    this.marks = new Uint32Array(length);
  }

  begin(start: number): void {
    this.searches++;
    this.open.clear();
    this.open.push(start, 0);
    this.totals[start] = 0;
  }

  turns(grid: RingedGrid, start: number, end: number): number[] {
    const cells = [end];
    while (cells.at(-1) !== start) cells.push(this.cameFrom[cells.at(-1)!]!);
    return this.straighten(grid, cells.reverse());
  }

  /** Does a slice, and returns whether it has come to the end. */
  goOn({ across, down, costs }: CostGrid, end: number): boolean {
    const { totals, cameFrom, marks, open } = this;
    const { fromLandmarks, cheapest } = this.survey;
    const met = this.searches * 2;
    const endX = end % across;
    const endZ = (end - endX) / across;
    for (let turn = 0; turn < SLICE; turn++) {
      const cell = open.pop()!;
      if (cell === end) return true;
      spend(SEARCH_EFFORT * 2);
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
        for (let landmark = 0; fromLandmarks && landmark < LANDMARKS; landmark++) {
          const apart = fromLandmarks[other * LANDMARKS + landmark]! - fromLandmarks[end * LANDMARKS + landmark]!;
          // Landmarks that are older than the grid have no cost for a cell that was barred then.
          if (Math.abs(apart) < Infinity) least = Math.max(least, Math.abs(apart));
        }
        open.push(other, total + least * HASTE);
      }
    }
    return false;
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
