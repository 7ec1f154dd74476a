import type { GraphDocument, GraphNode, Pair } from '../src/document/types';
import { from } from '../src/sdk';
import type { StartAgents } from '../src/simulation/agents';

/** One step, with its answer. The plane's (x, y) is the world's (x, z). */
export interface OrcaCase {
  readonly id?: string;
  readonly timeStep: number;
  readonly timeHorizon: number;
  readonly timeHorizonObst: number;
  readonly neighborDist: number;
  readonly maxNeighbors: number;
  readonly agents: readonly {
    readonly position: Pair;
    readonly velocity: Pair;
    readonly prefVelocity: Pair;
    readonly radius: number;
    readonly maxSpeed: number;
  }[];
  readonly obstacles?: readonly (readonly Pair[])[];
  readonly expected: readonly Pair[];
}

const ATTRIBUTES = ['radius', 'top', 'east', 'south'];

/** The graph and the start file that a user would make for a case. */
export function runOf(given: OrcaCase): {
  document: GraphDocument;
  start: Map<string, StartAgents>;
  player: undefined;
} {
  const { agents, obstacles = [] } = given;
  // A polygon takes three points, and a repeated one changes nothing.
  const blocks = obstacles.map((points, index): [string, GraphNode] => [
    `block${index}`,
    { type: 'polygon', inputs: { outline: [...points, points[0]!] } },
  ]);
  const nodes: GraphDocument['nodes'] = {
    ...Object.fromEntries(blocks),
    ...Object.fromEntries(ATTRIBUTES.map((name) => [name, { type: 'attribute', inputs: { name } }])),
    preferred: { type: 'combine', inputs: { x: from('east'), z: from('south') } },
    safe: {
      type: 'orca',
      inputs: {
        velocity: from('preferred'),
        obstacles: { from: blocks.map(([id]) => id) },
        horizon: given.timeHorizon,
        obstacleHorizon: given.timeHorizonObst,
        range: given.neighborDist,
        nearest: Math.min(given.maxNeighbors, agents.length),
        sway: 0,
      },
    },
    walkers: { type: 'species', inputs: { steering: from('safe'), radius: from('radius'), maxSpeed: from('top') } },
  };
  const values = agents.map(({ radius, maxSpeed, prefVelocity }) => [radius, maxSpeed, ...prefVelocity]);
  const vectors = (name: 'position' | 'velocity'): Float32Array =>
    Float32Array.from(agents.flatMap((agent) => [agent[name][0], 0, agent[name][1]]));
  const walkers = {
    ids: Uint32Array.from(agents.keys()),
    positions: vectors('position'),
    velocities: vectors('velocity'),
    attributes: new Map(ATTRIBUTES.map((name, at) => [name, Float32Array.from(values, (row) => row[at]!)])),
  };
  return {
    document: { flockwright: 1, timeStep: given.timeStep, world: { dimensions: 2, edges: 'open' }, nodes },
    start: new Map([['walkers', walkers]]),
    player: undefined,
  };
}
