import { expect, test } from 'vitest';
import { agentsOf, length, simulate } from '../../support/graphs';
import { changed, example, least, most, share } from '../../support/outcomes';
import { SEEDS } from '../../support/seeds';
import { gapsTo } from '../../support/shapes';
import { IS_LONG } from '../../support/long';

const TOWER_X = -17.5;

/** The top of the tiles, measured from the model's plan and not from its triangles. */
function roofAt(x, z) {
  if (x > -14.5 && x < 12.3 && Math.abs(z) < 5.9) return 13.8 - Math.abs(z);
  return x > 11.5 && x < 20.3 && Math.abs(z) < 4.2 ? 10.7 - Math.abs(z) : undefined;
}

function isInside(x, y, z) {
  const fromTower = Math.max(Math.abs(x - TOWER_X), Math.abs(z));
  if (fromTower < (y > 21.8 ? 3.8 : 3.5) && y < 22.5) return true;
  if (y >= 22.4 && Math.hypot(x - TOWER_X, z) < (2.95 * (35 - y)) / 12.6) return true;
  const roof = roofAt(x, z) ?? -1;
  const isWithinWalls = x < 12 ? Math.abs(z) < 5.5 : x < 20 && y < 10.7 - Math.abs(z) && Math.abs(z) < 3.8;
  return y < roof && (isWithinWalls || y > roof - 0.4);
}

test.each(SEEDS)('on seed %i the starlings leave, circle the tower, spell, land, and are never inside', (seed) => {
  const count = IS_LONG ? 700 : 200;
  const simulation = simulate({ ...changed(example('church'), { flockSize: { value: count } }), seed });
  const turns = new Float64Array(count);
  let bearings;
  let inside = 0;
  const until = (seconds) => {
    while (simulation.time < seconds) {
      simulation.step();
      const { positions } = simulation.agents(0);
      const now = turns.map((_, id) => Math.atan2(positions[id * 3] - TOWER_X, positions[id * 3 + 2]) / (2 * Math.PI));
      now.forEach((bearing, id) => {
        const change = bearing - (bearings ?? now)[id];
        turns[id] += change - Math.round(change);
        inside += +isInside(positions[id * 3], positions[id * 3 + 1], positions[id * 3 + 2]);
      });
      bearings = now;
    }
    return agentsOf(simulation);
  };
  // A bird's middle is half its length off the slope, and the lowest overhang the eaves.
  const isPerched = ({ p: [x, y, z], v }) =>
    length(v) < 0.05 &&
    [13.8, 10.7].some((ridge) => Math.abs(y - (ridge - Math.abs(z)) - 0.5) < 0.3) &&
    Math.abs(x - 3) < 18;

  expect(share(until(1.4), isPerched)).toBe(1);
  expect(least(until(5).map(({ v }) => length(v)))).toBeGreaterThan(5);
  until(14);
  expect(least([...turns])).toBeGreaterThan(0.75);

  // Seen from the front, the word has five letters with gaps between them, and the third has a hole.
  const turn = (17 * Math.PI) / 180;
  const seen = until(24).map(({ p: [x, y, z] }) => [
    (x - 7.5) * Math.cos(turn) - (z - 1) * Math.sin(turn),
    y - 29,
    (x - 7.5) * Math.sin(turn) + (z - 1) * Math.cos(turn),
  ]);
  expect(most(seen.map(([, , depth]) => Math.abs(depth)))).toBeLessThan(0.05);
  const across = seen.map(([x]) => x).sort((a, b) => a - b);
  expect(across.filter((x, at) => x - across[at - 1] > 0.75)).toHaveLength(4);
  expect(gapsTo(seen, [[-1, 0, 0]])[0]).toBeGreaterThan(1.2);

  expect(share(until(38), isPerched)).toBe(1);
  expect(inside).toBe(0);
  expect(simulation.warningsOfRun()).toEqual([]);
});
