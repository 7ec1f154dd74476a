import { parseDocument } from '../../src/document/parse';
import { Simulation } from '../../src/simulation/simulation';
import { LARGE_GRAPHS } from '../large-graphs';
import { OVERSIZED, refusalOf } from '../oversized';
import { atMostRow, milliseconds } from '../report';
import { elapsed, type Trial } from '../timing';

const SIZES = [50, 500, 5000];

function openingTime(text: string): number {
  return elapsed(() => {
    const simulation = new Simulation(parseDocument(text));
    simulation.step();
    simulation.dispose();
  });
}

const TRIALS: Readonly<Record<string, Trial>> = {
  async limits() {
    let slowest = { name: '', time: 0 };
    for (const [name, input] of Object.entries(OVERSIZED)) {
      const text = input.make();
      const start = performance.now();
      if (!(await refusalOf(input, text))?.includes(input.says))
        throw new Error(`No refusal names the limit for ${name}.`);
      const time = performance.now() - start;
      if (time > slowest.time) slowest = { name, time };
    }
    const what = `The slowest refusal of ${Object.keys(OVERSIZED).length} inputs past a limit: ${slowest.name}`;
    return [atMostRow(what, Math.round(slowest.time), 1000, ' ms')];
  },

  'large-graphs': () =>
    Object.entries(LARGE_GRAPHS).flatMap(([kind, make]) => {
      // Once untimed, so that the smallest does not pay for warming the engine up.
      openingTime(JSON.stringify(make(SIZES[0]!)));
      const times = SIZES.map((size) => openingTime(JSON.stringify(make(size))));
      const detail = `${times.slice(0, 2).map(milliseconds).join(', ')}, `;
      const what = `From a file of 50, 500 and 5,000 ${kind} to its first step`;
      return [
        atMostRow(what, Math.round(times[2]!), 3000, ' ms', detail),
        atMostRow('The same, 5,000 against 500', times[2]! / times[1]!, 15, '×'),
      ];
    }),
};

export default TRIALS;
