import { setInput } from '../../src/document/edits';
import type { GraphDocument, GraphNode } from '../../src/document/types';
import { cpuBackend } from '../../src/simulation/cpu';
import { atMostRow, milliseconds, type Row } from '../report';
import { batched, ours, race, type Ours, type Trial } from '../timing';
import { threeRules, workloadOf } from '../workload';

function timesRow(what: string, [first, second]: readonly [number, number], most: number): Row {
  return atMostRow(what, first / second, most, '×', `${milliseconds(first)} against ${milliseconds(second)}: `);
}

function fadedFlock(isWired: boolean): GraphDocument {
  const keys = [0, 1000, 1001].map((time) => [time, +(time > 1000)]);
  const nodes: Record<string, GraphNode> = {
    flock: { type: 'flock', inputs: { nearest: 7 } },
    keys: { type: 'keyframes', inputs: { keys } },
    faded: { type: 'weighted-sum', inputs: { forces: { from: 'flock' }, weight: { from: 'keys' } } },
    birds: { type: 'species', inputs: { count: 3000, ...(isWired && { steering: { from: 'faded' } }) } },
  };
  return { flockwright: 1, world: { size: [10, 10, 10] }, nodes };
}

const TRIALS: Readonly<Record<string, Trial>> = {
  faded() {
    const steps = 100;
    const [faded, unwired] = race(
      ...[true, false].map((isWired) => batched(ours(fadedFlock(isWired), cpuBackend()), steps)),
    );
    const what = '3,000 close birds whose Flock of the nearest 7 is keyframed to weight 0, against it unwired';
    return [timesRow(what, [faded! / steps, unwired! / steps], 2)];
  },

  nearest() {
    const inRange = (neighbours: number): Ours => {
      const workload = workloadOf(65_536, neighbours);
      return ours(setInput(threeRules(workload), 'near', 'nearest', 7), cpuBackend(), workload.start);
    };
    return [
      timesRow('The nearest 7 of 400 in range, against of 20, 65,536 agents', race(inRange(400), inRange(20)), 3),
    ];
  },
};

export default TRIALS;
