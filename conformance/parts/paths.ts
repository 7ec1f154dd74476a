import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, win32 } from 'node:path';
import { messageOf } from '../../src/document/problems';
import { decodeText } from '../../src/document/text';
import { flowGridOf, flowTowards, type FlowGrid } from '../../src/geometry/flow-field';
import { NO_CELL } from '../../src/geometry/grid-search';
import { finish } from '../../src/simulation/work';
import type { Check, Part, Skip } from '../check';
import { readMap, readScenarios, type Scenario } from '../moving-ai';

const TOLERANCE = 1e-5;

const readText = (path: string): string => decodeText(readFileSync(path));

/** The Grid Planner's own search, against each scenario's optimal length. */
function* check(folder: string): Generator<Check | Skip> {
  const root = join(folder, 'paths');
  const names = existsSync(root) ? readdirSync(root, { recursive: true, encoding: 'utf8' }) : [];
  const files = names.filter((each) => /\.scen$/i.test(each) && !win32.basename(each).startsWith('._')).sort();
  if (files.length === 0) yield { skipped: `There is no .scen file in ${root}.` };
  for (const name of files) {
    const grids = new Map<string, FlowGrid>();
    try {
      const scenarios = readScenarios(readText(join(root, name)));
      if (scenarios.length === 0) yield { skipped: `${name} holds no scenario.` };
      for (const scenario of scenarios) {
        if (!grids.has(scenario.map)) grids.set(scenario.map, openMap(join(root, name), scenario.map));
        const { passed, report } = checkScenario(grids.get(scenario.map)!, scenario);
        yield { passed, report: `${name}, line ${scenario.line}: ${report}` };
      }
    } catch (error) {
      yield { passed: false, report: `${name}: ${messageOf(error)}` };
    }
  }
}

/** The map that a row names, beside its scenario file, or else the one that the file is named after. */
function openMap(scenarioPath: string, map: string): FlowGrid {
  const stem = scenarioPath.slice(0, -'.scen'.length);
  const path = [join(dirname(scenarioPath), win32.basename(map)), stem, `${stem}.map`].find(existsSync);
  if (path === undefined) throw new Error(`Its map ${JSON.stringify(map)} is not beside it.`);
  try {
    return finish(flowGridOf(readMap(readText(path))));
  } catch (error) {
    throw new Error(`${win32.basename(path)} cannot be read. ${messageOf(error)}`);
  }
}

function checkScenario(grid: FlowGrid, { across, down, start, goal, length: wanted }: Scenario): Check {
  const isOnMap = [start, goal].every(([x, y]) => x >= 0 && x < grid.across && y >= 0 && y < grid.down);
  if (across !== grid.across || down !== grid.down || !isOnMap)
    return { passed: false, report: `it does not fit its map of ${grid.across} × ${grid.down}` };
  const from = start[1] * across + start[0];
  const to = goal[1] * across + goal[0];
  const { next, aims } = finish(flowTowards(grid, to));
  if (next[from] === NO_CELL) return { passed: false, report: `no path, wanted ${wanted}` };
  const stepped = lengthAlong(grid, next, from, to);
  const straight = lengthAlong(grid, aims, from, to);
  return {
    passed: Math.abs(stepped - wanted) <= wanted * TOLERANCE && straight <= stepped * (1 + TOLERANCE),
    report: `${stepped.toFixed(5)}, wanted ${wanted}; ${straight.toFixed(2)} at any angle`,
  };
}

/** Follows links from cell to cell. A way that touches a wall, or that never arrives, is infinitely long. */
function lengthAlong({ across, costs }: FlowGrid, links: Int32Array, from: number, to: number): number {
  let length = 0;
  for (let at = from, turns = 0; at !== to; at = links[at]!) {
    if (links[at] === NO_CELL || ++turns > costs.length) return Infinity;
    const x = at % across;
    const y = Math.floor(at / across);
    const runX = (links[at]! % across) - x;
    const runY = Math.floor(links[at]! / across) - y;
    // In whole numbers, and apart from the planner's own test: a cell touches the line if its corners straddle it.
    for (let row = Math.min(0, runY); row <= Math.max(0, runY); row++) {
      for (let column = Math.min(0, runX); column <= Math.max(0, runX); column++) {
        const touches = Math.abs(column * runY - row * runX) * 2 <= Math.abs(runX) + Math.abs(runY);
        if (touches && costs[at + row * across + column] === Infinity) return Infinity;
      }
    }
    length += Math.hypot(runX, runY);
  }
  return length;
}

export default { needsFolder: true, check } satisfies Part;
