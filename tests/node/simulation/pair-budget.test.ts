import { expect, test } from 'vitest';
import { PairBudget } from '../../../src/simulation/pair-budget';
import { node, simulate, threeRules, wire } from '../../support/graphs';
import { changed } from '../../support/outcomes';

/** The budget's verdict, on a back end that allows so many pairs. */
function check(budget, simulation, mostPairs) {
  simulation.setBackend({ ...simulation.backend, load: simulation.backend.load.bind(simulation.backend), mostPairs });
  return budget.check(simulation);
}

test('a step is foreseen to visit about as many pairs as the density says, whether or not the radius is wired', () => {
  const document = threeRules({ birds: { count: 50_000 }, near: { radius: 10 }, world: { size: [60, 60, 60] } });
  const pairs = (50_000 ** 2 * (4 / 3) * Math.PI * 10 ** 3) / 60 ** 3;
  const wired = changed(document, { near: { radius: wire('sight') } });
  wired.nodes.sight = node('random', { low: 9.9, high: 10.1 });
  for (const simulation of [simulate(document), simulate(wired)]) {
    const budget = new PairBudget();
    expect(check(budget, simulation, pairs * 1.2)).toBeUndefined();
    expect(check(budget, simulation, pairs * 0.8)).toMatchObject({
      code: 'limit',
      path: ['birds'],
      message: expect.stringMatching(/about (9\d0|1,000) neighbours/),
    });
    simulation.update(changed(document, { near: { radius: 3 } }));
    expect(check(budget, simulation, pairs * 0.8)).toBeUndefined();
  }
});

test('a flock that starts at one point is crowded whatever its radius', () => {
  const document = threeRules({ birds: { count: 50_000, spawn: wire('dot') }, near: { radius: 0.1 } });
  document.nodes.dot = node('spawn-sphere', { radius: 0 });
  expect(check(new PairBudget(), simulate(document), 2e9).message).toContain('about 50,000 neighbours');
});
