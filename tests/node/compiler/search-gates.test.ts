import { describe, expect, test, vi } from 'vitest';
import { interpreterBackend } from '../../../src/backends/interpreter/interpreter';
import { NeighbourLists } from '../../../src/backends/interpreter/search';
import { seededRandom } from '../../../src/geometry/random';
import { cpuBackend } from '../../../src/simulation/cpu';
import { allPairsStep } from '../../support/all-pairs';
import { graph, node, simulate, threeRules, wire } from '../../support/graphs';

/** How many neighbours the interpreter lists in some steps. */
function listedIn(simulation, steps = 1) {
  let listed = 0;
  const search = Reflect.get(NeighbourLists.prototype, 'search');
  const spy = vi.spyOn(NeighbourLists.prototype, 'search').mockImplementation(function (...args) {
    listed -= this.length;
    search.apply(this, args);
    listed += this.length;
  });
  simulation.step(steps);
  spy.mockRestore();
  return listed;
}

const flockOf = (nodes, steering, birds = {}) =>
  graph(
    { ...nodes, birds: node('species', { count: 40, ...(steering && { steering }), ...birds }) },
    { world: { size: [4, 4, 4], edges: 'bounce' } },
  );

describe('a search that counts for nothing is not made', () => {
  const everyone = {
    near: node('neighbours', { radius: 50 }),
    each: node('each-neighbour', { neighbours: wire('near') }),
  };
  const gather = (weight) => node('cohesion', { neighbours: wire('near'), weight });

  test('while a keyframed weight is 0, and it is made once the weight rises', () => {
    const keys = [0, 0.1, 0.11, 9].map((time) => [time, +(time > 0.1)]);
    const nodes = {
      flock: node('flock', { nearest: 7 }),
      keys: node('keyframes', { keys }),
      faded: node('weighted-sum', { forces: wire('flock'), weight: wire('keys') }),
    };
    const [faded, unwired] = [wire('faded'), undefined].map((steering) =>
      simulate(flockOf(nodes, steering), interpreterBackend),
    );
    expect(listedIn(faded, 5)).toBe(0);
    unwired.step(5);
    expect(faded.agents()).toEqual(unwired.agents());
    expect(listedIn(faded, 3)).toBeGreaterThan(40 * 7);
  });

  test('for the agents whose own weight is 0, or whose choice goes the other way', () => {
    const few = { ...everyone, me: node('self'), isFew: node('less-than', { a: wire('me.id'), b: 10 }) };
    const choose = (expression, more) => node('formula', { expression, few: wire('isFew'), ...more });
    const weighed = { ...few, share: choose('few ? 1 : 0'), force: gather(wire('share')) };
    const chosen = { ...few, gather: gather(1), force: choose('few ? vec(0, 0, 1) : pull', { pull: wire('gather') }) };
    const listed = [weighed, chosen].map((nodes) =>
      listedIn(simulate(flockOf(nodes, wire('force')), interpreterBackend)),
    );
    expect(listed).toEqual([10 * 39, 30 * 39]);
  });

  test('but it is made for any other use that counts', () => {
    const nodes = {
      ...everyone,
      gather: gather(1),
      off: node('weighted-sum', { forces: wire('gather'), weight: 0 }),
      on: node('weighted-sum', { forces: wire('gather'), weight: 2 }),
    };
    const [both, one] = [wire('off', 'on'), wire('on')].map((steering) =>
      simulate(flockOf(nodes, steering), interpreterBackend),
    );
    expect([listedIn(both), listedIn(one)]).toEqual([40 * 39, 40 * 39]);
    expect(both.agents()).toEqual(one.agents());
  });

  test('and what it leaves behind does not overflow', () => {
    // Over nobody, the smallest distance is 0, where this force is infinite.
    const nodes = {
      ...everyone,
      least: node('smallest', { value: wire('each.distance') }),
      force: node('formula', {
        expression: 'vec(1, 0, 0) + vec(0, 0, exp(200 - 1e9 * d) * 1e9) * w',
        d: wire('least'),
        w: 0,
      }),
    };
    const simulation = simulate(flockOf(nodes, wire('force'), { count: 2 }), undefined, {
      birds: [{ p: [0, 1, 0] }, { p: [1, 1, 0] }],
    });
    simulation.step();
    expect(simulation.findNonFinite()).toBeUndefined();
    expect(simulation.agents().velocities[0]).toBeCloseTo(0.02, 6);
  });
});

describe('the nearest few', () => {
  const clump = (count, side) => {
    const random = seededRandom(count + side);
    const triple = (by, up = 0) => [0, up, 0].map((centre) => Math.fround(centre + (random() - 0.5) * by));
    return Array.from({ length: count }, () => ({ p: triple(side, 15), v: triple(4) }));
  };

  // From a third of the radius holding enough of them, through the second look, to the whole holding too few.
  test.each([4, 7, 10, 14, 25])('are those that all pairs give, in a cube of %i m', (side) => {
    const agents = clump(300, side);
    for (const near of [{ nearest: 7, viewAngle: 200 }, { nearest: 1 }, { nearest: 20 }]) {
      const document = threeRules({ near });
      const simulation = simulate(document, cpuBackend(), { birds: agents });
      simulation.step();
      const { velocities } = simulation.agents();
      const expected = allPairsStep(agents, document).flatMap(({ v }) => v);
      expect(expected.filter((value, at) => !(Math.abs(value - velocities[at]) < 1e-4))).toEqual([]);
    }
  });

  test('are found in a clump without listing everyone in range', () => {
    const agents = clump(300, 3);
    const listed = listedIn(simulate(threeRules({ near: { nearest: 7 } }), interpreterBackend, { birds: agents }));
    expect(listed / 300).toBeGreaterThanOrEqual(14);
    expect(listed / 300).toBeLessThan(300 / 3);
  });
});
