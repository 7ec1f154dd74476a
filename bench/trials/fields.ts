import { valuesIn } from '../../src/ir/cells';
import { cpuBackend } from '../../src/simulation/cpu';
import { slimeLoop } from '../baselines/slime-loop';
import { fasterRow, milliseconds } from '../report';
import { slimeGraph, slimeStart } from '../slime';
import { ours, race, type Ours, type Trial } from '../timing';

const AGENTS = 100_000;
/** Steps before the timing, in which the veins form. */
const FORMING = 100;

/** Steps both twice from their common start, and throws unless they lay the same trail and turn alike. */
function checkSlime(graph: Ours, loop: ReturnType<typeof slimeLoop>): void {
  for (const contender of [graph, loop, graph, loop]) contender.step();
  const missed = (a: Float32Array, b: Float32Array): number =>
    a.filter((value, at) => !(Math.abs(value - b[at]!) < 1e-3)).length / a.length;
  const inTrail = missed(valuesIn(graph.simulation.cells(0)), loop.trail());
  // One agent in sixteen finds the trail weakest ahead, and each side then tosses its own coin.
  const inTurns = missed(graph.velocities(), loop.velocities());
  graph.dispose();
  if (inTrail > 5e-4 || inTurns > 0.03)
    throw new Error(`A slime loop differs from the graph in ${inTrail} of the cells and ${inTurns} of the turns.`);
}

const TRIALS: Readonly<Record<string, Trial>> = {
  slime(gpu) {
    const start = slimeStart(AGENTS);
    const styles = ['vectors', 'angles'] as const;
    for (const style of styles) checkSlime(ours(slimeGraph(), cpuBackend(), start), slimeLoop(start, style));
    const contenders = [
      ours(slimeGraph(), cpuBackend(), start),
      slimeLoop(start, 'vectors'),
      slimeLoop(start, 'angles'),
    ] as const;
    for (const contender of contenders) for (let step = 0; step < FORMING; step++) contender.step();
    const [graph, vectors, angles] = race(...contenders);
    const slime = '100,000 slime agents on a field of 512 × 512';
    return [
      fasterRow(`CPU against a hand-written typed-array loop with no trigonometry, ${slime}`, graph, vectors, 2),
      fasterRow('The same, against that loop with an angle for each agent, as it is usually written', graph, angles, 2),
      ...(gpu ? [{ what: `GPU, ${slime}`, measured: milliseconds(race(ours(slimeGraph(), gpu, start))[0]) }] : []),
    ];
  },
};

export default TRIALS;
