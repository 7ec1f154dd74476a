import { boundsOfSegments, CellTable } from '../../../src/geometry/cell-table';
import { latticeAround, middleOf } from '../../../src/geometry/lattice';
import { widened } from '../../../src/geometry/polygon';
import { gapTo } from '../../../src/geometry/segments';
import { float, procedure, samplePosition, type Float, type Job, type Street } from '../../../src/sdk';
import { cellRow, forEachListed, packCells } from '../maths/cell-lists';
import { FAR, KERB } from '../terrain/sampling';

const MOST_LISTED = 1024;

/** A cell table. An entry is a stretch of street: its start and half its width, and its end. */
export function streetTable(streets: readonly Street[], cell: number): Float32Array {
  if (streets.length === 0) return new Float32Array(0);
  const stretches = streets.flatMap(({ points, width }) =>
    points.slice(1).map((end, at) => {
      const start = points[at]!;
      const from = [start[0], start[2]] as const;
      const to = [end[0], end[2]] as const;
      return { from, to, reach: width / 2 + KERB, rows: [...start, width / 2, ...end, 0] };
    }),
  );
  // The cells round the edge stay empty, for all the samples beyond the town.
  const border = streets.reduce((most, { width }) => Math.max(most, width), 0) + KERB + cell * 2;
  const cells = new CellTable<number>(latticeAround(widened(boundsOfSegments(stretches), border), cell));
  stretches.forEach((stretch, index) => {
    const touches = (at: number): boolean =>
      gapTo(stretch, middleOf(cells.lattice, at)) < stretch.reach + cell * Math.SQRT1_2;
    cells.add(index, widened(boundsOfSegments([stretch]), stretch.reach), touches);
  });
  return packCells(cells, Float32Array.from(stretches.flatMap(({ rows }) => rows)));
}

/** How far the terrain sample is outside the nearest street. */
export function distanceToStreets(table: Job): Float {
  return procedure((block) => {
    const least = block.variable(float(FAR));
    forEachListed(block, cellRow(table, samplePosition), MOST_LISTED, (entry, first) => {
      const start = table.row(first);
      const end = table.row(first.add(1));
      const edge = end.xyz.sub(start.xyz).flat();
      const offset = samplePosition.sub(start.xyz).flat();
      const part = offset.dot(edge).div(edge.dot(edge));
      const outside = offset.sub(edge.mul(part.saturate())).length().sub(start.w);
      entry.set(least, entry.get(least).min(outside));
    });
    return { outside: block.get(least) };
  }).outside;
}
