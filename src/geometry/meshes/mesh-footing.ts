import type { Footing } from '../footing';
import { scaled, type Point3 } from '../vectors';
import type { MeshShape } from './mesh-shape';

const DOWN: Point3 = [0, -1, 0];
/** In metres, on the map. Its feet cover these, so that it does not drop between planks. */
const SOLES = [[0, 0], [0.1, 0.03], [-0.03, 0.1], [-0.1, -0.03], [0.03, -0.1]] as const; // prettier-ignore
const BALLS = 3;
const OVERLAP = 1e-3;

export function footingOn(shape: MeshShape): Footing {
  const { tree } = shape;
  return {
    floorUnder([x, y, z]) {
      const top = Math.min(y, tree.high[1] + 1);
      return Math.max(
        ...SOLES.map(([east, south]) => tree.cast([x + east, top, z + south], DOWN)?.point[1] ?? -Infinity),
      );
    },
    wayOut([x, y, z], { radius, step, height }) {
      // Its body is a pile of balls, from the highest step that it takes to the top of its head.
      for (let ball = 0; ball < BALLS; ball++) {
        const middle = y + step + radius + ((height - step - 2 * radius) * ball) / (BALLS - 1);
        const hit = tree.nearest([x, middle, z], radius - OVERLAP);
        if (!hit) continue;
        const away: Point3 = [x - hit.point[0], 0, z - hit.point[2]];
        const gap = Math.sqrt(away[0] ** 2 + away[2] ** 2);
        if (gap < OVERLAP) return [Infinity, 0, 0];
        return scaled(away, Math.sqrt(radius ** 2 - (middle - hit.point[1]) ** 2) / gap - 1);
      }
      return undefined;
    },
    isInside: (point) => shape.isInside(point),
    ray: (from, direction) => tree.cast(from, direction)?.distance ?? Infinity,
  };
}
