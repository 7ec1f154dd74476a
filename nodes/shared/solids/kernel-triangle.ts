import { boundsOf, type Bounds } from '../../../src/geometry/polygon';
import { self, vec3, type Float, type Int, type Pair, type Rows, type Solids, type Vec3 } from '../../../src/sdk';
import { FAR, slabExit, type Convex, type SurfaceDistance } from './kernel-solid';
import { onOwnFloor } from './own-storey';

// An upright prism over a triangle. Boxes cannot fill a drawn outline, and these can. Two rows hold the three corners,
// the middle height and half the height, and a third holds the tag.

export const TRIANGLE_ROWS = 3;
/** In metres. Triangles that share a side overlap by this, so that rounding leaves no crack between them. */
const OVERLAP = 0.005;

/** The triangles that fill an obstacle's outlines. One that is not filled has none. */
export function packPrism({ filled }: Solids, reach: number, tag = 0): { box: Bounds; rows: number[] }[] {
  return filled?.triangles.map((corners) => packTriangle(corners, filled.bottom, filled.top, reach, tag)) ?? [];
}

function packTriangle(
  corners: readonly Pair[],
  bottom: number,
  top: number,
  reach: number,
  tag: number,
): { box: Bounds; rows: number[] } {
  const { low, high } = boundsOf(corners);
  return {
    box: { low: [low[0] - reach, low[1] - reach], high: [high[0] + reach, high[1] + reach] },
    rows: [...corners.flat(), (bottom + top) / 2, (top - bottom) / 2, tag, 0, 0, 0],
  };
}

export function readTriangle(table: Rows, row: Int): Convex {
  const first = table.row(row);
  const second = table.row(row.add(1));
  const { z: middle, w: halfHeight } = second;
  const corners = [vec3(first.x, 0, first.y), vec3(first.z, 0, first.w), vec3(second.x, 0, second.y)];
  const sides = corners.map((start, index) => {
    const side = corners[(index + 1) % 3]!.sub(start);
    const along = side.unit();
    return { start, along, length: side.length(), out: vec3(along.z, 0, along.x.neg()) };
  });
  const onMap = (point: Vec3): SurfaceDistance => {
    const level = point.flat();
    const isInside = sides.map(({ start, out }) => level.sub(start).dot(out).le(0)).reduce((a, b) => a.and(b));
    const nearest = sides
      .map(({ start, along, length, out }) => {
        const away = level.sub(start).sub(along.mul(level.sub(start).dot(along).clamp(0, length)));
        return { distance: away.length(), normal: isInside.select(out, away.unit()) };
      })
      .reduce((a, b) => ({
        distance: a.distance.min(b.distance),
        normal: a.distance.le(b.distance).select(a.normal, b.normal),
      }));
    return { distance: isInside.select(nearest.distance.neg(), nearest.distance).sub(OVERLAP), normal: nearest.normal };
  };
  return {
    tag: table.row(row.add(2)).x.toInt(),
    surfaceFrom(point) {
      const side = onMap(point);
      const above = point.y.sub(middle);
      const end = self.freedom.y.eq(0).select(-FAR, above.abs().sub(halfHeight));
      const up = vec3(0, above.lt(0).select(-1, 1), 0);
      const outside = side.normal.mul(side.distance.max(0)).add(up.mul(end.max(0)));
      const deepest = side.distance.max(end);
      return {
        distance: onOwnFloor(deepest.gt(0).select(outside.length(), deepest), middle, halfHeight, point.y),
        normal: deepest.gt(0).select(outside.unit(), side.distance.ge(end).select(side.normal, up)),
      };
    },
    exitFrom: (point, direction) =>
      sides.reduce(
        (nearest: Float, { start, out }) => {
          const rate = direction.dot(out);
          return nearest.min(rate.gt(1e-6).select(start.sub(point).dot(out).add(OVERLAP).div(rate), FAR));
        },
        slabExit(point.y.sub(middle), direction.y, halfHeight),
      ),
  };
}
