import { passShaders } from '../../src/backends/gpu/glsl';
import { interpreterBackend } from '../../src/backends/interpreter/interpreter';
import { setInput } from '../../src/document/edits';
import type { GraphDocument, GraphNode } from '../../src/document/types';
import type { Backend } from '../../src/ir/executor';
import { STRIDE } from '../../src/ir/instances';
import { cpuBackend } from '../../src/simulation/cpu';
import { bitonicGrid } from '../baselines/bitonic-grid';
import { threeAllPairs } from '../baselines/three-all-pairs';
import { typedArrayGrid } from '../baselines/typed-arrays';
import { yukaFlock } from '../baselines/yuka';
import { atMostRow, fasterRow, milliseconds, type Row } from '../report';
import { checkAgreement, elapsed, median, onTwoThreads, ours, race, type Ours, type Trial } from '../timing';
import { seededRandom, threeRules, workloadOf, type Workload } from '../workload';

const MILLION = 1_048_576;
const flock = (workload: Workload, backend: Backend): Ours => ours(threeRules(workload), backend, workload.start);
const labelOf = (backend: Backend): string => (backend.name === 'gpu' ? 'GPU' : 'CPU');

function onEachFastBackend(trial: (backend: Backend, label: string) => Row[]): Trial {
  return (gpu) => [cpuBackend(), ...(gpu ? [gpu] : [])].flatMap((backend) => trial(backend, labelOf(backend)));
}

const TRIALS: Readonly<Record<string, Trial>> = {
  // First, so that it is not charged for collecting the other trials' garbage.
  edit() {
    const document = fiftyNodes();
    const { simulation } = ours(document, cpuBackend());
    const steering = (document.nodes.birds!.inputs!.steering as { from: string[] }).from;
    const edits = Array.from({ length: 21 }, (_, turn) => {
      const unwired = setInput(document, 'birds', 'steering', { from: steering.toSpliced(turn % steering.length, 1) });
      // Or the engine would know the code of an earlier turn again.
      const rewired = setInput(unwired, 'link36', 'b', { from: `link${turn}` });
      const toStep = elapsed(() => {
        simulation.update(rewired);
        simulation.advice();
        simulation.step();
      });
      return { toStep, program: simulation.plan.step };
    });
    const toShaders = edits.map(({ program }) =>
      elapsed(() => program.passes.map((pass) => passShaders(program, pass))),
    );
    return [
      atMostRow(
        'Rewiring a 50-node graph, to its warnings and its first step on the CPU',
        median(edits.map(({ toStep }) => toStep)),
        20,
        ' ms',
      ),
      { what: 'Writing its GLSL, which a run on the CPU does not wait for', measured: milliseconds(median(toShaders)) },
    ];
  },

  javascript() {
    const workload = workloadOf(65_536);
    const contenders = [flock(workload, cpuBackend()), typedArrayGrid(workload)] as const;
    checkAgreement('The JavaScript loop', ...contenders);
    return [
      fasterRow('One thread against a hand-written typed-array grid loop, 65,536 agents', ...race(...contenders), 2),
    ];
  },

  async threads() {
    const workload = workloadOf(65_536);
    const two = await onTwoThreads(threeRules(workload), workload.start);
    return two
      ? [fasterRow('Two threads against one, 65,536 agents', ...race(two, flock(workload, cpuBackend())), 1.6)]
      : [];
  },

  yuka() {
    const workload = workloadOf(4096);
    const [cpu, interpreter, yuka] = race(
      flock(workload, cpuBackend()),
      flock(workload, interpreterBackend),
      yukaFlock(workload),
    );
    return [
      fasterRow('CPU against Yuka with its cell index, 4,096 agents', cpu, yuka, 20),
      fasterRow('Interpreter against Yuka, 4,096 agents', interpreter, yuka, 1),
    ];
  },

  allPairs(gpu) {
    if (!gpu) return [];
    const workload = workloadOf(16_384);
    const contenders = [flock(workload, gpu), threeAllPairs(workload)] as const;
    checkAgreement('The all-pairs shader', ...contenders);
    return [
      fasterRow(
        "GPU against all pairs on three.js's GPUComputationRenderer, 16,384 agents",
        ...race(...contenders),
        40,
      ),
    ];
  },

  bitonic(gpu) {
    if (!gpu) return [];
    const workload = workloadOf(65_536);
    const graph = flock(workload, gpu);
    const baseline = bitonicGrid(workload, gpu.device);
    checkAgreement('The bitonic grid', graph, baseline);
    const before = gpu.device.passes;
    graph.step();
    const passes = gpu.device.passes - before;
    const [our, their, quarter] = race(graph, baseline, flock(workloadOf(16_384), gpu));
    return [
      fasterRow('GPU against a hand-written grid with a bitonic sort, 65,536 agents', our, their, 1.8),
      atMostRow('GPU passes a step, 65,536 agents', passes, 50, ''),
      atMostRow('GPU cost of 65,536 agents against 16,384', our / quarter, 6, '×'),
    ];
  },

  million: onEachFastBackend((backend, label) => {
    const large = flock(workloadOf(MILLION), backend);
    large.step();
    const bytes = large.simulation.memoryBytes() / MILLION + STRIDE.plain * 4;
    const [many, few] = race(large, flock(workloadOf(16_384), backend));
    const times = `${milliseconds(many)} and ${milliseconds(few)} a step: `;
    return [
      atMostRow(`${label} cost an agent, 1,048,576 against 16,384`, many / few / 64, 2, '×', times),
      atMostRow(
        `${label} memory an agent at 1,048,576, with its instance for drawing`,
        Math.round(bytes),
        256,
        ' bytes',
      ),
    ];
  }),

  clumped: onEachFastBackend((backend, label) => {
    const clump = workloadOf(16_384, 400);
    const { side } = workloadOf(16_384);
    const [time] = race(flock({ ...clump, side }, backend));
    return [{ what: `${label}, 16,384 agents in one clump, 400 neighbours each`, measured: milliseconds(time) }];
  }),

  sparse: onEachFastBackend((backend, label) => {
    const contender = ours(
      { ...threeRules({ count: 65_536, side: 1 }), world: { size: [1e5, 1e5, 1e5], edges: 'open' } },
      backend,
    );
    contender.step();
    const bytes = Math.round(contender.simulation.memoryBytes() / 65_536);
    return [
      {
        what: `${label}, 65,536 agents in an open world 100 km across`,
        measured: `${milliseconds(race(contender)[0])}, ${bytes} bytes an agent`,
      },
    ];
  }),

  hawks: onEachFastBackend((backend, label) => {
    const workload = workloadOf(50_000);
    const hunting: Record<string, GraphNode> = {
      prey: { type: 'neighbours', inputs: { radius: 30, species: { from: 'birds' } } },
      chase: { type: 'cohesion', inputs: { neighbours: { from: 'prey' } } },
      hawks: { type: 'species', inputs: { count: 5, steering: { from: 'chase' } } },
      threats: { type: 'neighbours', inputs: { radius: 15, species: { from: 'hawks' } } },
      flee: { type: 'separation', inputs: { neighbours: { from: 'threats' }, distance: 15 } },
    };
    const [hunted, alone] = race(
      ours(threeRules(workload, hunting, ['flee']), backend),
      ours(threeRules(workload), backend),
    );
    return [
      {
        what: `${label}, five hawks among 50,000 birds`,
        measured: `${milliseconds(hunted)}, against ${milliseconds(alone)} without them`,
      },
    ];
  }),

  obstacles: onEachFastBackend((backend, label) => {
    const [few, many] = race(ours(obstacleField(40), backend), ours(obstacleField(4000), backend));
    return [
      {
        what: `${label}, 16,384 agents avoiding 40 columns, and 4,000 at the same spacing`,
        measured: `${milliseconds(few)} and ${milliseconds(many)}`,
      },
    ];
  }),
};

function obstacleField(columns: number): GraphDocument {
  const side = Math.sqrt(columns) * 20;
  const random = seededRandom(columns);
  const nodes: Record<string, GraphNode> = {};
  for (let index = 0; index < columns; index++)
    nodes[`c${index}`] = { type: 'column', inputs: { base: [(random() - 0.5) * side, 0, (random() - 0.5) * side] } };
  const avoid = { type: 'avoid', inputs: { obstacles: { from: Object.keys(nodes) } } };
  const birds = { type: 'species', inputs: { count: 16_384, steering: { from: 'avoid' } } };
  return { flockwright: 1, world: { size: [side, 30, side], edges: 'bounce' }, nodes: { ...nodes, avoid, birds } };
}

/** The three rules, five more behaviours with their obstacles and path, and a long chain of maths. */
function fiftyNodes(): GraphDocument {
  const nodes: Record<string, GraphNode> = {
    seek: { type: 'seek' },
    wander: { type: 'wander' },
    flee: { type: 'player-flee' },
    ball: { type: 'sphere' },
    post: { type: 'column' },
    avoid: { type: 'avoid', inputs: { obstacles: { from: ['ball', 'post'] } } },
    path: { type: 'path' },
    follow: { type: 'path-follow', inputs: { path: { from: 'path' } } },
    link0: { type: 'self' },
  };
  const kinds = ['add', 'multiply', 'maximum', 'subtract'];
  for (let link = 1; link <= 36; link++)
    nodes[`link${link}`] = { type: kinds[link % 4]!, inputs: { a: { from: `link${link - 1}` }, b: 0.5 } };
  return threeRules({ count: 2000, side: 60 }, nodes, ['seek', 'wander', 'flee', 'avoid', 'follow', 'link36']);
}

export default TRIALS;
