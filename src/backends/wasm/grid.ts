import { CELL_LIMIT, REACH_MARGIN } from '../../ir/grid';
import { control, f32x4, i32, i32x4, increase, TYPE, v128, WasmFunction, type Code, type Local } from './assembler';
import { FIELD, PACKING_TABLE, SCRATCH } from './layout';

// The search. It rounds as the interpreter does and visits agents in its order, so the two CPU back ends give the same bits.

const { of } = i32;
export const words = (count: Code): Code => i32.shiftLeft(count, of(2));

/** Adding this to a whole number within ±2²² leaves that number in the low bits. */
const MAGIC = 1.5 * 2 ** 23;

function toInts(wholeNumbers: Code): Code {
  return i32x4.sub(f32x4.add(wholeNumbers, v128.ofFloats(MAGIC)), v128.ofFloats(MAGIC));
}

export function cellOf(record: Local, point: Code): Code {
  const cell = f32x4.floor(
    f32x4.mul(f32x4.sub(point, v128.load(record.get, FIELD.corner)), v128.load(record.get, FIELD.density)),
  );
  return f32x4.min(f32x4.max(cell, v128.ofFloats(-CELL_LIMIT)), v128.ofFloats(CELL_LIMIT));
}

export function folded(record: Local, cell: Local): Code {
  const cells = v128.load(record.get, FIELD.cells);
  return toInts(f32x4.sub(cell.get, f32x4.mul(cells, f32x4.floor(f32x4.div(cell.get, cells)))));
}

/** The lanes in which a span leaves a world that wraps. */
export function crossesEdge(record: Local, low: Code, high: Code): Code {
  const corner = v128.load(record.get, FIELD.corner);
  const period = v128.load(record.get, FIELD.period);
  const isOutside = v128.or(f32x4.less(low, corner), f32x4.less(f32x4.add(corner, period), high));
  return v128.and(isOutside, f32x4.less(v128.ofInts(0), period));
}

/** Replaces a difference of coordinates with the short way round. */
export function shortWay(difference: Local, period: Code, perPeriod: Code, half: Code): Code {
  const turns = f32x4.floor(f32x4.add(f32x4.mul(difference.get, perPeriod), half));
  return difference.set(f32x4.sub(difference.get, f32x4.mul(period, turns)));
}

export function squaredLength([x, y, z]: readonly (Local | undefined)[]): Code {
  return [x, y, z]
    .flatMap((part) => (part ? [f32x4.mul(part.get, part.get)] : []))
    .reduce((sum, part) => f32x4.add(sum, part));
}

/**
 * `search(record, centre, radius, skip, list, scratch)` writes the slots within the radius to the list, and returns how many.
 * It first cuts the rows of cells into chunks of four slots, and then tests all chunks in one loop,
 * since a loop for each row would cost a mispredicted branch each.
 */
export function searchFunction(flat: boolean, wraps: readonly boolean[]): WasmFunction {
  const search = new WasmFunction('search', [TYPE.i32, TYPE.v128, TYPE.v128, TYPE.i32, TYPE.i32, TYPE.i32], [TYPE.i32]);
  const [record, centre, radius, skip, list, scratch] = search.parameters as [Local, Local, Local, Local, Local, Local];
  const { reach, low, first, span } = search.locals(TYPE.v128, 'reach', 'low', 'first', 'span');
  const { chunks, out } = search.locals(TYPE.i32, 'chunks', 'out');
  const field = (offset: number): Code => v128.load(record.get, offset);

  const huge = v128.ofFloats(1e30);
  const furthest = f32x4.add(f32x4.abs(centre.get), radius.get);
  const scale = f32x4.add(f32x4.sub(furthest, field(FIELD.corner)), field(FIELD.period));
  const from = f32x4.sub(centre.get, reach.get);
  const to = f32x4.add(centre.get, reach.get);
  const scan = (wrapping: readonly boolean[]): Code =>
    scanChunks(search, { record, scratch, centre, radius, skip, chunks, out }, flat, wrapping);
  const needsWrapping = i32.add(v128.anyTrue(crossesEdge(record, from, to)), i32.load(record.get, FIELD.hasStrays));
  search.body = [
    reach.set(f32x4.add(f32x4.min(radius.get, huge), f32x4.mul(f32x4.min(scale, huge), v128.ofFloats(REACH_MARGIN)))),
    low.set(cellOf(record, from)),
    first.set(folded(record, low)),
    span.set(
      i32x4.min(
        i32x4.sub(i32x4.sub(toInts(cellOf(record, to)), toInts(low.get)), v128.ofInts(-1)),
        field(FIELD.wholeCells),
      ),
    ),
    listChunks(search, record, scratch, first, span, chunks),
    out.set(list.get),
    control.when(chunks.get, wraps.includes(true) ? control.when(needsWrapping, scan(wraps), scan([])) : scan([])),
    i32.shiftRight(i32.sub(out.get, list.get), of(2)),
  ];
  return search;
}

/** Leaves in `chunks` the bytes that it wrote to each of the two chunk arrays. */
function listChunks(
  search: WasmFunction,
  record: Local,
  scratch: Local,
  first: Local,
  span: Local,
  chunks: Local,
): Code {
  const {
    across,
    up,
    deep,
    fromX,
    toX,
    pastFold,
    y,
    z,
    ysLeft,
    zsLeft,
    row,
    start,
    end,
    starts,
    chunkStarts,
    chunkEnds,
  } = search.locals(
    TYPE.i32,
    ...([
      'across',
      'up',
      'deep',
      'fromX',
      'toX',
      'pastFold',
      'y',
      'z',
      'ysLeft',
      'zsLeft',
      'row',
      'start',
      'end',
      'starts',
      'chunkStarts',
      'chunkEnds',
    ] as const),
  );
  const steps = search.local(TYPE.v128);
  const next = (index: Local, cells: Local): Code => [
    increase(index, of(1)),
    index.set(i32.select(of(0), index.get, i32.equal(index.get, cells.get))),
  ];
  // Four chunks are written whether or not the run needs them, and only those that it does are kept.
  const addRun = (fromByte: Code, toByte: Code): Code => [
    start.set(i32.load(i32.add(row.get, fromByte))),
    end.set(i32.load(i32.add(row.get, toByte))),
    control.doWhile(
      [
        v128.store(i32.add(chunkStarts.get, chunks.get), i32x4.add(i32x4.splat(start.get), steps.get)),
        v128.store(i32.add(chunkEnds.get, chunks.get), i32x4.splat(end.get)),
        increase(start, of(16)),
        increase(chunks, of(16)),
      ],
      i32.less(start.get, end.get),
    ),
    chunks.set(i32.sub(chunks.get, i32.and(i32.sub(start.get, end.get), of(-4)))),
  ];
  return [
    [across, up, deep].map((cells, axis) => cells.set(i32.load(record.get, FIELD.wholeCells + axis * 4))),
    [starts.set(i32.load(record.get, FIELD.starts)), steps.set(v128.ofInts(0, 4, 8, 12))],
    [
      chunkStarts.set(i32.load(scratch.get, SCRATCH.chunkStarts)),
      chunkEnds.set(i32.load(scratch.get, SCRATCH.chunkEnds)),
    ],
    across.set(words(across.get)),
    fromX.set(words(i32x4.lane(first.get, 0))),
    toX.set(i32.add(fromX.get, words(i32x4.lane(span.get, 0)))),
    pastFold.set(i32.sub(toX.get, across.get)),
    toX.set(i32.select(across.get, toX.get, i32.greater(pastFold.get, of(0)))),
    [z.set(i32x4.lane(first.get, 2)), zsLeft.set(i32x4.lane(span.get, 2))],
    control.doWhile(
      [
        [y.set(i32x4.lane(first.get, 1)), ysLeft.set(i32x4.lane(span.get, 1))],
        control.doWhile(
          [
            row.set(i32.add(starts.get, i32.mul(i32.add(i32.mul(z.get, up.get), y.get), across.get))),
            addRun(fromX.get, toX.get),
            control.when(i32.greater(pastFold.get, of(0)), addRun(of(0), pastFold.get)),
            next(y, up),
            increase(ysLeft, of(-1)),
          ],
          i32.greater(ysLeft.get, of(0)),
        ),
        next(z, deep),
        increase(zsLeft, of(-1)),
      ],
      i32.greater(zsLeft.get, of(0)),
    ),
  ];
}

type ScanLocals = Record<'record' | 'scratch' | 'centre' | 'radius' | 'skip' | 'chunks' | 'out', Local>;

function scanChunks(
  search: WasmFunction,
  { record, scratch, centre, radius, skip, chunks, out }: ScanLocals,
  flat: boolean,
  wraps: readonly boolean[],
): Code {
  const { chunk, last, toEnds, byte, found } = search.locals(TYPE.i32, 'chunk', 'last', 'toEnds', 'byte', 'found');
  const { limit, skipped, base } = search.locals(TYPE.v128, 'limit', 'skipped', 'base');
  const { slots, lanes, half } = search.locals(TYPE.v128, 'slots', 'lanes', 'half');
  const axes = (flat ? [0, 2] : [0, 1, 2]).map((axis) => ({
    axis,
    array: search.local(TYPE.i32),
    ...search.locals(TYPE.v128, 'at', 'offset', 'period', 'perPeriod'),
  }));
  const isInRun = i32x4.less(slots.get, v128.loadSplat(i32.add(chunk.get, toEnds.get)));
  const isCandidate = v128.andNot(isInRun, i32x4.equal(slots.get, skipped.get));
  return [
    axes.map(({ axis, array, at, period, perPeriod }) => [
      array.set(i32.load(record.get, FIELD.x + axis * 4)),
      at.set(v128.shuffle(centre.get, centre.get, [axis, axis, axis, axis])),
      wraps[axis]
        ? [
            period.set(v128.loadSplat(record.get, FIELD.period + axis * 4)),
            perPeriod.set(v128.loadSplat(record.get, FIELD.perPeriod + axis * 4)),
          ]
        : [],
    ]),
    [limit.set(f32x4.mul(radius.get, radius.get)), skipped.set(i32x4.splat(skip.get))],
    [lanes.set(v128.load(of(PACKING_TABLE + 15 * 16))), half.set(v128.ofFloats(0.5))],
    chunk.set(i32.load(scratch.get, SCRATCH.chunkStarts)),
    toEnds.set(i32.sub(i32.load(scratch.get, SCRATCH.chunkEnds), chunk.get)),
    last.set(i32.add(chunk.get, chunks.get)),
    control.doWhile(
      [
        byte.set(words(i32.load(chunk.get))),
        base.set(v128.loadSplat(chunk.get)),
        slots.set(i32x4.add(base.get, lanes.get)),
        axes.map(({ axis, array, at, offset, period, perPeriod }) => [
          offset.set(f32x4.sub(v128.load(i32.add(array.get, byte.get)), at.get)),
          wraps[axis] ? shortWay(offset, period.get, perPeriod.get, half.get) : [],
        ]),
        found.set(
          i32x4.signBits(v128.and(f32x4.less(squaredLength(axes.map(({ offset }) => offset)), limit.get), isCandidate)),
        ),
        v128.store(out.get, i32x4.add(base.get, v128.load(i32.shiftLeft(found.get, of(4)), PACKING_TABLE))),
        increase(out, words(i32.countBits(found.get))),
        increase(chunk, of(4)),
      ],
      i32.sub(last.get, chunk.get),
    ),
  ];
}
