import FlatQueue from 'flatqueue';
import { spend } from './effort';
import type { Roadmap } from './roadmap';
import { distanceBetween, type Point3 } from './vectors';

/** How many of the nearest points to try, each only if the one before gave none. */
const LOOKS = [8, 48, 256];
const GOAL = -1;
const SLICE = 64;
/** Where each agent has its own goal, keeping every search would only fill the memory. */
const MOST_SEARCHED_POINTS = 2 ** 18;

/** The search for a goal, which is kept among `searches` while there is room. */
export function searchFor(roadmap: Roadmap, goal: Point3, searches: Map<string, RouteSearch>): RouteSearch {
  const key = goal.join();
  const search = searches.get(key) ?? new RouteSearch(roadmap, goal);
  if (searches.size * roadmap.points.length < MOST_SEARCHED_POINTS) searches.set(key, search);
  return search;
}

/**
 * A* over a roadmap, from a goal back towards the first agent that asks. For each later one it goes on from where it
 * stopped (Silver's reverse resumable A*, 2005), so all with one goal share one search.
 */
export class RouteSearch {
  private readonly steps = new Map<number, { readonly cost: number; readonly next: number; isSettled: boolean }>();
  private readonly open = new FlatQueue<number>();
  private readonly routes = new Map<number, readonly Point3[]>();
  private readonly direct: readonly Point3[];
  private readonly islands = new Set<number>();
  private towards: Point3 | undefined;

  constructor(
    private readonly roadmap: Roadmap,
    private readonly goal: Point3,
  ) {
    this.direct = [goal];
  }

  /** The points to pass, of which the last is the goal. Agents that join the roadmap at one point get the same list. */
  *routeFrom(start: Point3): Generator<void, readonly Point3[] | undefined> {
    const { space, points, islands } = this.roadmap;
    if (space.sees(start, this.goal)) return this.direct;
    if (!this.towards) this.begin(start);
    if (this.islands.size === 0) return undefined;
    const entries = this.nearestWhere(start, (at) => this.islands.has(islands[at]!) && space.sees(start, points[at]!));
    if (entries.length === 0) return undefined;
    for (const at of entries) while (!this.searchOnTo(at)) yield;
    const costs = entries.map((at) => distanceBetween(start, points[at]!) + this.steps.get(at)!.cost);
    const entry = entries[costs.indexOf(Math.min(...costs))]!;
    if (!this.routes.has(entry)) this.routes.set(entry, this.trace(entry));
    return this.routes.get(entry);
  }

  private begin(start: Point3): void {
    const { space, points, islands } = this.roadmap;
    this.towards = start;
    for (const at of this.nearestWhere(this.goal, (exit) => space.sees(points[exit]!, this.goal))) {
      this.offer(at, distanceBetween(points[at]!, this.goal), GOAL);
      this.islands.add(islands[at]!);
    }
  }

  private nearestWhere(place: Point3, isWanted: (at: number) => boolean): number[] {
    for (const [look, count] of LOOKS.entries()) {
      const untried = this.roadmap.index.nearest(place, count).slice(LOOKS[look - 1]);
      const found = untried.filter(isWanted);
      if (found.length > 0) return found;
    }
    return [];
  }

  private offer(at: number, cost: number, next: number): void {
    const known = this.steps.get(at);
    if (known && (known.isSettled || known.cost <= cost)) return;
    this.steps.set(at, { cost, next, isSettled: false });
    this.open.push(at, cost + distanceBetween(this.roadmap.points[at]!, this.towards!));
  }

  /** Searches for a while, and returns whether the cost from a point on one of the goal's islands is then known. */
  private searchOnTo(wanted: number): boolean {
    const { points, links } = this.roadmap;
    for (let turn = 0; turn < SLICE; turn++) {
      if (this.steps.get(wanted)?.isSettled) return true;
      const at = this.open.pop()!;
      const step = this.steps.get(at)!;
      if (step.isSettled) continue;
      step.isSettled = true;
      spend(links[at]!.length * 250);
      for (const other of links[at]!) this.offer(other, step.cost + distanceBetween(points[at]!, points[other]!), at);
    }
    return false;
  }

  /** Leaves out each point whose neighbours on the route see each other. */
  private trace(entry: number): Point3[] {
    const { space, points } = this.roadmap;
    const route = [points[entry]!];
    for (let at = this.steps.get(entry)!.next; at !== GOAL; at = this.steps.get(at)!.next) {
      const after = points[this.steps.get(at)!.next] ?? this.goal;
      if (!space.sees(route.at(-1)!, after)) route.push(points[at]!);
    }
    return [...route, this.goal];
  }
}
