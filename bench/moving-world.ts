// Walkers who cross a square world, while a game moves things in it.

import type { Json, Triple } from '../src/document/types';
import { seededRandom } from '../src/geometry/random';
import type { Solid } from '../src/ir/scene';
import type { Flock } from '../src/runtime/flock';

export interface Crossing {
  readonly planner: 'grid-planner' | 'roadmap';
  readonly count?: number;
  readonly width?: number;
  /** Still ones: Column nodes, and boxes that the game lists with those that it moves. */
  readonly columns?: number;
  readonly houses?: number;
  /** Hills, with thousands of trees. */
  readonly hasForest?: boolean;
  /** Whether ORCA and Avoid heed the obstacles too. */
  readonly isCrowd?: boolean;
}

/** Its obstacles are the game's, and the Box `crate`, whose centre is the Parameter `crateAt`. The Target `there` is the goal. */
export function crossing({ planner, count = 2000, width = 300, columns = 0, hasForest, isCrowd }: Crossing): object {
  const random = seededRandom(1);
  const anywhere = (): number => (random() - 0.5) * width * 0.8;
  const still = Array.from({ length: columns }, (_, at): [string, Json] => [
    `column${at}`,
    { type: 'column', inputs: { base: [anywhere(), 0, anywhere()], radius: 1.2 } },
  ]);
  const obstacles = { from: ['game', 'crate', ...still.map(([id]) => id), ...(hasForest ? ['land'] : [])] };
  const edge = width * 0.4;
  const outline = [[-edge, -edge], [edge, -edge], [edge, edge], [-edge, edge]]; // prettier-ignore
  const land = {
    hill: { type: 'hills', inputs: { outline, height: 4 } },
    wood: { type: 'forest', inputs: { outline } },
    land: { type: 'terrain', inputs: { features: { from: ['hill', 'wood'] } } },
  };
  const crowd = {
    orca: { type: 'orca', inputs: { velocity: { from: 'plan.velocity' }, obstacles } },
    avoid: { type: 'avoid', inputs: { obstacles, lookAhead: 2, weight: 0.1 } },
  };
  const steering = { from: isCrowd ? ['orca', 'avoid'] : ['plan'] };
  const nodes = {
    ...Object.fromEntries(still),
    ...(hasForest && land),
    ...(isCrowd && crowd),
    game: { type: 'game-obstacles' },
    crateAt: { type: 'parameter', inputs: { value: -width / 10 } },
    place: { type: 'combine', inputs: { x: { from: 'crateAt' }, y: 1, z: width / 5 } },
    crate: { type: 'box', inputs: { centre: { from: 'place' }, size: [4, 2, 4] } },
    there: { type: 'target', inputs: { position: [width * 0.45, 0, 0] } },
    goal: { type: 'goal', inputs: { position: { from: 'there' }, spread: width / 30 } },
    weight: { type: 'parameter', inputs: { value: 4 } },
    plan: { type: planner, inputs: { goals: { from: 'goal' }, obstacles, weight: { from: 'weight' } } },
    walkers: { type: 'species', inputs: { count, movement: 'walk', maxSpeed: 2, steering } },
  };
  return {
    flockwright: 1,
    seed: 1,
    world: { dimensions: 2, size: [width, 20, width], edges: 'bounce' },
    nodes,
  };
}

export function boxAt(x: number, z: number, half: Triple = [2, 1, 2], yaw = 0): Solid {
  return { shape: 'box', centre: [x, 1, z], half, yaw };
}

export function housesOf({ houses = 0, width = 300 }: Crossing): Solid[] {
  const random = seededRandom(2);
  const anywhere = (): number => (random() - 0.5) * width * 0.8;
  return Array.from({ length: houses }, () => boxAt(anywhere(), anywhere(), [0.6, 1, 0.4], random() * 3));
}

/** What a game does before each step. `still` is what it lists besides. */
export type Change = (flock: Flock, step: number, still: readonly Solid[]) => void;

const listing =
  (solidsAt: (step: number) => Solid[]): Change =>
  (flock, step, still) =>
    flock.setObstacles([...still, ...solidsAt(step)]);

export const CHANGES = {
  'a box that moves 1 cm a step': listing((step) => [boxAt(step * 0.01, 0)]),
  'a Box node that a parameter moves': (flock, step) => flock.setParameter('crateAt', step * 0.01),
  'a Box node that setInput turns and grows'(flock, step) {
    flock.setInput('crate', 'turn', step * 0.5);
    flock.setInput('crate', 'size', [4 + step * 0.01, 2, 4]);
  },
  'a cart at 10 m/s': listing((step) => [boxAt(Math.abs(((step * 0.2) % 200) - 100) - 50, 0)]),
  'ten moving boxes': listing((step) =>
    Array.from({ length: 10 }, (_, at) => boxAt(step * 0.03 - at * 5, at * 12 - 60)),
  ),
  'a wall that comes and goes': listing((step) => (step % 200 < 100 ? [] : [boxAt(30, 0, [0.2, 1, 20])])),
  'a goal that moves': (flock, step) => flock.setTarget('there', [flock.world.size[0] * 0.45, 0, step * 0.03]),
} satisfies Record<string, Change>;
