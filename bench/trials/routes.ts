import { PLANNERS } from '../../nodes/shared/routes/overlays';
import { routerOver } from '../../nodes/shared/routes/own-routes';
import { parseDocument } from '../../src/document/parse';
import type { GraphDocument, Json } from '../../src/document/types';
import { FreeSpace } from '../../src/geometry/free-space';
import { NearestPoints, type PointIndex } from '../../src/geometry/kd-tree';
import { seededRandom } from '../../src/geometry/random';
import { buildRoadmap, type Roadmap, type RoadmapOptions } from '../../src/geometry/roadmap';
import type { Point3 } from '../../src/geometry/vectors';
import type { Solid } from '../../src/ir/scene';
import { Simulation } from '../../src/simulation/simulation';
import { finish } from '../../src/simulation/work';
import { errands } from '../own-goals';
import { atMostRow, milliseconds, type Row } from '../report';
import { elapsed, median, type Trial } from '../timing';

const POINTS = [500, 1000, 2000, 5000, 10_000, 20_000];
const SIZE: Point3 = [200, 60, 200];
const ROUNDS = 5;

/** Tries every point, with the tree's own shortlist and as tight a loop. */
function bruteForce(points: readonly Point3[]): PointIndex {
  const coordinates = Float64Array.from(points.flat());
  return {
    nearest([placeX, placeY, placeZ], count) {
      const found = new NearestPoints(count);
      for (let at = 0; at < coordinates.length; at += 3) {
        const x = coordinates[at]! - placeX;
        const y = coordinates[at + 1]! - placeY;
        const z = coordinates[at + 2]! - placeZ;
        const square = x * x + y * y + z * z;
        if (square <= found.limit) found.offer(at / 3, square);
      }
      return found.indices;
    },
  };
}

function columns(count: number): Solid[] {
  const random = seededRandom(1);
  return Array.from({ length: count }, () => ({
    shape: 'column',
    centre: [(random() - 0.5) * 170, SIZE[1] / 2, (random() - 0.5) * 170],
    half: [3, SIZE[1] / 2, 3],
  }));
}

/** The whole of the building: sampling, indexing, and testing each link against 60 columns. */
function buildingRow(samples: number): Row {
  const space = new FreeSpace({ solids: columns(60), size: SIZE, isFlat: false, radius: 1 });
  const contenders: Partial<RoadmapOptions>[] = [{}, { indexOf: bruteForce }];
  const built: Roadmap[] = [];
  const rounds = Array.from({ length: samples > 5000 ? 3 : ROUNDS }, () =>
    contenders.map((own, at) => {
      const options = { samples, neighbours: 10, gapSamples: 0, random: seededRandom(2), ...own };
      return elapsed(() => (built[at] = finish(buildRoadmap(space, options))));
    }),
  );
  if (JSON.stringify(built[0]!.links) !== JSON.stringify(built[1]!.links))
    throw new Error('The k-d tree and brute force gave different roadmaps.');
  const tree = median(rounds.map(([time]) => time!));
  const brute = median(rounds.map(([, time]) => time!));
  return {
    what: `Building a roadmap of ${samples.toLocaleString('en')} points, the k-d tree against brute force`,
    measured: `${milliseconds(tree)} against ${milliseconds(brute)}: ${(brute / tree).toFixed(2)}×`,
  };
}

function planned(type: string, inputs: Record<string, Json>, count: number): GraphDocument {
  const obstacles = columns(60).map(({ centre: [x, , z] }, at) => [
    `column${at}`,
    { type: 'column', inputs: { base: [x, 0, z], radius: 3 } },
  ]);
  const wires = { goals: { from: 'there' }, obstacles: { from: obstacles.map(([id]) => id) } };
  const nodes = {
    ...Object.fromEntries(obstacles),
    there: { type: 'goal', inputs: { position: [95, 0, 95] } },
    plan: { type, inputs: { ...wires, ...inputs } },
    walkers: { type: 'species', inputs: { count, steering: { from: 'plan' } } },
  };
  return parseDocument(JSON.stringify({ flockwright: 1, world: { dimensions: 2, size: SIZE }, nodes }));
}

/** From the census of the agents to the tables that they follow. */
function sharingRow(): Row {
  const rounds = Array.from({ length: ROUNDS }, () =>
    [1, 10_000].map((count) => {
      const simulation = new Simulation(planned('grid-planner', {}, count));
      const time = elapsed(() => simulation.getReady());
      simulation.dispose();
      return time;
    }),
  );
  const one = median(rounds.map(([time]) => time!));
  const many = median(rounds.map(([, time]) => time!));
  const detail = `${milliseconds(many)} against ${milliseconds(one)}: `;
  return atMostRow('Planning over 400 × 400 cells for 10,000 walkers, against one', many / one, 1.2, '×', detail);
}

/** The longest that the worker goes without a chance to draw, from an edit to the first step that follows the plans. */
function pauseRow(what: string, type: string, large: Record<string, Json>): Row {
  const simulation = new Simulation(planned(type, {}, 10_000));
  const work = simulation.updating(planned(type, large, 10_000));
  const slices: number[] = [];
  for (const slice of [() => work.next().done, () => simulation.getReady(0)])
    for (let isDone = false; !isDone;) slices.push(elapsed(() => (isDone = slice() === true)));
  simulation.dispose();
  const whole = milliseconds(slices.reduce((sum, time) => sum + time));
  const longest = slices.reduce((most, time) => Math.max(most, time));
  return atMostRow(`The longest pause while 10,000 agents plan over ${what}`, longest, 100, ' ms', `of ${whole}, `);
}

/** The bytes of every typed array that a value holds, however deep. */
function bytesIn(value: unknown, seen = new Set<unknown>()): number {
  const held = ArrayBuffer.isView(value) ? value.buffer : value;
  if (typeof held !== 'object' || held === null || seen.has(held)) return 0;
  seen.add(held);
  if (held instanceof ArrayBuffer) return held.byteLength;
  return Object.values(held).reduce((sum: number, part) => sum + bytesIn(part, seen), 0);
}

/** What a Grid Planner holds once every walker has a way: its map, what its searches share, and its tables. */
function planOwnGoals(count: number): { time: number; megabytes: number } {
  const { document, start } = errands({ planner: 'grid-planner', layout: 'maze', count, width: 300 });
  const simulation = new Simulation(document, { start });
  const time = elapsed(() => simulation.step(4));
  const [planner] = PLANNERS.in(simulation.scene().scenery);
  if (!planner || !('grid' in planner)) throw new Error('The graph has no Grid Planner.');
  const bytes = bytesIn([planner, finish(routerOver(planner.grid))]);
  simulation.dispose();
  return { time, megabytes: bytes / 1e6 };
}

function ownGoalsRows(): Row[] {
  const few = planOwnGoals(200);
  const many = planOwnGoals(2000);
  const detail = `${many.megabytes.toFixed(1)} MB against ${few.megabytes.toFixed(1)} MB: `;
  return [
    { what: 'Planning for 2,000 walkers with 2,000 goals in a 300 m maze', measured: milliseconds(many.time) },
    atMostRow(
      "The Grid Planner's arrays for those, against 200 goals",
      many.megabytes / few.megabytes,
      1.2,
      '×',
      detail,
    ),
  ];
}

const TRIALS: Readonly<Record<string, Trial>> = {
  roadmap() {
    // The first warms both up.
    return [2000, ...POINTS].map(buildingRow).slice(1);
  },
  planning: () => [
    sharingRow(),
    pauseRow('a million cells', 'grid-planner', { cellSize: 0.2, congestion: 1 }),
    pauseRow('20,000 points', 'roadmap', { samples: 20_000 }),
  ],
  goals: ownGoalsRows,
};

export default TRIALS;
