import { FLOOR_CODE } from '../../../nodes/shared/floors/lay-floor';
import type { Floor } from '../../../nodes/shared/floors/level';
import type { LevelRoutes } from '../../../nodes/shared/floors/plan-routes';
import type { Triple } from '../../document/types';
import type { Stroke } from '../../viewport/guides';
import { SPAWN_COLOUR, TARGET_COLOUR } from '../../viewport/palette';
import type { PickedAgent } from '../../worker/protocol';

const MOST_STROKES = 40_000;
const MOST_DOTS = 8000;

/** The edges of a walkable surface, and dots over it. The pieces that are cut off from the main one have another colour. */
export function floorStrokes(floor: Floor): Stroke[] {
  const { edgesOf, onFloor } = FLOOR_CODE.code;
  const strokes: Stroke[] = [];
  for (const { line, isHome } of edgesOf(floor)) {
    if (strokes.length > MOST_STROKES) break;
    const ink = isHome
      ? { colour: SPAWN_COLOUR, opacity: 1, width: 2 }
      : { colour: TARGET_COLOUR, opacity: 0.7, width: 1 };
    for (let at = 1; at < line.length; at++) strokes.push({ from: line[at - 1]!, to: line[at]!, ...ink });
  }
  const { spots, surface } = floor;
  const spacing = spots[3] ?? 1;
  const everyNth = Math.ceil(Math.sqrt(spots.length / 4 / MOST_DOTS));
  const isKept = (metres: number): boolean => Math.floor(metres / spacing) % everyNth === 0;
  for (let at = 0; at < spots.length; at += 4) {
    if (!isKept(spots[at]! - surface.grid.left) || !isKept(spots[at + 2]! - surface.grid.near)) continue;
    const point = onFloor(floor, [spots[at]!, spots[at + 1]!, spots[at + 2]!]);
    strokes.push({ from: point, to: point, colour: SPAWN_COLOUR, opacity: 0.8, width: 2.5 });
  }
  return strokes;
}

/** Puts what an agent reports, which is on the map, on to its floors. */
export function onLevel(
  { floor, routes }: { readonly floor: Floor; readonly routes: LevelRoutes },
  { species, id }: PickedAgent,
  traveller: Record<'position' | 'waypoint' | 'goal' | 'spot', Triple> & { readonly isStranded: boolean },
): Record<'goal' | 'spot', Triple> & Record<'lead' | 'route', () => readonly Triple[]> & { isOnMap: false } {
  const { draped, onFloor, routeOf } = FLOOR_CODE.code;
  const goal = onFloor(floor, traveller.goal);
  const spot: Triple = traveller.isStranded ? goal : onFloor(floor, [traveller.spot[0], goal[1], traveller.spot[2]]);
  const journey = routes.checksum === floor.checksum ? routes.journeys.get(species)?.get(id) : undefined;
  const lead = (): Triple[] => draped(floor, [traveller.position, traveller.waypoint]);
  const route = (): readonly Triple[] => (journey ? routeOf(floor, journey, spot) : []);
  return { isOnMap: false, goal, spot, lead, route };
}
