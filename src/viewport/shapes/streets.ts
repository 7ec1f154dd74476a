import type { Triple } from '../../document/types';
import { blend } from '../../geometry/vectors';
import { groundHeight, type Field, type Street } from '../../ir/scene';
import { buildBridge } from './bridges';
import { Mesh, ring, type Paint } from './mesh';
import { crossings } from './strips';

export const PAVEMENT: Paint = [0.8, 0.76, 0.68, 1];
export const ROADWAY: Paint = [0.56, 0.54, 0.52, 1];
/** The share of a street's width that lies between its pavements. */
export const ROADWAY_SHARE = 0.8;
/** How far a pavement reaches beyond its street, in metres, to cover the stepped edge of the road in the ground. */
export const PAVEMENT_SPREAD = 0.45;
const MOST_HALVINGS = 5;
const DISC_SIDES = 10;

/** A town's streets as sharp-edged strips that lie on the ground, and its bridges. */
export function paveStreets(streets: readonly Street[], ground: Field): Mesh {
  const mesh = new Mesh();
  const cell = Math.max(ground.size[0], ground.size[2]) / (Math.min(ground.resolution, 513) - 1);
  const layerGap = 0.02 + cell * 0.04;
  const laid = new Set<string>();
  for (const { points, width, isBridge } of streets) {
    if (isBridge) buildBridge(mesh, points, width / 2 + PAVEMENT_SPREAD, ground);
    [PAVEMENT, ROADWAY].forEach((paint, layer) => {
      const radius = layer === 0 ? width / 2 + PAVEMENT_SPREAD : (width / 2) * ROADWAY_SHARE;
      const lift = layerGap * (layer + 1.5);
      const lay = ([x, y, z]: Triple): Triple => [
        x,
        Math.max(groundHeight(ground, x, z), isBridge ? y : -Infinity) + lift,
        z,
      ];
      const rows = crossings(points, [-radius, 0, radius]).map((row) => row.map(lay));
      const draped = rows.flatMap((row, at) =>
        at === 0 || isBridge ? [row] : drape(rows[at - 1]!, row, lay, layerGap),
      );
      mesh.sheet(draped, { paint });
      for (const [x, , z] of isBridge ? [] : [points[0]!, points.at(-1)!]) {
        if (laid.size === laid.add(String([x, z, radius])).size) continue;
        const rim = ring(DISC_SIDES, (cos, sin) => lay([x + cos * radius, 0, z + sin * radius]));
        mesh.face([lay([x, 0, z]), ...rim], { paint });
      }
    });
  }
  return mesh;
}

/** The rows after `from` up to `to`, with more between them wherever the ground is not straight. */
function drape(from: Triple[], to: Triple[], lay: (point: Triple) => Triple, slack: number, halvings = 0): Triple[][] {
  const between = (part: number): Triple[] => from.map((point, at) => blend(point, to[at]!, part));
  const isOff = (point: Triple): boolean => Math.abs(lay(point)[1] - point[1]) > slack / 2;
  if (halvings === MOST_HALVINGS || ![0.25, 0.5, 0.75].some((part) => between(part).some(isOff))) return [to];
  const middle = between(0.5).map(lay);
  return [...drape(from, middle, lay, slack, halvings + 1), ...drape(middle, to, lay, slack, halvings + 1)];
}
