import { describe, expect, test } from 'vitest';
import { gpuBackend } from '../../src/backends/gpu/gpu';
import { wasmBackend } from '../../src/backends/wasm/wasm';
import { float } from '../../src/sdk';
import { evaluate, expectParity } from '../support/backends';
import { velocitiesOf } from '../support/formulas';
import { graph, node, seeded, threeRules, variedFlock, wire } from '../support/graphs';
import { longTest } from '../support/long';
import { dividingByReciprocal } from '../support/other-gpus';

const [plain, low, high] = [0, -1, 1].map((places) => gpuBackend(dividingByReciprocal(places)));
const DIVISORS = [3, 7, 41, 47, 55, 61, 997, -41];
const MULTIPLES = DIVISORS.flatMap((b) => [-1000, -3, -1, 0, 1, 2, 4, 7, 8, 4096].map((times) => [times * b, b]));

test('the imitation does fall short where nothing mends it', () => {
  // A root is taken as rough, and so is its quotient.
  expect(evaluate(plain, (a, b) => a.add(float(0).mul(a.sqrt())).div(b), [[41, 41]])[0]).toBeLessThan(1);
});

describe.each([
  ['rounded well', plain],
  ['a place too low', low],
  ['a place too high', high],
])('where a GPU divides by a reciprocal that is %s', (_, backend) => {
  test('quotients have the bits of true division', () => {
    const random = seeded(5);
    const any = () => Math.fround((random() - 0.5) * 10 ** (random() * 20 - 10));
    const tenths = Array.from({ length: 200 }, (__, times) => [times / 10, 0.1].map(Math.fround));
    const rows = [...MULTIPLES, ...tenths, ...Array.from({ length: 2000 }, () => [any(), any()])];
    const quotients = evaluate(backend, (a, b) => a.div(b), [[3, 0], ...rows]);
    expect(quotients).toEqual([0, ...rows.map(([a, b]) => Math.fround(a / b))]);
  });

  test('the floor of a root is right at each square and just below it', () => {
    const rows = Array.from({ length: 2000 }, (__, root) => [[root ** 2], [root ** 2 - 1]]).flat();
    expect(evaluate(backend, (a) => a.sqrt().floor(), rows)).toEqual(
      rows.map(([a]) => Math.floor(Math.sqrt(Math.max(a, 0)))),
    );
  });
});

test.each([
  ['vec(mod(p.x, p.z), mod(p.x + p.z / 2, p.z), mod(p, p.z).x)', (_, b) => [0, b / 2, 0]],
  ['floor(vec(p.x, p.z, -p.x) / p.z)', (a, b) => [a / b, 1, -a / b]],
  [
    'vec(p.x / p.z >= 1, p.x / p.z == 2, floor(sqrt(p.z * p.z) / p.z))',
    (a, b) => [+(a / b >= 1), +(a / b === 2), Math.sign(b)],
  ],
])('%s is right at whole multiples, on the CPU and on such a GPU', (expression, right) => {
  const nodes = {
    me: node('self'),
    sum: node('formula', { expression, p: wire('me.position') }),
    rule: node('set-velocity', { velocity: wire('sum') }),
    flock: node('species', { steering: wire('rule'), maxSpeed: 1e9 }),
  };
  const document = graph(nodes, { timeStep: 1 / 64, world: { edges: 'open' } });
  const agents = MULTIPLES.map(([a, b]) => ({ p: [a, 0, b] }));
  for (const backend of [wasmBackend, plain]) {
    const found = velocitiesOf(document, agents, backend).map((v) => v.map((part) => Math.round(part * 64) / 64 + 0));
    expect(found, backend.name).toEqual(MULTIPLES.map(([a, b]) => right(a, b).map((part) => part + 0)));
  }
});

test('a flock steps across wrapping edges as on the CPU', () => {
  expectParity(threeRules({ birds: { count: 200 }, world: { size: [41, 47, 55] } }), { on: low });
});

longTest('births and deaths are those of the CPU', () => {
  expectParity(variedFlock(), { warmUp: 8, on: low });
});
