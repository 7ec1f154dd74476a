import { shapeOf } from '../../../src/geometry/solids';
import type { FieldSettings, Float, JobDefinition, JobResult, Rows, Solids, Work } from '../../../src/sdk';
import { OWN_CELL, type Shape } from './grid';
import { PLANE, type Field } from './signal';
import { overlapOf } from '../solids/bulk';

/** The most of its value that a cell gives away in one pass. With more, a peak would fall below the cells beside it. */
const MOST_GIVEN = 0.8;
const MOST_PASSES = 64;
/** A spread that is typed to fit its passes exactly may be a hair more as a 32-bit float. */
const ROUNDING = 1e-5;

/** Cuts a step into as many passes as keep it stable. Its table has the share that crosses each side, along x and z. */
export const spreadingJob: JobDefinition<
  { shape: Shape; spread: number; timeStep: number },
  FieldSettings['spreading']
> = {
  name: 'field spreading',
  run({ shape: { columns, rows, size }, spread, timeStep }) {
    const alongX = columns > 1 ? timeStep * (columns / size[0]) ** 2 : 0;
    const alongZ = rows > 1 ? timeStep * (rows / size[2]) ** 2 : 0;
    const mostInOne = MOST_GIVEN / (2 * (alongX + alongZ));
    const most = mostInOne * MOST_PASSES;
    const used = Math.min(Math.max(spread, 0), most);
    const passes = Math.min(Math.max(Math.ceil(used / mostInOne - ROUNDING), 1), MOST_PASSES);
    let warning: string | undefined;
    if (spread < 0) warning = 'A spread below 0 cannot be stable, so the field does not spread.';
    if (spread > most)
      warning = `Cells this small can spread at only ${+most.toPrecision(3)} m²/s, not ${+spread.toPrecision(3)}. Lower the resolution or the time step.`;
    return {
      repeats: passes - 1,
      table: Float32Array.of((used * alongX) / passes, (used * alongZ) / passes, 0, 0),
      warning,
    };
  },
};

/** A cell's openings are the sum of those of its sides that nothing bars. Its other two sides are its neighbours'. */
const OPENING = { alongX: 1, alongZ: 2 };

type Walls = JobResult & { readonly openings: Float32Array };

/** A side is barred where the line between the middles of its two cells meets a solid, however thin. */
export const wallsJob: JobDefinition<{ shape: Shape; obstacles: readonly Solids[] }, Walls> = {
  name: 'field walls',
  demand: ({ shape: { columns, rows, size }, obstacles }) => ({
    effort: columns * rows * overlapOf(obstacles, size, Math.max(size[0] / columns, size[2] / rows)) * 30,
  }),
  *run({ shape: { columns, rows, size }, obstacles }): Work<Walls> {
    const width = size[0] / columns;
    const depth = size[2] / rows;
    const open = new Uint8Array(columns * rows).fill(OPENING.alongX | OPENING.alongZ);
    const span = (low: number, high: number, step: number, count: number): [number, number] => [
      Math.max(Math.floor(low / step + count / 2), 0),
      Math.min(Math.floor(high / step + count / 2), count - 1),
    ];
    for (const solid of obstacles.flatMap(({ solids }) => solids)) {
      const shape = shapeOf(solid, true);
      const { low, high } = shape.bounds(Math.max(width, depth));
      const [firstColumn, lastColumn] = span(low[0], high[0], width, columns);
      const [firstRow, lastRow] = span(low[1], high[1], depth, rows);
      for (let row = firstRow; row <= lastRow; row++) {
        for (let column = firstColumn; column <= lastColumn; column++) {
          const x = (column + 0.5 - columns / 2) * width;
          const z = (row + 0.5 - rows / 2) * depth;
          const cell = row * columns + column;
          const distance = shape.distance(x, 0, z);
          if (distance <= 0) {
            open[cell] = 0;
            open[row * columns + ((column + columns - 1) % columns)]! &= ~OPENING.alongX;
            open[((row + rows - 1) % rows) * columns + column]! &= ~OPENING.alongZ;
            continue;
          }
          if (distance <= width && shape.ray([x, 0, z], [1, 0, 0]) <= width) open[cell]! &= ~OPENING.alongX;
          if (distance <= depth && shape.ray([x, 0, z], [0, 0, 1]) <= depth) open[cell]! &= ~OPENING.alongZ;
        }
        if (row % 64 === 63) yield;
      }
    }
    return { openings: Float32Array.from(open) };
  },
};

/** What one pass brings a cell from the four beside it. What one gains another loses, so the total stays. */
export function inflow(field: Field, spreading: Rows, hasWalls: boolean): Float {
  const own = field.read(PLANE.value, OWN_CELL);
  const from = (across: number, down: number): Float => {
    const difference = field.read(PLANE.value, OWN_CELL, across, down).sub(own);
    if (!hasWalls) return difference;
    const openings = field.read(PLANE.walls, OWN_CELL, Math.min(across, 0), Math.min(down, 0));
    const isOpenAlongZ = openings.ge(OPENING.alongZ);
    const isOpen = across === 0 ? isOpenAlongZ : openings.gt(isOpenAlongZ.select(OPENING.alongZ, 0));
    return isOpen.select(difference, 0);
  };
  const { x, y } = spreading.row(0);
  return from(-1, 0)
    .add(from(1, 0))
    .mul(x)
    .add(from(0, -1).add(from(0, 1)).mul(y));
}
