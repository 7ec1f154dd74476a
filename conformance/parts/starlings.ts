import text from '../../graphs/starlings-over-rome.json?raw';
import { setInput } from '../../src/document/edits';
import { parseDocument } from '../../src/document/parse';
import type { GraphDocument } from '../../src/document/types';
import { distanceBetween, tripleAt } from '../../src/geometry/vectors';
import { measure } from '../../src/simulation/measures';
import { Simulation } from '../../src/simulation/simulation';
import { describeBand, isWithin, type Band, type Check, type Part } from '../check';

// Flocks over a roost in Rome (Ballerini et al. 2008; Cavagna et al. 2010), as a public reproduction quotes them. Each
// band is the figure with twice its spread, or its range.
const ROME: Readonly<Record<string, Band>> = {
  flatness: { over: 2, under: 3.6 },
  elongation: { over: 3.6, under: 7.6 },
  levelness: { over: 0.85 },
  polarisation: { over: 0.9 },
  nearestNeighbour: { over: 0.68, under: 1.51 },
  speed: { over: 6.9, under: 15.2 },
};
/** In m/s through the flock. The band is our own: from half to twice the 13 m/s that is usually quoted. */
const WAVE_SPEED: Band = { over: 6.5, under: 26 };
const SEEDS = [1, 2, 3];
const LONGEST_WAIT_SECONDS = 60;
const WAVE_SECONDS = 6;
/** So long after that, the wave must have ended, and not be going round the flock. */
const QUIET_SECONDS = 4;

export default { needsFolder: false, check: checkStarlings } satisfies Part;

function* checkStarlings(): Generator<Check> {
  for (const seed of SEEDS) {
    const document = { ...parseDocument(text), seed };
    yield* checkShape(document, 20, 120);
    yield checkWave(document);
  }
}

function starlingsIn(simulation: Simulation): number {
  return simulation.species.findIndex(({ name }) => name === 'starlings');
}

/** The medians of one look a second. */
export function checkShape(document: GraphDocument, from: number, to: number): Check[] {
  const simulation = new Simulation(document);
  const looks = Array.from({ length: to - from + 1 }, (_, second) => {
    simulation.step(Math.round((from + second) / document.timeStep!) - simulation.steps);
    return measure(simulation, starlingsIn(simulation), Object.keys(ROME));
  });
  simulation.dispose();
  return Object.entries(ROME).map(([name, band]) => {
    const median = looks.map((look) => look[name]!).toSorted((a, b) => a - b)[looks.length >> 1]!;
    return {
      passed: isWithin(median, band),
      report: `Starlings, seed ${document.seed}: ${name} ${median.toFixed(2)} (${describeBand(band)})`,
    };
  });
}

/** Once one bird has seen the falcon no other can, so each later roll has been passed on from there. */
export function checkWave(document: GraphDocument): Check {
  const simulation = new Simulation(document);
  const index = starlingsIn(simulation);
  const ages = (): Float32Array =>
    simulation.values(index)[simulation.species[index]!.plan.values.findIndex(({ name }) => name === 'alarm/age')]!;
  while (!ages().includes(0) && simulation.time < LONGEST_WAIT_SECONDS) simulation.step();
  const first = ages().indexOf(0);
  const start = simulation.time;
  simulation.update(setInput(document, 'threats', 'radius', 0));

  const rolls = new Map<number, { seconds: number; metres: number }>();
  while (first >= 0 && simulation.time < start + WAVE_SECONDS) {
    simulation.step();
    const { positions } = simulation.agents(index);
    ages().forEach((age, bird) => {
      if (age > 0 || rolls.has(bird)) return;
      const metres = distanceBetween(tripleAt(positions, bird * 3), tripleAt(positions, first * 3));
      rolls.set(bird, { seconds: simulation.time - start, metres });
    });
  }
  const reached = rolls.size / ages().length;
  simulation.step(Math.round(QUIET_SECONDS / document.timeStep!));
  const stillRolling = ages().filter((age) => age < 1).length / ages().length;
  simulation.dispose();
  const { slope, correlation } = lineThrough([...rolls.values()].map(({ seconds, metres }) => [seconds, metres]));
  return {
    passed: reached > 0.9 && stillRolling < 0.02 && correlation > 0.8 && isWithin(slope, WAVE_SPEED),
    report:
      `Starlings, seed ${document.seed}: a wave reaches ${(reached * 100).toFixed(0)}% (over 90), ` +
      `at ${slope.toFixed(1)} m/s (${describeBand(WAVE_SPEED)}); ` +
      `distance from the strike and time correlate at ${correlation.toFixed(2)} (over 0.8); ` +
      `${(stillRolling * 100).toFixed(0)}% still roll afterwards (under 2)`,
  };
}

function lineThrough(points: readonly (readonly [number, number])[]): { slope: number; correlation: number } {
  const mean = (of: (x: number, y: number) => number): number =>
    points.reduce((sum, [x, y]) => sum + of(x, y), 0) / points.length;
  const meanX = mean((x) => x);
  const meanY = mean((_, y) => y);
  const spreadX = mean((x) => (x - meanX) ** 2);
  const spreadY = mean((_, y) => (y - meanY) ** 2);
  const shared = mean((x, y) => (x - meanX) * (y - meanY));
  return { slope: shared / spreadX, correlation: shared / Math.sqrt(spreadX * spreadY) };
}
