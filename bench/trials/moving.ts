import type { Flock } from '../../src/runtime/flock';
import { loadFlock } from '../../src/runtime/load';
import { CHANGES, crossing, housesOf, type Change, type Crossing } from '../moving-world';
import { atMostRow, milliseconds, type Row } from '../report';
import { elapsed, median, type Trial } from '../timing';

const TITLES = { 'grid-planner': 'Grid Planner', roadmap: 'Roadmap' } as const;
const STEPS = 200;
/** The run repeats exactly, so the least of each step's times is its own, whatever else the machine did. */
const RUNS = 2;
const CALLS = 2000;

const orders: Change = (flock, step) => {
  for (let id = 0; step === 10 && id < 40; id++)
    flock.order(id, [Math.sin(id * 2.4) * 120, 0, Math.cos(id * 1.7) * 120]);
};

/** A step includes the game's calls before it. */
async function changeRows(scene: Crossing, where: string, changes: Readonly<Record<string, Change>>): Promise<Row[]> {
  const flock = await loadFlock(crossing(scene));
  const still = housesOf(scene);
  flock.setObstacles(still);
  flock.step(30);
  const start = flock.snapshot();
  const timeOf = (change: Change): { mean: number; longest: number } => {
    const times = Array<number>(STEPS).fill(Infinity);
    for (let run = 0; run < RUNS; run++) {
      flock.restore(start);
      for (let step = 0; step < STEPS; step++)
        times[step] = Math.min(
          times[step]!,
          elapsed(() => (change(flock, step, still), flock.step())),
        );
    }
    return { mean: times.reduce((sum, time) => sum + time) / STEPS, longest: Math.max(...times) };
  };
  const atRest = timeOf(() => {}).mean;
  const rows = Object.entries(changes).map(([name, change]): Row => {
    const { mean, longest } = timeOf(change);
    return {
      what: `2,000 walkers with a ${TITLES[scene.planner]}${where}: a step with ${name}, against a still world`,
      measured: `${milliseconds(mean)} against ${milliseconds(atRest)}: ${(mean / atRest).toFixed(2)}×; the longest ${milliseconds(longest)}`,
      target: 'at most 3×, and 8 ms',
      isMet: mean <= atRest * 3 && longest <= 8,
    };
  });
  flock.dispose();
  return rows;
}

async function settingRows(): Promise<Row[]> {
  const flock = await loadFlock(crossing({ planner: 'roadmap', count: 10, columns: 1000, isCrowd: true }));
  flock.step();
  const calls: Record<string, (flock: Flock, turn: number) => void> = {
    'a target': (each, turn) => each.setTarget('there', [turn * 1e-3, 0, 0]),
    'a parameter': (each, turn) => each.setParameter('weight', 4 + turn * 1e-4),
  };
  const rows = Object.entries(calls).map(([what, call]) => {
    // Asking for the species has what was set put into effect.
    const round = (): void =>
      void Array.from({ length: CALLS }, (_, turn) => (call(flock, turn), flock.species.length));
    const time = median(Array.from({ length: 5 }, () => elapsed(round) / CALLS));
    return {
      ...atMostRow(`Setting ${what} in a graph of 1,000 nodes`, time, 0.05, ' ms'),
      measured: milliseconds(time),
    };
  });
  flock.dispose();
  return rows;
}

const BOX = 'a box that moves 1 cm a step';

const TRIALS: Readonly<Record<string, Trial>> = {
  async moving() {
    const rows: Row[] = [];
    for (const planner of ['grid-planner', 'roadmap'] as const)
      rows.push(...(await changeRows({ planner }, '', { ...CHANGES, '40 orders given at once': orders })));
    const town = { planner: 'grid-planner', houses: 2000 } as const;
    return [...rows, ...(await changeRows(town, ' among 2,000 still boxes', { [BOX]: CHANGES[BOX] }))];
  },
  setting: settingRows,
};

export default TRIALS;
