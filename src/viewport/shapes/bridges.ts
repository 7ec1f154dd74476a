import type { Triple } from '../../document/types';
import { gapsAlong } from '../../geometry/segments';
import { blend } from '../../geometry/vectors';
import { FIELD_LANE, groundHeight, sampleField, surfaceAt, type Field, type Street } from '../../ir/scene';
import { Mesh, type Paint } from './mesh';
import { crossings } from './strips';

/** The colour that a road has on the ground. */
export const GRAVEL: Paint = [0.7, 0.64, 0.55, 1];
const STONE = { paint: [0.82, 0.76, 0.65, 1] } as const;
const VAULT = { paint: [0.5, 0.47, 0.41, 1] } as const;
const PARAPET_HEIGHT = 0.7;
const PARAPET_WIDTH = 0.3;
/** From the top of the deck to the crown of an arch, and how far the walls go into the ground. */
const DECK_THICKNESS = 0.3;
const FOOTING = 0.5;
/** An arch spans about so many widths of its bridge, and its piers take this share of that. */
const SPAN = 1.6;
const PIER = 0.1;
const ARCH_STEPS = 10;

/** The bridges of a road, with their decks. */
export function roadBridges(streets: readonly Street[], ground: Field): Mesh {
  const mesh = new Mesh();
  for (const { points, width } of streets) {
    const deck = crossings(points, [-width / 2, width / 2]).map((row) => row.map((point) => raised(point, 0.03)));
    mesh.sheet(deck, { paint: GRAVEL });
    buildBridge(mesh, points, width / 2, ground);
  }
  return mesh;
}

/** Parapets, and walls down to the bed with open arches over the water. `radius` is half the width of the deck. */
export function buildBridge(mesh: Mesh, points: readonly Triple[], radius: number, ground: Field): void {
  const land = ground.underBridges ?? ground;
  const outer = radius + PARAPET_WIDTH;
  const rows = crossings(points, [-outer, -radius, 0, radius, outer]);
  let length = 0;
  const alongs = gapsAlong(points.map(([x, , z]) => [x, z])).map((gap) => (length += gap));
  const rowAt = (along: number): Triple[] => {
    const next = Math.max(
      alongs.findIndex((each) => each >= Math.min(along, length)),
      1,
    );
    const part = (along - alongs[next - 1]!) / (alongs[next]! - alongs[next - 1]! || 1);
    return rows[next - 1]!.map((point, at) => blend(point, rows[next]![at]!, part));
  };
  const isWet = (along: number): boolean =>
    rowAt(along).some(([x, , z]) => sampleField(land, x, z, FIELD_LANE.water) > 0);
  const wet = Array.from({ length: 65 }, (_, step) => (length * step) / 64).filter(isWet);
  const start = wet[0] ?? 0;
  const water = (wet.at(-1) ?? 0) - start;
  const arches = Math.min(Math.ceil(water / Math.max(radius * 2 * SPAN, 6)), 200);

  // Each cut across the bridge has the share of an arch's full rise there, or none where it stands on the ground.
  const cuts: { along: number; rise?: number }[] = alongs.filter((along) => along < start).map((along) => ({ along }));
  for (let arch = 0; arch < arches; arch++) {
    const span = water / arches;
    const from = start + span * (arch + (arch > 0 ? PIER / 2 : 0));
    const to = start + span * (arch + 1 - (arch < arches - 1 ? PIER / 2 : 0));
    cuts.push({ along: from });
    for (let step = 0; step <= ARCH_STEPS; step++) {
      const angle = (step / ARCH_STEPS) * Math.PI;
      cuts.push({ along: from + ((to - from) * (1 - Math.cos(angle))) / 2, rise: Math.sin(angle) });
    }
    cuts.push({ along: to });
  }
  cuts.push(...alongs.filter((along) => along >= start + water).map((along) => ({ along })));

  const sections = cuts.map(({ along, rise }) => {
    const row = rowAt(along);
    const crown = row[2]![1] - DECK_THICKNESS;
    const bed = Math.min(crown, ...row.map(([x, , z]) => groundHeight(land, x, z))) - FOOTING;
    const springing = Math.min(crown, ...row.map(([x, , z]) => surfaceAt(land, x, z) - 0.2));
    return { row, bottom: rise === undefined ? bed : springing + (crown - springing) * rise };
  });
  const lowered = ([x, , z]: Triple, y: number): Triple => [x, y, z];
  mesh.sheet(
    sections.map(({ row, bottom }) => [lowered(row[0]!, bottom), lowered(row[4]!, bottom)]),
    VAULT,
  );
  for (const [inside, outside] of [
    [1, 0],
    [3, 4],
  ] as const) {
    // prettier-ignore
    const walls = sections.map(({ row, bottom }): Triple[] => [
      raised(row[inside]!, -DECK_THICKNESS),
      raised(row[inside]!, PARAPET_HEIGHT),
      raised(row[outside]!, PARAPET_HEIGHT),
      lowered(row[outside]!, bottom),
    ]);
    mesh.sheet(walls, STONE).face(walls[0]!, STONE).face(walls.at(-1)!, STONE);
  }
}

function raised([x, y, z]: Triple, by: number): Triple {
  return [x, y + by, z];
}
