import { boundsOf } from '../../../src/geometry/polygon';
import { gapTo } from '../../../src/geometry/segments';
import { float, procedure, samplePosition, type Float, type Job, type Street } from '../../../src/sdk';
import { FAR, KERB } from '../terrain/sampling';

// The table is two rows of header, a row for each cell of a map grid (where its list starts, and its length), and then
// the lists. An entry is a stretch of street in two rows: its start and half its width, and its end and 1 for a bridge.

const HEADER_ROWS = 2;
const MOST_LISTED = 1024;

export function streetTable(streets: readonly Street[], cell: number): Float32Array {
  if (streets.length === 0) return new Float32Array(0);
  const stretches = streets.flatMap(({ points, width, isBridge }) =>
    points.slice(1).map((end, at) => {
      const start = points[at]!;
      const from = [start[0], start[2]] as const;
      const to = [end[0], end[2]] as const;
      return { from, to, reach: width / 2 + KERB, rows: [...start, width / 2, ...end, +isBridge] };
    }),
  );
  // The cells round the edge stay empty, for all the samples beyond the town.
  const border = streets.reduce((most, { width }) => Math.max(most, width), 0) + KERB + cell * 2;
  const { low, high } = boundsOf(stretches.flatMap(({ from, to }) => [from, to]));
  const left = low[0] - border;
  const near = low[1] - border;
  const across = Math.ceil((high[0] + border - left) / cell);
  const down = Math.ceil((high[1] + border - near) / cell);
  const lists = Array.from({ length: across * down }, (): number[] => []);
  for (const stretch of stretches) {
    const { reach, from, to } = stretch;
    const box = boundsOf([from, to]);
    for (let row = Math.floor((box.low[1] - reach - near) / cell); row * cell + near <= box.high[1] + reach; row++) {
      for (
        let column = Math.floor((box.low[0] - reach - left) / cell);
        column * cell + left <= box.high[0] + reach;
        column++
      ) {
        const middle = [left + (column + 0.5) * cell, near + (row + 0.5) * cell] as const;
        if (gapTo(stretch, middle) < reach + cell * Math.SQRT1_2) lists[row * across + column]!.push(...stretch.rows);
      }
    }
  }
  let row = HEADER_ROWS + lists.length;
  const table = new Float32Array(lists.reduce((floats, list) => floats + list.length, row * 4));
  table.set([left, 0, near, 1 / cell, across - 1, 0, down - 1, across]);
  lists.forEach((list, index) => {
    table.set([row, list.length / 8], (HEADER_ROWS + index) * 4);
    table.set(list, row * 4);
    row += list.length / 4;
  });
  return table;
}

/** How far the terrain sample is outside the nearest street, and the height of any bridge that it lies on. */
export function measureStreets(table: Job): { outside: Float; deck: Float } {
  const corner = table.row(0);
  const extent = table.row(1);
  const cell = samplePosition.sub(corner.xyz).mul(corner.w).floor().clamp(0, extent.xyz);
  const list = table.row(cell.z.mul(extent.w).add(cell.x).toInt().add(HEADER_ROWS));
  return procedure((block) => {
    const least = block.variable(float(FAR));
    const deck = block.variable(float(-FAR));
    block.repeat(list.y.toInt(), MOST_LISTED, (entry, turn) => {
      const first = list.x.toInt().add(turn.mul(2));
      const start = table.row(first);
      const end = table.row(first.add(1));
      const edge = end.xyz.sub(start.xyz).flat();
      const offset = samplePosition.sub(start.xyz).flat();
      const part = offset.dot(edge).div(edge.dot(edge));
      const outside = offset.sub(edge.mul(part.saturate())).length().sub(start.w);
      entry.set(least, entry.get(least).min(outside));
      const isOnDeck = end.w.gt(0).and(outside.lt(0)).and(part.sub(0.5).abs().lt(0.501));
      entry.set(deck, isOnDeck.select(start.y.mix(end.y, part), entry.get(deck)));
    });
    return { outside: block.get(least), deck: block.get(deck) };
  });
}
