import type { GraphDocument, GraphNode, Json, Pair } from '../src/document/types';
import { seededRandom } from '../src/geometry/random';
import { shortWay } from '../src/geometry/wrap';
import { from } from '../src/sdk';
import { node, RADIUS, rows, runUntil, TIME_STEP, walking, wall, type SetUp, type Walker } from './crowd-scenes';

// The experiments that the Pedestrian node is held to, at its defaults. Each also gives the worst overlap of two bodies,
// as a share of their summed radii.

export interface DoorSetUp extends SetUp {
  readonly walker?: Walker;
  /** The length of the passage. */
  readonly depth?: number;
  /** What leads them: a point in the door and then one beyond, only the point beyond, or a planner. */
  readonly guide?: 'door' | 'beyond' | 'grid-planner' | 'roadmap';
}

class Overlaps {
  worst = 0;

  constructor(private readonly setUp: SetUp) {}

  note(places: readonly Pair[]): void {
    const { radius = RADIUS, loop = 0 } = this.setUp;
    for (let one = 0; one < places.length; one++) {
      for (let other = 0; other < one; other++) {
        const across = Math.abs(places[one]![1] - places[other]![1]);
        if (across > 2 * radius) continue;
        const apart = Math.hypot(shortWay(places[one]![0] - places[other]![0], loop), across);
        this.worst = Math.max(this.worst, 1 - apart / (2 * radius));
      }
    }
  }
}

function stepsIn(seconds: number, { timeStep = TIME_STEP }: SetUp): number {
  return Math.round(seconds / timeStep);
}

/** After Seyfried et al. 2009: people a second, as 60 go from a hall 4 m wide through a passage 2.8 m long. */
export function doorFlow(width: number, setUp: DoorSetUp = {}): { flow: number; overlap: number } {
  const { walker = 'pedestrian', depth = 2.8, guide = 'door', timeStep = TIME_STEP } = setUp;
  const side = (sign: number): GraphNode =>
    wall([-10, sign * 2], [0, sign * 2], [0, (sign * (width + 0.02)) / 2], [depth, (sign * (width + 0.02)) / 2]);
  const obstacles = from('left', 'right');
  const ledBy = (planner: string, settings: Record<string, Json>): GraphDocument['nodes'] => ({
    exit: node('goal', { position: [25, 0, 0], spread: 5 }),
    back: wall([-10, -2], [-10, 2]),
    plan: node(planner, { goals: from('exit'), obstacles: from('left', 'right', 'back'), radius: 0.2, ...settings }),
    goal: node('reroute', { value: from('plan.waypoint') }),
  });
  const guides: Record<typeof guide, GraphDocument['nodes']> = {
    door: { goal: node('formula', { expression: 'vec(x > 0 ? 60 : 0.7, 0, 0)', x: from('at.x') }) },
    beyond: { goal: node('combine', { x: 25 }) },
    'grid-planner': ledBy('grid-planner', { cellSize: 0.2 }),
    roadmap: ledBy('roadmap', {}),
  };
  const nodes = {
    left: side(-1),
    right: side(1),
    ...guides[guide],
    walk: node(walker, { goal: from('goal'), obstacles }),
  };
  const run = walking(nodes, rows(60, 7, [-3, -1.65], [-0.55, 0.55]), setUp);
  const overlaps = new Overlaps(setUp);
  let first: number | undefined;
  const last = runUntil(run, stepsIn(200, setUp), (places) => {
    const through = places.filter(([x]) => x > 0.4).length;
    if (through > 0) first ??= run.steps;
    overlaps.note(places);
    return through === places.length;
  });
  return { flow: 59 / ((last - (first ?? 0)) * timeStep), overlap: overlaps.worst };
}

/** Random places that are clear of each other and of the walls. */
function scattered(count: number, length: number, width: number, { seed = 1, radius = RADIUS }: SetUp): Pair[] {
  const random = seededRandom(seed);
  const places: Pair[] = [];
  while (places.length < count) {
    const place: Pair = [(random() - 0.5) * length, (random() - 0.5) * (width - 2 * radius)];
    const isClear = ([x, z]: Pair): boolean => Math.hypot(shortWay(x - place[0], length), z - place[1]) > 2 * radius;
    if (places.every(isClear)) places.push(place);
  }
  return places;
}

export interface Stream {
  /** The mean along each walker's own way, over the second half of the run. */
  readonly speed: number;
  /** The share whose nearest neighbour across the corridor goes their way, at the end. */
  readonly inLanes: number;
  readonly overlap: number;
}

/** A corridor whose ends are joined. With `isTwoWay`, those of odd id go the other way. */
function stream(starts: Pair[], width: number, seconds: number, isTwoWay: boolean, setUp: SetUp): Stream {
  const wayOf = (id: number): number => (isTwoWay && id % 2 === 1 ? -1 : 1);
  const expression = `p + vec(${isTwoWay ? '10 - 20 * mod(id, 2)' : '10'}, 0, 0)`;
  const nodes = {
    left: wall([-50, -width / 2 - 0.01], [50, -width / 2 - 0.01]),
    right: wall([-50, width / 2 + 0.01], [50, width / 2 + 0.01]),
    goal: node('formula', { expression, p: from('self.position'), ...(isTwoWay && { id: from('self.id') }) }),
    walk: node('pedestrian', { goal: from('goal'), obstacles: from('left', 'right') }),
  };
  const steps = stepsIn(seconds, setUp);
  const run = walking(nodes, starts, setUp);
  const overlaps = new Overlaps(setUp);
  const speeds: number[] = [];
  let ends: Pair[] = [];
  runUntil(run, steps, (places, velocities) => {
    overlaps.note((ends = places));
    if (run.steps > steps / 2) speeds.push(...places.map((_, id) => velocities[id * 3]! * wayOf(id)));
    return false;
  });
  const across = [...ends.keys()].sort((a, b) => ends[a]![1] - ends[b]![1]);
  const alike = across.slice(1).filter((id, at) => wayOf(id) === wayOf(across[at]!));
  return {
    speed: speeds.reduce((sum, speed) => sum + speed) / speeds.length,
    inLanes: alike.length / (across.length - 1),
    overlap: overlaps.worst,
  };
}

/** One way along a corridor 1.8 m wide, at so many people a square metre. */
export function corridor(density: number, setUp: SetUp = {}): Stream {
  const count = Math.round(density * 1.8 * 10);
  const loop = count / density / 1.8;
  return stream(scattered(count, loop, 1.8, setUp), 1.8, 40, false, { ...setUp, loop });
}

/** RiMEA test 16: a lane too narrow to walk abreast in, at so many people a metre. */
export function singleFile(density: number, setUp: SetUp = {}, width = 0.5): Stream {
  const count = Math.round(density * 17);
  const loop = count / density;
  return stream(rows(count, 1, [-loop / 2, 0], [1 / density, 0]), width, 30, false, { ...setUp, loop });
}

/** Both ways along a corridor 4 m wide, from a mixed start. */
export function counterflow(density: number, setUp: SetUp = {}): Stream {
  const loop = 16;
  return stream(scattered(Math.round(density * 4 * loop), loop, 4, setUp), 4, 80, true, { ...setUp, loop });
}

/** Twenty people from each side of a door in a thin wall. `pause` is the longest time in which nobody got through. */
export function doorBothWays(width: number, setUp: SetUp = {}): { seconds: number; pause: number; overlap: number } {
  const { timeStep = TIME_STEP } = setUp;
  const expression = 'way = id < 20 ? 1 : -1\nvec(way * (x * way > 0 ? 30 : 0.7), 0, 0)';
  const nodes = {
    left: wall([0, -20], [0, -width / 2]),
    right: wall([0, 20], [0, width / 2]),
    goal: node('formula', { expression, x: from('at.x'), id: from('self.id') }),
    walk: node('pedestrian', { goal: from('goal'), obstacles: from('left', 'right') }),
  };
  const starts = [-1, 1].flatMap((side) => rows(20, 5, [side * 3, -1.4], [side * 0.7, 0.7]));
  const run = walking(nodes, starts, setUp);
  const overlaps = new Overlaps(setUp);
  let most = 0;
  let since = 0;
  let pause = 0;
  const steps = runUntil(run, stepsIn(300, setUp), (places) => {
    const through = places.filter(([x], id) => (id < 20 ? x : -x) > 0.5).length;
    if (through > most) since = run.steps;
    most = Math.max(most, through);
    pause = Math.max(pause, run.steps - since);
    overlaps.note(places);
    return through === places.length;
  });
  return { seconds: steps * timeStep, pause: pause * timeStep, overlap: overlaps.worst };
}
