import { expect, test } from 'vitest';
import { searchField } from '../../../nodes/shared/routes/flow-fields';
import { movedGrid } from '../../../nodes/shared/routes/moved-grid';
import { walkingGridJob } from '../../../nodes/shared/routes/walking-grid';
import { finish } from '../../../src/geometry/effort';
import { repairField } from '../../../src/geometry/flow-repair';
import { costOfLine } from '../../../src/geometry/grid-line';
import { seededRandom } from '../../../src/geometry/random';

const MARSH = { outline: [[-9, -4], [2, -8], [6, 7]], isBarred: false, cost: 3 }; // prettier-ignore

function gridAmong(solids) {
  const input = {
    obstacles: [{ solids }],
    zones: [MARSH],
    size: [30, 5, 24],
    edges: 'bounce',
    radius: 0.3,
    cellSize: 0.5,
  };
  return finish(walkingGridJob.run(input));
}

/** What it costs to follow the aims from a cell. It is infinity where a line is barred, or they lead in a circle. */
function costFrom(grid, { aims }, cell) {
  let cost = 0;
  for (let turn = 0; turn < 200; turn++, cell = aims[cell]) {
    if (aims[cell] === cell) return cost;
    cost += costOfLine(grid, cell, aims[cell]);
  }
  return Infinity;
}

test.each([1, 2, 3])(
  'a map and a field that are repaired again and again are as good as fresh ones: seed %i',
  (seed) => {
    const random = seededRandom(seed);
    const any = () => ({
      shape: random() < 0.7 ? 'box' : 'column',
      centre: [random() * 24 - 9, 1, random() * 26 - 13],
      half: [0.1 + random() * 2, 1, 0.1 + random() * 6],
      yaw: random() - 0.5,
    });
    const nudged = (solid) => ({ ...solid, centre: [solid.centre[0], 1, solid.centre[2] + 0.4] });
    let solids = Array.from({ length: 10 }, any);
    let grid = gridAmong(solids);
    const end = 24 * grid.across;
    let field = finish(searchField(grid, end, true));
    for (let turn = 0; turn < 12; turn++) {
      const at = Math.floor(random() * solids.length);
      const edits = [
        solids.with(at, any()),
        solids.toSpliced(at, 1),
        [any(), ...solids],
        solids.with(at, nudged(solids[at])),
      ];
      solids = edits[turn % edits.length];
      const moved = finish(movedGrid(grid, [{ solids }]));
      grid = moved.grid;
      if (moved.change) field = finish(repairField(grid, field, moved.change));

      const fresh = gridAmong(solids);
      const searched = finish(searchField(fresh, end, true));
      expect(grid.costs.every((cost, cell) => cost === fresh.costs[cell])).toBe(true);
      expect(grid.rings.every((rings, cell) => rings <= fresh.rings[cell])).toBe(true);
      expect(grid.nearestOpen.every((open) => fresh.costs[open] < Infinity)).toBe(true);
      const reached = [...grid.costs.keys()].filter((cell) => searched.totals[cell] < Infinity);
      expect(field.totals.filter(Number.isFinite).length).toBe(reached.length);
      expect(Math.max(...reached.map((cell) => Math.abs(field.totals[cell] - searched.totals[cell])))).toBeLessThan(
        0.01,
      );
      const [ours, theirs] = [field, searched].map((each) =>
        reached.reduce((sum, cell) => sum + costFrom(fresh, each, cell), 0),
      );
      expect(ours / theirs).toBeLessThan(1.003);
    }
  },
);
