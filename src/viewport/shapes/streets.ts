import type { Triple } from '../../document/types';
import { blend } from '../../geometry/vectors';
import { shortTurn } from '../../geometry/wrap';
import { groundHeight, type Field, type Street } from '../../ir/scene';
import { Mesh, ring, type Paint } from './mesh';

export const PAVEMENT: Paint = [0.8, 0.76, 0.68, 1];
export const ROADWAY: Paint = [0.56, 0.54, 0.52, 1];
const BRIDGE_STONE: Paint = [0.82, 0.76, 0.65, 1];
const UNDER_ARCH: Paint = [0.1, 0.16, 0.19, 1];
/** The share of a street's width that lies between its pavements. */
export const ROADWAY_SHARE = 0.8;
/** How far a pavement reaches beyond its street, in metres, to cover the stepped edge of the road in the ground. */
export const PAVEMENT_SPREAD = 0.45;
const PARAPET_HEIGHT = 0.7;
const PARAPET_WIDTH = 0.3;
const MOST_HALVINGS = 5;
const DISC_SIDES = 10;

/** A town's streets as sharp-edged strips that lie on the ground, and its bridges. */
export function paveStreets(streets: readonly Street[], ground: Field): Mesh {
  const mesh = new Mesh();
  const cell = Math.max(ground.size[0], ground.size[2]) / (Math.min(ground.resolution, 513) - 1);
  const layerGap = 0.02 + cell * 0.04;
  const laid = new Set<string>();
  for (const { points, width, isBridge } of streets) {
    // The ground under a bridge is raised, and its banks spread for up to a cell on each side.
    const verge = isBridge ? Math.min(cell, 1.5) : PAVEMENT_SPREAD;
    if (isBridge) buildBridge(mesh, points, width / 2 + verge, ground);
    [PAVEMENT, ROADWAY].forEach((paint, layer) => {
      const radius = layer === 0 ? width / 2 + verge : (width / 2) * ROADWAY_SHARE;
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

/** At each point of a line, points so far to its side, mitred at the bends. */
function crossings(points: readonly Triple[], offsets: readonly number[]): Triple[][] {
  const heading = (from: Triple, to: Triple): number => Math.atan2(to[2] - from[2], to[0] - from[0]);
  return points.map((point, at) => {
    const arriving = at > 0 ? heading(points[at - 1]!, point) : heading(point, points[1]!);
    const turn = (points[at + 1] ? heading(point, points[at + 1]!) : arriving) - arriving;
    const half = shortTurn(turn) / 2;
    const mitre = 1 / Math.max(Math.cos(half), 0.7);
    const x = -Math.sin(arriving + half) * mitre;
    const z = Math.cos(arriving + half) * mitre;
    return offsets.map((offset): Triple => [point[0] + x * offset, point[1], point[2] + z * offset]);
  });
}

/** The rows after `from` up to `to`, with more between them wherever the ground is not straight. */
function drape(from: Triple[], to: Triple[], lay: (point: Triple) => Triple, slack: number, halvings = 0): Triple[][] {
  const between = (part: number): Triple[] => from.map((point, at) => blend(point, to[at]!, part));
  const isOff = (point: Triple): boolean => Math.abs(lay(point)[1] - point[1]) > slack / 2;
  if (halvings === MOST_HALVINGS || ![0.25, 0.5, 0.75].some((part) => between(part).some(isOff))) return [to];
  const middle = between(0.5).map(lay);
  return [...drape(from, middle, lay, slack, halvings + 1), ...drape(middle, to, lay, slack, halvings + 1)];
}

/** Its sides go down to the bed, with a dark arch under each stretch. */
function buildBridge(mesh: Mesh, points: readonly Triple[], radius: number, ground: Field): void {
  const raised = ([x, y, z]: Triple, by: number): Triple => [x, y + by, z];
  mesh.pair((side) => {
    const offsets = [0, PARAPET_WIDTH, PARAPET_WIDTH + 0.05, radius].map((out) => side * (radius + out));
    const rows = crossings(points, offsets) as [Triple, Triple, Triple, Triple][];
    const bed = Math.min(...rows.map(([, , , [x, , z]]) => groundHeight(ground, x, z))) - 0.5;
    const walls = rows.map(([inner, outer]): Triple[] => [
      inner,
      raised(inner, PARAPET_HEIGHT),
      raised(outer, PARAPET_HEIGHT),
      [outer[0], bed, outer[2]],
    ]);
    const stone = { paint: BRIDGE_STONE };
    mesh.sheet(walls, stone).face(walls[0]!, stone).face(walls.at(-1)!, stone);
    for (let end = 1; end < rows.length; end++) {
      const from = rows[end - 1]![2];
      const to = rows[end]![2];
      const rise = Math.hypot(to[0] - from[0], to[2] - from[2]) * 0.35;
      const arch = Array.from({ length: 9 }, (_, step) => {
        const angle = (step / 8) * Math.PI;
        return raised(blend(from, to, 0.5 - Math.cos(angle) * 0.4), (Math.sin(angle) - 1) * rise - 0.35);
      });
      const foot = ([x, y, z]: Triple): Triple => [x, Math.min(bed, y), z];
      mesh.face([foot(arch[0]!), ...arch, foot(arch[8]!)], { paint: UNDER_ARCH });
    }
  });
}
