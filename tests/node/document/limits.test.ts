import { expect, test } from 'vitest';
import { LARGE_GRAPHS } from '../../../bench/large-graphs';
import { OVERSIZED, refusalOf } from '../../../bench/oversized';
import { library } from '../../../nodes';
import { interpreterBackend } from '../../../src/backends/interpreter/interpreter';
import { expand } from '../../../src/compiler/expand';
import { adoptGroups } from '../../../src/document/fragments';
import { Simulation } from '../../../src/simulation/simulation';

test.each(Object.entries(OVERSIZED).filter(([, { isBulky }]) => !isBulky))('refuses %s', async (_, input) => {
  expect(await refusalOf(input, input.make())).toContain(input.says);
});

test('edits and pasted groups are held to the limits of a file', () => {
  expect(() => expand(LARGE_GRAPHS.obstacles(5001), library)).toThrow('limit of 5,000 nodes');
  const holding = (index) => ({ inputs: [], outputs: [], nodes: { a: { type: `group:${index}` } } });
  const groups = Object.fromEntries(Array.from({ length: 4999 }, (_, index) => [index, holding(index + 1)]));
  const { document, graph } = adoptGroups({ nodes: {} }, { ...holding(0), groups });
  expect(() => expand({ ...document, nodes: graph.nodes }, library)).toThrow('limit of 16');
});

test('more species than stay loaded at once spawn, restart and step as the interpreter does', () => {
  const document = LARGE_GRAPHS.species(16);
  // Enough that it is spawned in WebAssembly, and the others by the interpreter.
  document.nodes.n0.inputs.count = 300;
  const [fast, reference] = [undefined, interpreterBackend].map((backend) => new Simulation(document, { backend }));
  fast.step();
  fast.restart();
  for (const simulation of [fast, reference]) simulation.step(2);
  const agentsIn = (simulation) => simulation.species.map((_, index) => simulation.agents(index));
  expect(agentsIn(fast)).toEqual(agentsIn(reference));
  expect(new Set(agentsIn(fast).flatMap(({ positions }) => [...positions])).size).toBeGreaterThan(14 * 4 * 3 + 890);
});
