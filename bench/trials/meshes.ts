import { library } from '../../nodes';
import { packMesh } from '../../src/document/packed-mesh';
import type { GraphDocument, GraphNode } from '../../src/document/types';
import { fetchCode } from '../../src/sdk/on-demand';
import { cpuBackend } from '../../src/simulation/cpu';
import { atMostRow, milliseconds } from '../report';
import { batched, elapsed, ours, race, type Trial } from '../timing';
import { townMesh } from '../town-mesh';
import { seededRandom } from '../workload';

const SIDE = 126;
/** Those that start against a wall have left it by then. */
const WARM_STEPS = 100;
const BATCH = 5;

/** Avoid is all that steers them, so that no other rule hides its cost. */
export function birdsAmong(obstacles: Record<string, GraphNode>): GraphDocument {
  const avoid = { type: 'avoid', inputs: { obstacles: { from: Object.keys(obstacles) } } };
  const birds = { type: 'species', inputs: { count: 10_000, minSpeed: 4, steering: { from: 'avoid' } } };
  return { flockwright: 1, world: { size: [SIDE, 30, SIDE], edges: 'bounce' }, nodes: { ...obstacles, avoid, birds } };
}

export function columns(): Record<string, GraphNode> {
  const random = seededRandom(40);
  const column = (): GraphNode => ({
    type: 'column',
    inputs: { base: [(random() - 0.5) * SIDE, 0, (random() - 0.5) * SIDE] },
  });
  return Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`c${index}`, column()]));
}

export function town(): Record<string, GraphNode> {
  return { town: { type: 'mesh', inputs: { file: { name: 'town.glb', data: packMesh(townMesh(SIDE)) } } } };
}

const TRIALS: Readonly<Record<string, Trial>> = {
  async mesh(gpu) {
    await fetchCode(library, ['mesh']);
    const scene = birdsAmong(town());
    const ready = elapsed(() => {
      const first = ours(scene, cpuBackend());
      first.step();
      first.simulation.dispose();
    });
    const costs = [cpuBackend(), ...(gpu ? [gpu] : [])].map((backend) => {
      const both = [ours(scene, backend), ours(birdsAmong(columns()), backend)] as const;
      for (const { simulation } of both) simulation.step(backend === gpu ? BATCH : WARM_STEPS);
      const [mesh, plain] = race(batched(both[0], BATCH), batched(both[1], BATCH));
      const what = `${backend === gpu ? 'GPU' : 'CPU'} cost of 10,000 birds that avoid 200,000 triangles, against 40 columns`;
      return atMostRow(
        what,
        mesh / plain,
        3,
        '×',
        `${milliseconds(mesh / BATCH)} and ${milliseconds(plain / BATCH)}: `,
      );
    });
    return [...costs, atMostRow('That scene, from its graph to its first step', ready / 1000, 3, ' s')];
  },
};

export default TRIALS;
