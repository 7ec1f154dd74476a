import { float, input, self, world } from '../../../src/sdk';
import type { BuildContext, EmbeddedFile, Float, JobDefinition, JobResult, Literal, Vec3 } from '../../../src/sdk';
import { PAINTINGS, unpackHeights, unpackingDemand, type PaintingKind } from '../../../src/sdk/files';
import { floatIn } from './signal';

export const PLACE_INPUT = input.optional('vec3', {
  unit: 'm',
  help: "Unwired, the agent's own, or that of a field's cell.",
});

/** Its table starts with a row of its columns and rows, and goes on with four shares a row. */
const paintingJob: JobDefinition<{ file: EmbeddedFile; kind: PaintingKind }, JobResult> = {
  name: 'painting',
  demand: ({ file }) => unpackingDemand(file),
  run({ file, kind }) {
    if (file.data === '') {
      const warning = 'Nothing is painted yet. Select this node and paint in the viewport, or choose a picture.';
      return { table: Float32Array.of(1, 1, 0, 0, 0, 0, 0, 0), warning };
    }
    const { layers, blank, span } = PAINTINGS[kind];
    const { width, height, levels } = unpackHeights(file.data);
    const table = new Float32Array(4 + levels.length);
    table.set([width, Math.floor(height / layers)]);
    levels.forEach((level, at) => (table[4 + at] = Math.min(Math.max((level - blank) / span, -1), 1)));
    return { table };
  },
};

/** Each layer of a painting at a place, blended between its pixels. Beyond the map of an open world it is blank. */
export function paintedAt(
  file: Literal<EmbeddedFile>,
  kind: PaintingKind,
  position: Vec3 | undefined,
  context: BuildContext,
): Float[] {
  const painting = context.job(paintingJob, { file, kind });
  const { x: columns, y: rows } = painting.row(0);
  const share = (position ?? self.position).div(world.size).add(0.5);
  const inside = context.edges === 'wrap' ? share.fract() : share;
  const along = (part: Float, count: Float): { first: Float; next: Float; between: Float } => {
    const last = count.sub(1);
    const at = float(0).max(part.mul(count).sub(0.5)).min(last);
    return { first: at.floor(), next: at.floor().add(1).min(last), between: at.fract() };
  };
  const x = along(inside.x, columns);
  const z = along(inside.z, rows);
  const isOnMap = share.x.min(share.z).ge(0).and(share.x.max(share.z).le(1));
  return Array.from({ length: PAINTINGS[kind].layers }, (_, layer) => {
    const pixel = (column: Float, row: Float): Float =>
      floatIn(painting, row.add(rows.mul(layer)).toInt().mul(columns.toInt()).add(column.toInt()).add(4));
    const line = (row: Float): Float => pixel(x.first, row).mix(pixel(x.next, row), x.between);
    const blended = line(z.first).mix(line(z.next), z.between);
    return context.edges === 'open' ? isOnMap.select(blended, 0) : blended;
  });
}
