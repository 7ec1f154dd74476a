import { valuesIn } from '../../src/ir/cells';
import { cpuBackend } from '../../src/simulation/cpu';
import { slimeLoop } from '../baselines/slime-loop';
import { fasterRow, milliseconds } from '../report';
import { slimeGraph, slimeStart } from '../slime';
import { batched, onTwoThreads, ours, race, type Ours, type Trial } from '../timing';

const AGENTS = 100_000;
/** Steps before the timing, in which the veins form. */
const FORMING = 100;
const STEPS = 10;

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
  async slime(gpu) {
    const start = slimeStart(AGENTS);
    const styles = ['vectors', 'angles'] as const;
    for (const style of styles) checkSlime(ours(slimeGraph(), cpuBackend(), start), slimeLoop(start, style));
    const two = await onTwoThreads(slimeGraph(), start);
    const loops = styles.map((style) => slimeLoop(start, style));
    const contenders = [ours(slimeGraph(), cpuBackend(), start), ...loops, ...(two ? [two] : [])];
    for (const contender of contenders) for (let step = 0; step < FORMING; step++) contender.step();
    const times = race(...contenders.map((contender) => batched(contender, STEPS))).map((time) => time / STEPS);
    const [one, vectors, angles, shared] = times as [number, number, number, number?];
    const slime = '100,000 slime agents on a field of 512 × 512';
    const against = `against a hand-written typed-array loop with no trigonometry, ${slime}`;
    return [
      ...(shared ? [fasterRow(`Two threads ${against}`, shared, vectors, 2)] : []),
      fasterRow(shared ? 'The same on one thread' : `One thread ${against}`, one, vectors, 2),
      fasterRow('One thread against that loop with an angle for each agent, as it is usually written', one, angles, 2),
      ...(gpu ? [{ what: `GPU, ${slime}`, measured: milliseconds(race(ours(slimeGraph(), gpu, start))[0]) }] : []),
    ];
  },
};

export default TRIALS;
