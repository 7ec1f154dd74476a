// Walkers who each have a goal of their own, given as attributes, in a square world of columns or of rooms.

import { parseDocument } from '../src/document/parse';
import type { GraphDocument, Json, Pair } from '../src/document/types';
import { seededRandom } from '../src/geometry/random';
import type { StartAgents } from '../src/simulation/agents';

export interface Errands {
  readonly planner: string;
  readonly layout: keyof typeof LAYOUTS;
  readonly count: number;
  /** The world's, in metres: a whole number of plots. */
  readonly width: number;
  readonly seed?: number;
}

/** The world is cut into squares this wide. Obstacles stand on their borders, and walkers and goals anywhere else. */
const PLOT = 15;
const DOOR = 1.6;

const wall = (...line: Pair[]): Json => ({ type: 'wall', inputs: { line: line as Json, thickness: 0.2 } });

/** Each gives the obstacles at the far corner of a plot, or along the two sides that meet there. */
const LAYOUTS = {
  columns: (x: number, z: number): Json[] => [{ type: 'column', inputs: { base: [x, 0, z], radius: 1.2 } }],
  // Every room has one door, to the east or to the south, which makes a maze with one way between any two.
  maze(x: number, z: number, edge: number, random: () => number): Json[] {
    const isEast = z === edge || (x < edge && random() < 0.5);
    const door = 2 + random() * (PLOT - 4 - DOOR);
    const side = (hasDoor: boolean, at: (back: number) => Pair): Json[] =>
      hasDoor ? [wall(at(0), at(door)), wall(at(door + DOOR), at(PLOT))] : [wall(at(0), at(PLOT))];
    return [
      ...(x < edge ? side(isEast, (back) => [x, z - back]) : []),
      ...(z < edge ? side(!isEast, (back) => [x - back, z]) : []),
    ];
  },
};

export function errands({ planner, layout, count, width, seed = 1 }: Errands): {
  document: GraphDocument;
  start: Map<string, StartAgents>;
  goals: Pair[];
} {
  const random = seededRandom(seed);
  const edge = width / 2;
  const borders = Array.from({ length: width / PLOT }, (_, at) => (at + 1) * PLOT - edge);
  const obstacles = borders.flatMap((x) => borders.flatMap((z) => LAYOUTS[layout](x, z, edge, random)));
  const anywhere = (): number => borders[Math.floor(random() * borders.length)]! - 1 - random() * (PLOT - 2);
  const [starts, goals] = [0, 1].map(() => Array.from({ length: count }, (): Pair => [anywhere(), anywhere()]));
  const ids = obstacles.map((_, at) => `solid${at}`);
  const nodes = {
    ...Object.fromEntries(ids.map((id, at) => [id, obstacles[at]])),
    x: { type: 'attribute', inputs: { name: 'east' } },
    z: { type: 'attribute', inputs: { name: 'south' } },
    place: { type: 'combine', inputs: { x: { from: 'x' }, z: { from: 'z' } } },
    there: { type: 'goal', inputs: { position: { from: 'place' } } },
    plan: { type: planner, inputs: { goals: { from: 'there' }, obstacles: { from: ids } } },
    walkers: { type: 'species', inputs: { movement: 'walk', maxSpeed: 2, steering: { from: 'plan' } } },
  };
  const world = { dimensions: 2, size: [width, 10, width], edges: 'bounce' };
  const walkers = {
    ids: Uint32Array.from(starts!.keys()),
    positions: Float32Array.from(starts!.flatMap(([x, z]) => [x, 0, z])),
    velocities: new Float32Array(count * 3),
    attributes: new Map(['east', 'south'].map((name, axis) => [name, Float32Array.from(goals!, (at) => at[axis]!)])),
  };
  return {
    document: parseDocument(JSON.stringify({ flockwright: 1, seed, timeStep: 0.1, world, nodes })),
    start: new Map([['walkers', walkers]]),
    goals: goals!,
  };
}
