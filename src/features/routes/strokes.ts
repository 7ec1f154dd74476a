import type { WalkingGrid } from '../../../nodes/shared/routes/walking-grid';
import { rgb } from '../../document/colour';
import type { Triple } from '../../document/types';
import type { Roadmap } from '../../geometry/roadmap';
import { blend, distanceBetween } from '../../geometry/vectors';
import type { ZoneRule } from '../../sdk/routes';
import type { Scene } from '../../simulation/simulation';
import { extentOf } from '../../viewport/camera';
import type { Ink, Stroke } from '../../viewport/guides';
import { bodyColour, paletteFor, SPAWN_COLOUR, TARGET_COLOUR, type ViewportColours } from '../../viewport/palette';
import { surfaceAt } from '../../ir/scene';
import type { Theme } from '../../viewport/types';
import type { Planner } from '../../../nodes/shared/routes/overlays';
import type { Traveller } from './progress';

/** The parts of the overlay that the user has switched on. */
export type Shown = Readonly<Record<'map' | 'routes' | 'goals' | 'sight', boolean>>;

export const ALARM_COLOUR = rgb('#ff4438');
const INK_BLACK = rgb('#141a26');
/** Past these, the rest is left out: more would only be a haze. */
const MOST_MAP_STROKES = 40_000;
const MOST_ROUTES = 100;
const MOST_ROUTE_STROKES = 4000;
/** A line on the land is cut into pieces of this share of the world's width. */
const PIECE = 1 / 80;

/** Collects the strokes of the planners' overlay. */
export class GuideStrokes {
  readonly strokes: Stroke[] = [];
  private readonly palette: ViewportColours;
  private readonly extent: number;
  private readonly drawn = new Set<string>();

  constructor(
    private readonly scene: Scene,
    theme: Theme,
  ) {
    this.palette = paletteFor(theme, scene.ground !== undefined);
    this.extent = extentOf(scene.world);
  }

  map(planner: Planner): void {
    if ('grid' in planner) this.barredCells(planner.grid);
    else if ('roadmap' in planner) this.roadmap(planner.roadmap);
  }

  zone({ outline, isBarred, cost }: ZoneRule): void {
    const ink = { colour: isBarred ? ALARM_COLOUR : cost < 1 ? SPAWN_COLOUR : TARGET_COLOUR, opacity: 0.9, width: 2 };
    outline.forEach(([x, z], index) => {
      const [lastX, lastZ] = outline.at(index - 1)!;
      this.line([lastX, 0, lastZ], [x, 0, z], true, ink);
    });
  }

  /** A stranded agent and its goal are marked whatever is switched on. */
  travellers(all: readonly Traveller[], shown: Shown): void {
    const colours = new Map(all.map(({ look }) => [look, bodyColour(look.colour, this.palette)]));
    const inkOf = ({ look }: Traveller, opacity: number, width: number): Ink => ({
      colour: colours.get(look)!,
      opacity,
      width,
    });
    const going = all.filter(({ isStranded }) => !isStranded);
    // Many lines on top of each other would hide the agents.
    const faint = Math.min(0.5, Math.max(0.12, 2 / Math.sqrt(going.length)));
    if (shown.routes) {
      const everyNth = Math.ceil(going.length / MOST_ROUTES) | 1;
      const limit = this.strokes.length + MOST_ROUTE_STROKES;
      for (let at = 0; at < going.length && this.strokes.length < limit; at += everyNth)
        this.route(going[at]!, inkOf(going[at]!, 0.7, 1.6), !shown.sight);
    }
    if (shown.sight) {
      for (const each of going) this.lead(each, inkOf(each, faint, 1));
      for (const each of going) this.dot(leadOf(each).at(-1)!, each.isOnMap, inkOf(each, 1, 5.5));
    }
    if (shown.goals) {
      for (const each of going) this.dot(each.spot, each.isOnMap, inkOf(each, 0.6, 3));
      for (const each of going) this.goal(each, colours.get(each.look)!);
    }
    for (const each of all.filter(({ isStranded }) => isStranded)) {
      this.dot(each.position, each.isOnMap, { colour: ALARM_COLOUR, opacity: 0.45, width: 18 });
      this.goal(each, ALARM_COLOUR);
    }
    if (shown.routes) for (const each of going.filter(({ isPicked }) => isPicked)) this.pickedRoute(each);
  }

  private roadmap({ points, links, space: { isFlat } }: Roadmap): void {
    const colour = this.palette.line;
    const ink = { colour, opacity: isFlat ? 0.24 : 0.16, width: 1 };
    for (let at = 0; at < points.length && this.strokes.length < MOST_MAP_STROKES; at++)
      for (const other of links[at]!) if (other > at) this.line(points[at]!, points[other]!, isFlat, ink);
    for (const point of points.slice(0, MOST_MAP_STROKES / 4))
      this.dot(point, isFlat, { colour, opacity: 0.7, width: 3 });
  }

  /** The edges between open and barred cells, each straight run of them as one line. */
  private barredCells({ left, near, cell, across, down, costs }: WalkingGrid): void {
    const ink = { colour: this.palette.line, opacity: 0.7, width: 1 };
    for (const isAcross of [true, false]) {
      const [lines, length, ahead, aside] = isAcross ? [down, across, 1, across] : [across, down, across, 1];
      for (let line = 1; line < lines && this.strokes.length < MOST_MAP_STROKES * 2; line++) {
        const cornerAt = (along: number): Triple =>
          isAcross ? [left + along * cell, 0, near + line * cell] : [left + line * cell, 0, near + along * cell];
        for (let along = 0, start = 0; along <= length; along++) {
          const index = line * aside + along * ahead;
          if (along < length && (costs[index] === Infinity) !== (costs[index - aside] === Infinity)) continue;
          if (along > start) this.line(cornerAt(start), cornerAt(along), true, ink);
          start = along + 1;
        }
      }
    }
  }

  /** Routes that have met go on together, and are drawn once. */
  private route(traveller: Traveller, ink: Ink, isFromAgent: boolean): void {
    const { position, route, isOnMap, look } = traveller;
    const points = route();
    if (isFromAgent && traveller.lead) this.lead(traveller, { ...ink, opacity: 0.3 });
    else if (isFromAgent && points[0]) this.line(position, points[0], isOnMap, { ...ink, opacity: 0.3 });
    for (let at = 1; at < points.length; at++)
      if (this.isNew(look.colour, points[at - 1], points[at])) this.line(points[at - 1]!, points[at]!, isOnMap, ink);
  }

  private lead(traveller: Traveller, ink: Ink): void {
    const points = leadOf(traveller);
    for (let at = 1; at < points.length; at++) this.line(points[at - 1]!, points[at]!, traveller.isOnMap, ink);
  }

  private pickedRoute(traveller: Traveller): void {
    const { route, spot, isOnMap } = traveller;
    const lead = leadOf(traveller);
    const points = [...lead, ...route().slice(1), spot];
    const ink = { colour: this.palette.accent, opacity: 1, width: 3 };
    for (let at = 1; at < points.length; at++) this.line(points[at - 1]!, points[at]!, isOnMap, ink);
    this.dot(lead.at(-1)!, isOnMap, { ...ink, width: 9 });
  }

  private goal({ goal, isOnMap }: Traveller, colour: Triple): void {
    if (!this.isNew(colour, goal)) return;
    if (!isOnMap) this.line(goal, this.onGround(goal), false, { colour, opacity: 0.4, width: 1 });
    const at = isOnMap ? this.onGround(goal) : goal;
    for (const [ring, width] of [16, 11, 5].entries())
      this.strokes.push({ from: at, to: at, colour: ring === 1 ? INK_BLACK : colour, opacity: 1, width });
  }

  private isNew(...parts: unknown[]): boolean {
    const before = this.drawn.size;
    return this.drawn.add(parts.join()).size > before;
  }

  private dot(point: Triple, isOnMap: boolean, ink: Ink): void {
    const at = isOnMap ? this.onGround(point) : point;
    this.strokes.push({ from: at, to: at, ...ink });
  }

  private line(from: Triple, to: Triple, isOnMap: boolean, ink: Ink): void {
    if (!isOnMap) return void this.strokes.push({ from, to, ...ink });
    const share = Math.min(distanceBetween(from, to) / this.extent, 2);
    const pieces = this.scene.ground ? Math.ceil(share / PIECE) : 1;
    for (let piece = 1, last = this.onGround(from); piece <= pieces; piece++)
      this.strokes.push({ from: last, to: (last = this.onGround(blend(from, to, piece / pieces))), ...ink });
  }

  private onGround([x, , z]: Triple): Triple {
    const { ground } = this.scene;
    return [x, surfaceAt(ground, x, z) + this.extent * (ground ? 0.001 : 0.0002), z];
  }
}

function leadOf({ lead, position, waypoint }: Traveller): readonly Triple[] {
  return lead?.() ?? [position, waypoint];
}
