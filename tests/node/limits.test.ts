import { expect, test } from 'vitest';
import { LARGE_GRAPHS } from '../../bench/large-graphs';
import { OVERSIZED, refusalOf } from '../../bench/oversized';
import { interpreterBackend } from '../../src/backends/interpreter/interpreter';
import { Simulation } from '../../src/simulation/simulation';

test.each(Object.entries(OVERSIZED).filter(([, { isBulky }]) => !isBulky))('refuses %s', async (_, input) => {
  expect(await refusalOf(input, input.make())).toContain(input.says);
});

test('more species than stay loaded at once spawn, restart and step as the interpreter does', () => {
  const document = LARGE_GRAPHS.species(16);
  const [fast, reference] = [undefined, interpreterBackend].map((backend) => new Simulation(document, { backend }));
  fast.step();
  fast.restart();
  for (const simulation of [fast, reference]) simulation.step(2);
  const agentsIn = (simulation) => simulation.species.map((_, index) => simulation.agents(index));
  expect(agentsIn(fast)).toEqual(agentsIn(reference));
  expect(new Set(agentsIn(fast).flatMap(({ positions }) => [...positions])).size).toBe(15 * 4 * 3);
});
