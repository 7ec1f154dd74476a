import type { Check, Part } from '../check';
import { loneWalker, roundTheCorner } from '../crowd-scenes';
import { CORRIDOR, DOORS, SINGLE_FILE } from '../pedestrian-figures';
import { corridor, counterflow, doorBothWays, doorFlow, singleFile } from '../pedestrian-scenes';

const SEEDS = [1, 2, 3];
/** What leads the walkers, and the length of the passage in metres. */
const GUIDES = [
  ['door', 'aimed at the door', 2.8],
  ['beyond', 'aimed far beyond', 2.8],
  ['grid-planner', 'led by a Grid Planner', 2.8],
  ['roadmap', 'led by a Roadmap', 0.3],
] as const;

function* checkPedestrians(): Generator<Check | string> {
  const overlaps: number[] = [];
  const onEachSeed = <Run extends { overlap: number }>(run: (seed: number) => Run): Run[] => {
    const runs = SEEDS.map(run);
    overlaps.push(...runs.map(({ overlap }) => overlap));
    return runs;
  };
  const listed = (values: number[]): string => values.map((value) => value.toFixed(2)).join(' ');

  for (const [guide, described, depth] of GUIDES) {
    for (const [width, measured] of DOORS) {
      const flows = onEachSeed((seed) => doorFlow(width, { seed, guide, depth })).map(({ flow }) => flow);
      yield {
        passed: flows.every((flow) => Math.abs(flow / measured - 1) <= 0.15),
        report: `Door of ${width.toFixed(1)} m, ${described}: ${listed(flows)} people a second (within 15% of ${measured.toFixed(2)})`,
      };
    }
  }
  for (const [density, measured] of CORRIDOR) {
    const speeds = onEachSeed((seed) => corridor(density, { seed })).map(({ speed }) => speed);
    yield {
      passed: speeds.every((speed) => Math.abs(speed - measured) <= 0.15),
      report: `Corridor at ${density} people a m²: ${listed(speeds)} m/s (within 0.15 of ${measured})`,
    };
  }
  for (const width of [0.5, 0.8]) {
    for (const [density, low, high] of SINGLE_FILE) {
      const speeds = onEachSeed((seed) => singleFile(density, { seed }, width)).map(({ speed }) => speed);
      yield {
        passed: speeds.every((speed) => speed >= low && speed <= high),
        report: `Single file ${width} m wide, at ${density} people a metre: ${listed(speeds)} m/s (${low}–${high})`,
      };
    }
  }
  const { seconds } = loneWalker('pedestrian');
  yield { passed: seconds >= 26 && seconds <= 34, report: `RiMEA 1: 40 m in ${seconds.toFixed(1)} s (26–34)` };
  const corner = roundTheCorner('pedestrian');
  yield {
    passed: corner.seconds < Infinity && corner.clearance >= 0,
    report: `RiMEA 6: 20 people round the corner in ${corner.seconds.toFixed(1)} s, and none through a wall`,
  };
  for (const density of [0.5, 1, 1.5, 2]) {
    const runs = onEachSeed((seed) => counterflow(density, { seed }));
    yield {
      passed: runs.every(({ inLanes }) => inLanes > 0.75),
      report: `Counterflow at ${density} people a m²: ${listed(runs.map(({ inLanes }) => inLanes))} in lanes (over 0.75; mixed is 0.5), at ${listed(runs.map(({ speed }) => speed))} m/s`,
    };
  }
  for (const width of [0.7, 1, 1.4]) {
    const runs = onEachSeed((seed) => doorBothWays(width, { seed }));
    yield {
      passed: runs.every(({ seconds: taken, pause }) => taken < Infinity && pause < 15),
      report: `Door of ${width} m both ways: 40 through in ${listed(runs.map((run) => run.seconds))} s, with no pause over ${Math.max(...runs.map(({ pause }) => pause)).toFixed(1)} s (under 15)`,
    };
  }
  const worst = Math.max(...overlaps);
  yield {
    passed: worst <= 0.1,
    report: `The worst overlap in all those: ${worst.toFixed(3)} of two radii (at most 0.1)`,
  };
}

export default { needsFolder: false, check: checkPedestrians } satisfies Part;
