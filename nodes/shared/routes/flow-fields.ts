import { flowGridOf, flowTowards, type FlowGrid } from '../../../src/geometry/flow-field';
import { NO_CELL } from '../../../src/geometry/grid-search';
import { cellAt, middleOf, type Lattice } from '../../../src/geometry/lattice';
import { procedure, float, int, vec3 } from '../../../src/sdk';
import type { Bool, Census, Float, Job, JobResult, LiveJobDefinition, Vec3, Work } from '../../../src/sdk';
import { strandedWarning } from './stranded';
import { numberAt } from '../maths/tables';
import { latticeOver, type WalkingGrid } from './walking-grid';
import { quotient, remainder } from '../maths/whole-numbers';

// The table is two rows of header, a row for each field (its goal's x, the cell that it ends in, and its goal's z), and
// then the fields, four cells to a row. A cell holds the cell to aim at, plus a half if it is barred, or else -1.

const HEADER_ROWS = 2;
const MOST_FIELDS = 256;
const MOST_CELLS_IN_ALL = 2 ** 23;
/** Goals that nobody has now, such as the other stops of a round, keep their fields in case somebody comes back. */
const SPARE_FIELDS = 8;
const MOST_LOOKS = 256;
const SLICE = 2 ** 15;
const CROWDING_SECONDS = 2;
const CROWDING_METRES = 2;
const CROWDING_STEPS = 4;

/** People a square metre, in coarse cells. */
interface Crowding extends Lattice {
  readonly time: number;
  readonly density: Float32Array;
}

export interface FlowFields extends JobResult {
  readonly table: Float32Array;
  /** The cell of each field's goal. */
  readonly goals: readonly number[];
  readonly crowding: Crowding | undefined;
  readonly congestion: number;
  /** Of the grid that the fields were searched over. */
  readonly checksum: number;
  readonly cellCount: number;
}

interface Searched {
  readonly crowding: Crowding | undefined;
  readonly congestion: number;
  readonly priced: FlowGrid;
  readonly aims: Map<number, Float32Array>;
}

/** A field follows from its costs and its goal alone, so keeping it changes no result. */
const searched = new WeakMap<WalkingGrid, Searched>();

/** One field for each goal that some agent has, however many have it. */
export const flowFieldsJob: LiveJobDefinition<{ grid: WalkingGrid; congestion: number }, FlowFields> = {
  name: 'flow fields',
  *run({ grid, congestion }, census, before) {
    const crowding = congestion > 0 && census ? crowdingOf(grid, census, before?.crowding) : undefined;
    let known = searched.get(grid);
    if (!known || known.crowding !== crowding || known.congestion !== congestion) {
      known = {
        crowding,
        congestion,
        priced: crowding ? yield* withCrowds(grid, crowding, congestion) : grid,
        aims: new Map(),
      };
      searched.set(grid, known);
    }
    const { priced, aims } = known;

    const wanted = goalCells(grid, census);
    const room = Math.min(MOST_FIELDS, Math.floor(MOST_CELLS_IN_ALL / grid.costs.length));
    const isSameMap =
      before?.checksum === grid.checksum && before.crowding === crowding && before.congestion === congestion;
    const spare = isSameMap && !crowding ? before.goals.filter((goal) => !wanted.has(goal)) : [];
    const goals = [...wanted, ...spare.slice(0, SPARE_FIELDS)].slice(0, room);
    const warning =
      wanted.size > room
        ? `Its agents have ${wanted.size.toLocaleString('en')} goals, over the limit of ${room} at this cell size, so some wait. Use larger cells, fewer groups or a Roadmap.`
        : strandedWarning(census);
    const isSame = isSameMap && before.goals.length === goals.length;
    if (isSame && goals.every((goal) => before.goals.includes(goal))) return { ...before, warning };

    for (const goal of aims.keys()) if (!goals.includes(goal)) aims.delete(goal);
    const fields: Float32Array[] = [];
    for (const goal of goals) {
      fields.push(aims.get(goal) ?? (yield* aimsTowards(priced, endOf(grid, goal))));
      aims.set(goal, fields.at(-1)!);
    }
    const searchedOver = { crowding, congestion, checksum: grid.checksum, cellCount: grid.costs.length };
    return { table: tableOf(grid, goals, fields), goals, ...searchedOver, warning };
  },
};

function goalCells(grid: WalkingGrid, census: Census | undefined): Set<number> {
  const cells = new Set<number>();
  for (const { goal } of census?.species.map(({ reports }) => reports) ?? [])
    for (let at = 0; at < goal!.length; at += 3) cells.add(cellAt(grid, goal![at]!, goal![at + 2]!));
  return cells;
}

/** A goal in the margin of a wall is reached from the open cell beside it. */
function endOf(grid: WalkingGrid, goal: number): number {
  const open = grid.nearestOpen[goal]!;
  const [x, z] = middleOf(grid, goal);
  const [openX, openZ] = middleOf(grid, open);
  return open !== NO_CELL && Math.hypot(x - openX, z - openZ) <= grid.margin + grid.cell * 1.5 ? open : NO_CELL;
}

function* aimsTowards(grid: FlowGrid, end: number): Work<Float32Array> {
  if (end === NO_CELL) return new Float32Array(grid.costs.length).fill(NO_CELL);
  const { aims } = yield* flowTowards(grid, end);
  return yield* mapCells(aims, (aim, cell) => (aim !== NO_CELL && grid.costs[cell] === Infinity ? aim + 0.5 : aim));
}

function* mapCells(cells: ArrayLike<number>, change: (value: number, cell: number) => number): Work<Float32Array> {
  const changed = new Float32Array(cells);
  for (let first = 0; first < cells.length; first += SLICE) {
    const slice = changed.subarray(first, first + SLICE).map((value, at) => change(value, first + at));
    changed.set(slice, first);
    yield;
  }
  return changed;
}

function tableOf(grid: WalkingGrid, goals: readonly number[], fields: readonly Float32Array[]): Float32Array {
  const { left, near, cell, across, down } = grid;
  const rowsEach = Math.ceil((across * down) / 4);
  const table = new Float32Array((HEADER_ROWS + goals.length * (1 + rowsEach)) * 4);
  table.set([left, goals.length, near, cell, across, rowsEach, down]);
  goals.forEach((goal, index) => {
    const [x, z] = middleOf(grid, goal);
    table.set([x, endOf(grid, goal), z], (HEADER_ROWS + index) * 4);
    table.set(fields[index]!, (HEADER_ROWS + goals.length + index * rowsEach) * 4);
  });
  return table;
}

/** The field towards a goal's cell, as the table holds it. */
export function fieldTowards({ table, goals, cellCount }: FlowFields, goal: number): Float32Array | undefined {
  const start = (HEADER_ROWS + goals.length + goals.indexOf(goal) * Math.ceil(cellCount / 4)) * 4;
  return goals.includes(goal) ? table.subarray(start, start + cellCount) : undefined;
}

/** Each count is mixed with the one before, or the whole crowd would swing from one way to the other and back. */
function crowdingOf(grid: WalkingGrid, { time, species }: Census, before: Crowding | undefined): Crowding {
  const size = [grid.across * grid.cell, 0, grid.down * grid.cell] as const;
  const lattice = latticeOver(size, Math.max(CROWDING_METRES, grid.cell));
  const old = before?.across === lattice.across && before.down === lattice.down ? before : undefined;
  if (old && time - old.time < CROWDING_SECONDS - 1e-6) return old;
  const density = old?.density.map((value) => value / 2) ?? new Float32Array(lattice.across * lattice.down);
  const each = (old ? 0.5 : 1) / lattice.cell ** 2;
  for (const { positions } of species)
    for (let at = 0; at < positions.length; at += 3)
      density[cellAt(lattice, positions[at]!, positions[at + 2]!)]! += each;
  return { ...lattice, time, density };
}

function* withCrowds(grid: WalkingGrid, crowding: Crowding, congestion: number): Work<FlowGrid> {
  const costs = yield* mapCells(grid.costs, (cost, cell) => {
    const density = crowding.density[cellAt(crowding, ...middleOf(grid, cell))]!;
    return cost * (1 + Math.round(Math.min(congestion, 1e6) * density * CROWDING_STEPS) / CROWDING_STEPS);
  });
  return yield* flowGridOf({ across: grid.across, down: grid.down, costs }, grid.nearestOpen);
}

/** The field whose goal is nearest an agent's own, as a kernel reads it. */
export interface FieldReading {
  readonly cellSize: Float;
  /** How far its goal is from the agent's. It is huge where there is no field. */
  readonly miss: Float;
  /** The middle of the cell that it ends in. */
  readonly end: Vec3;
  readonly at: (point: Vec3) => { readonly aim: Vec3; readonly hasWay: Bool; readonly isOpen: Bool };
}

export function readField(job: Job<FlowFields>, goal: Vec3): FieldReading {
  const corner = job.row(0);
  const shape = job.row(1);
  const origin = corner.xyz.flat();
  const count = corner.y.toInt();
  const cellSize = corner.w;
  const across = shape.x;
  const placeOf = (point: Vec3): Vec3 => point.sub(origin).div(cellSize).floor().clamp(0, shape.xyz.sub(1)).flat();
  const middleAt = ({ x, z }: Vec3): Vec3 => origin.add(vec3(x.add(0.5), 0, z.add(0.5)).mul(cellSize));
  const middleOfCell = (cell: Float): Vec3 => middleAt(vec3(remainder(cell, across), 0, quotient(cell, across)));
  const wanted = middleAt(placeOf(goal));
  const { field, miss } = procedure((block) => {
    const best = block.variable(int(0));
    const least = block.variable(float(3e38));
    block.repeat(count, MOST_FIELDS, (each, index) => {
      const distance = job.row(index.add(HEADER_ROWS)).xyz.flat().sub(wanted).length();
      each.set(best, distance.lt(each.get(least)).select(index, each.get(best)));
      each.set(least, distance.min(each.get(least)));
    });
    return { field: block.get(best), miss: block.get(least) };
  });
  return {
    cellSize,
    miss,
    end: middleOfCell(job.row(field.add(HEADER_ROWS)).y),
    at(point) {
      const place = placeOf(point);
      const cell = place.z.mul(across).add(place.x).toInt();
      const held = numberAt(job, field.mul(shape.y.toInt()).add(count).add(HEADER_ROWS).mul(4).add(cell));
      return { aim: middleOfCell(held.floor()), hasWay: held.ge(0), isOpen: held.ge(0).and(held.fract().eq(0)) };
    },
  };
}

/** Whether a straight line keeps to open cells. Unless it `matters`, it is false. */
export function isOpenBetween(field: FieldReading, from: Vec3, to: Vec3, matters: Bool): Bool {
  const looks = to.sub(from).length().div(field.cellSize).mul(2).floor().add(1).min(MOST_LOOKS);
  return procedure((block) => {
    const isOpen = block.variable(matters);
    block.repeat(matters.select(looks, 0).toInt(), MOST_LOOKS, (look, turn) => {
      look.set(isOpen, field.at(from.mix(to, turn.toFloat().add(1).div(looks))).isOpen);
      look.breakIf(look.get(isOpen).not());
    });
    return { isOpen: block.get(isOpen) };
  }).isOpen;
}
