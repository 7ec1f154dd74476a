import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { FORMULA_LIMITS } from '../../../nodes/shared/formula/terms';
import { passShaders } from '../../../src/backends/gpu/glsl';
import { interpreterBackend } from '../../../src/backends/interpreter/interpreter';
import { compile } from '../../../src/compiler/compile';
import { expand } from '../../../src/compiler/expand';
import { parseDocument } from '../../../src/document/parse';
import { serialiseDocument } from '../../../src/document/serialise';
import { loadFlock } from '../../../src/runtime';
import { adaptedTo } from '../../../src/sdk';
import { Probe } from '../../../src/simulation/probe/probe';
import { inputNamed } from '../../../src/study/setting';
import { expectArithmetic, formulaTrial, randomFormula } from '../../support/formulas';
import { agentsOf, graph, node, seeded, simulate, wire } from '../../support/graphs';
import { IS_LONG } from '../../support/long';
import { changed, OPEN, probe } from '../../support/outcomes';

const formula = (expression, ports = {}) => node('formula', { expression, ...ports });
const valueOf = (expression, ports) => probe({ f: formula(expression, ports) }, 'f')()[0];
const portsOf = (expression, ports) =>
  Object.keys(adaptedTo(formula(expression, ports), library.get('formula')).inputs).slice(1);

const SOURCES = {
  me: node('self'),
  near: node('neighbours'),
  each: node('each-neighbour', { neighbours: wire('near') }),
  wide: node('neighbours', { radius: 9 }),
  other: node('each-neighbour', { neighbours: wire('wide') }),
};
const flockWith = (expression, ports, rest = {}) =>
  graph(
    {
      ...SOURCES,
      f: formula(expression, ports),
      push: node('multiply', { a: wire('f'), b: [1, 1, 1] }),
      flock: node('species', { count: 20, steering: wire('push') }),
      ...rest,
    },
    OPEN,
  );
function errorsOf(document) {
  const flat = expand(document, library);
  return [...flat.problems, ...compile(flat).problems];
}
const adviceOn = (simulation) => simulation.advice().filter(({ path }) => path[0] === 'f');

const HELBING = 'k * mean(-unit(d) * exp(-length(d) / b))';
const HELBING_PORTS = { k: 2, b: 0.5, d: wire('each.offset') };
const THREE = [{ p: [0, 0, 0] }, { p: [1, 0, 0] }, { p: [0, 0, 2] }];

describe('what a formula comes to', () => {
  test.each([
    ['-2^2', -4],
    ['2^3^2', 512],
    ['2^-2', 0.25],
    ['floor(2^3) + (10^2 == 100)', 9],
    ['10 - 4 - 3', 3],
    ['24 / 4 / 2 * 3', 9],
    ['1 < 2 or 1 < 0 and 1 < 0', 1],
    ['not 1 > 2 and 2 <= 2 ? 5 : 6', 5],
    ['1 > 2 ? 1 : 2 >= 3 ? 2 : 3', 3],
    ['1 == 1.0001', 0],
    ['-vec(1, 2, 3).y^2', -4],
    ['1 + vec(1, 2, 3)^2', [2, 5, 10]],
    ['a = 2; b = a * 3\n\nb + a;\n', 8],
    ['a = 2\na = a * a\nf = a + 1', 5],
    ['1 +\r\n max(2,\n 3)', 4],
    ['6 × 2 − 1 ≥ 11', 1],
    ['1 / 0 + sqrt(-1) + mod(-1, 3)', 2],
  ])('%j is exactly %j', (expression, expected) => {
    expect(valueOf(expression).slice(0, [expected].flat().length)).toEqual([expected].flat());
  });

  test('angles are in degrees, and atan2 takes y first', () => {
    const expected = [0.5, -1, 135].map((value) => expect.closeTo(value, 4));
    expect(valueOf('vec(sin(30), cos(180), atan2(1, -1))')).toEqual(expected);
  });

  test("the contract's example is Helbing's force, and the probe gives its terms", () => {
    const simulation = simulate(flockWith(`near = exp(-1 / b)\n${HELBING} + 0 * near`, HELBING_PORTS), undefined, {
      flock: THREE,
    });
    const { terms } = new Probe(simulation, 0, { open: [], selected: ['f'] }).ask(0)([simulation.table(0)]);
    const named = Object.fromEntries(terms.map(({ name, value }) => [name, value]));
    expect(named.near.value).toBeCloseTo(Math.exp(-2), 6);
    expect(named['length(d)']).toMatchObject({ kind: 'each', count: 2, least: 1, most: 2 });
    const force = [-Math.exp(-2), 0, -Math.exp(-4)];
    expect(named[HELBING].value).toEqual(force.map((part) => expect.closeTo(part, 6)));
    simulation.step();
    expect(agentsOf(simulation)[0].v).toEqual(force.map((part) => expect.closeTo(part * 0.02, 7)));
  });

  test.each(['sum(r^0)', 'sum(true ? 1 : r)', 'sum(r < 9)', 'sum(1, r > 0)'])('%s counts the neighbours', (text) => {
    expect(probe({ ...SOURCES, f: formula(text, { r: wire('each.distance') }) }, 'f', THREE)()[0][0]).toBe(2);
  });

  test('a yes or no stays one, through a port and a choice', () => {
    const nodes = {
      yes: node('greater-than'),
      same: formula('q', { q: wire('yes') }),
      f: formula('c ? q : 1 > 2', { c: true, q: wire('same') }),
      pick: node('select', { condition: wire('f'), yes: 7 }),
    };
    expect(probe(nodes, 'pick')()[0][0]).toBe(7);
  });

  test.each(Array.from({ length: IS_LONG ? 300 : 2 }, (_, index) => index + 1))(
    'random formulas agree with plain arithmetic, on seed %i',
    (seed) => expectArithmetic(formulaTrial(seed, 30), seed % 2 ? interpreterBackend : undefined),
  );
});

describe('ports', () => {
  test('are the free names, in order, also while the text is half typed', () => {
    expect(portsOf('a = b * 2; a * sin(c.x) + pi + b')).toEqual(['b', 'c']);
    expect(portsOf('k * * mean(d.x / b')).toEqual(['k', 'd', 'b']);
    expect(portsOf('k * ', HELBING_PORTS)).toEqual(['k', 'b', 'd']);
    expect(portsOf('y = x; x = 2; x + y')).toEqual(['x']);
  });

  test.each(['constructor', '__proto__', 'toString', 'length', 'sin', 'from', 'x', 'e', 'θ', 'Δt', 'inputs'])(
    'one may be called %s, in a saved file too',
    (name) => {
      const saved = (document) => parseDocument(serialiseDocument(document));
      const given = Object.fromEntries([[name, 30]]);
      const { nodes } = saved(graph({ f: formula(`${name} + length(vec(${name}, 40, 0))`, given) }));
      expect(probe(nodes, 'f')()[0][0]).toBe(80);
      expect(valueOf(`${name} + 1`)[0]).toBe(1);
      expect(valueOf(`${name} = 4; ${name} + 1`)[0]).toBe(5);
    },
  );

  test('take new values with no compile, also where they had none', () => {
    const document = flockWith('c ? k * w + cross(w, u) : 0', { w: [1, 2, 3] });
    const simulation = simulate(document, undefined, { flock: [THREE[0]] });
    expect(adviceOn(simulation).map(({ input }) => input)).toEqual(['c', 'k', 'u']);
    const edited = changed(document, { f: { c: true, k: 50, w: [0, 0, 2], u: [25, 0, 0] } });
    expect(simulation.update(edited)).toMatchObject({ accepted: true, compiled: false });
    expect(adviceOn(simulation)).toEqual([]);
    simulation.step();
    expect(agentsOf(simulation)[0].v).toEqual([0, 1, 2]);
  });

  test('can be set by a game and by the command line', async () => {
    const document = flockWith('k * 2', { k: 1 });
    expect(inputNamed(document, 'f.k').spec.type).toBe('number');
    expect(() => inputNamed(document, 'f.kk')).toThrow('Did you mean "k"?');
    const flock = await loadFlock(document);
    expect(() => flock.setInput('f', 'gain', 2)).toThrow('There is no such input');
    flock.setInput('f', 'expression', 'k * gain');
    flock.setInput('f', 'gain', 1e5);
    flock.step();
    expect([...flock.agents().velocities].every((part) => Math.abs(part - 8 / Math.sqrt(3)) < 0.1)).toBe(true);
    flock.dispose();
  });
});

describe('errors', () => {
  // The brackets ⟦ ⟧ mark what the error must point at.
  test.each([
    ['k *⟦⟧', 'A value should come after "*"'],
    ['k * ⟦*⟧ 2', 'A value should come before "*"'],
    ['exp⟦(⟧k + (1)', 'never closed'],
    ['k⟦)⟧', 'never opened'],
    ['2⟦k⟧', 'An operator is missing'],
    ['sin ⟦k⟧', 'needs brackets'],
    ['1 + ⟦lenght⟧(v)', 'Did you mean "length"?'],
    ['⟦normalize⟧(v)', 'Did you mean "unit"?'],
    ['⟦constructor⟧(1)', 'There is no function'],
    ['⟦k⟧(1 + 2)', 'To multiply'],
    ['⟦clamp⟧(1, 2)', 'clamp(value, low, high) takes 3 values, not 2'],
    ['v.⟦w⟧', 'the parts .x, .y and .z'],
    ['0 < k ⟦<⟧ 1', 'cannot be chained'],
    ['k > 1 ⟦&&⟧ k < 2', 'Write and.'],
    ['k ⟦**⟧ 2', 'Write ^.'],
    ['k + 1 ⟦=⟧ 2 ? 2 : 3', 'Write == to compare'],
    ['k > 1 ? 2⟦⟧', '":"'],
    ['⟦k + 1⟧\n- 2', 'Only the last line is the value'],
    ['⟦pi⟧ = 3; pi', 'has a value already'],
    ['2 * ⟦expression⟧', 'Choose another name'],
    ['⟦1e39⟧', 'too large'],
    ['⟦⟧ ', 'empty'],
    ['sin(⟦v * 2⟧)', 'This takes a number, but the wire carries a vector.'],
    ['length(⟦k⟧)', 'This takes a vector, but the wire carries a number.'],
    ['⟦k⟧ ? 1 : 2', 'This takes a yes or no, but the wire carries a number.'],
    ['⟦(v + v).x⟧.y', 'This takes a vector'],
    ['mean(⟦v⟧)', 'Mean needs a value per neighbour, such as one from Each Neighbour.'],
    ['mean(d ⟦+⟧ far)', 'two different sets of neighbours'],
  ])('%j: %s', (marked, words) => {
    const expression = marked.replace(/[⟦⟧]/g, '');
    const ports = { k: 2, v: wire('me.velocity'), d: wire('each.offset'), far: wire('other.offset') };
    const span = { start: marked.indexOf('⟦'), end: marked.indexOf('⟧') - 1 };
    const message = expect.stringContaining(words);
    expect(errorsOf(flockWith(expression, ports))).toMatchObject([{ path: ['f'], input: 'expression', span, message }]);
  });

  test('the message counts lines and characters', () => {
    expect(errorsOf(flockWith('1 + $'))[0].message).toMatch(/^Character 5: /);
    expect(errorsOf(flockWith('a = 1\n𝛼 + $'))[0].message).toMatch(/^Line 2, character 5: /);
  });

  test('a value per neighbour cannot steer, in the words that a wire gets', () => {
    const direct = flockWith('0', {}, { push: node('multiply', { a: wire('each.offset') }) });
    expect(errorsOf(direct)).toHaveLength(1);
    expect(errorsOf(flockWith('2 * d', { d: wire('each.offset') }))).toEqual(errorsOf(direct));
  });

  test('a mistyped formula leaves the last good one running', () => {
    const document = flockWith(HELBING, HELBING_PORTS);
    const simulation = simulate(document);
    const { accepted, problems } = simulation.update(changed(document, { f: { expression: 'k * mean(' } }));
    expect([accepted, problems.length]).toEqual([false, 1]);
  });

  test.each([
    ['sin(2 * pi * k)', { k: 1 }, 'expression', 'take degrees'],
    ['a = π / 2\n1 + cos(a)', {}, 'expression', 'Line 1, character 5'],
    ['sum(k)', { k: 1 }, 'expression', 'nothing in it is a value per neighbour'],
    ['a = 1\n2', {}, 'expression', 'No later line uses "a"'],
    ['gian', { gain: 2 }, 'gian', 'Did you mean "gain"?'],
    ['2', { d: wire('me.speed') }, 'd', 'does not use "d"'],
    ['e^2', {}, 'e', 'exp('],
  ])('%j gets a warning', (expression, ports, input, words) => {
    const simulation = simulate(flockWith(expression, ports));
    expect(simulation.problems).toEqual([]);
    expect(adviceOn(simulation)[0]).toMatchObject({ input, message: expect.stringContaining(words) });
  });

  test('pi outside a sine gets none', () => {
    expect(adviceOn(simulate(flockWith('pi * sin(k)', { k: 2 })))).toEqual([]);
  });
});

describe('limits', () => {
  const { characters, depth, names, operations } = FORMULA_LIMITS;
  const manyNames = (count) => Array.from({ length: count }, (_, index) => `n${index}`).join('+');
  test.each([
    ['characters', (size) => '1'.padEnd(size), characters],
    ['brackets', (size) => `${'('.repeat(size)}1${')'.repeat(size)}`, depth],
    ['signs', (size) => `${'-'.repeat(size)}1`, depth],
    ['powers', (size) => `${'1^'.repeat(size)}1`, depth],
    ['names', manyNames, names],
    ['operations', (size) => `${'k+'.repeat(size)}k`, operations],
  ])('as many %s as the limit compile, and one more is refused', (_, write, limit) => {
    expect(errorsOf(flockWith(write(limit)))).toEqual([]);
    const message = expect.stringContaining(`limit of ${limit.toLocaleString('en')}`);
    expect(errorsOf(flockWith(write(limit + 1)))).toMatchObject([{ code: 'limit', message }]);
  });

  test.each([
    ['operations', 26, `${'k+'.repeat(operations)}k`],
    ['characters', 101, '$'.repeat(characters)],
  ])('%s count as nodes towards the limit on a graph', (_, count, text) => {
    const nodes = Array.from({ length: count }, (_, index) => [index, formula(text)]);
    expect(() => expand(graph(Object.fromEntries(nodes)), library)).toThrow('limit of 50,000 nodes');
  });

  test('too much text is refused before any of it is read', () => {
    const adapt = () => expect.unreachable();
    const unread = new Map([...library, ['formula', { ...library.get('formula'), adapt }]]);
    const nodes = Array.from({ length: 101 }, (_, index) => [index, formula('1'.padEnd(characters))]);
    expect(() => expand(graph(Object.fromEntries(nodes)), unread)).toThrow('limit of 50,000 nodes');
  });
});

test('no word of a formula reaches a shader', () => {
  const document = flockWith('secretLine = secretPort * secretWire; secretLine + 1', {
    secretPort: 1,
    secretWire: wire('me.id'),
  });
  const { step, origins } = compile(expand(document, library)).compiled.plan;
  const code = step.passes.flatMap((pass) => passShaders(step, pass, origins).map(({ source }) => source)).join();
  expect(code).toMatch(/formula_/);
  expect(code).not.toMatch(/secret/i);
});

test('damaged formulas compile, or get an error that points into their text', () => {
  const random = seeded(Number(process.env.FUZZ_SEED ?? 1));
  const below = (count) => Math.floor(random() * count);
  const PIECES =
    ' ( ) , . .x ? : ; \n = == - ^ not and pi 1e99 1e 0 __proto__ expression mean( vec( \0 \ud800 😀 " ${ } // d r';
  const pieces = PIECES.split(' ');
  const outcomes = { sound: 0, refused: 0 };
  for (let trial = 0; trial < 600 * Number(process.env.FUZZ_TIMES ?? 1); trial++) {
    const { inputs } = randomFormula(random);
    let expression = inputs.expression;
    for (let edits = 1 + below(3); edits > 0; edits--) {
      const at = below(expression.length + 1);
      expression = expression.slice(0, at) + pieces[below(pieces.length)] + expression.slice(at + below(4));
    }
    const { place, isEast } = formulaTrial(1, 0).document.nodes;
    const document = graph({ ...SOURCES, place, isEast, f: node('formula', { ...inputs, expression }) });
    const errors = errorsOf(document);
    outcomes[errors.length > 0 ? 'refused' : 'sound']++;
    for (const { input, span, message } of errors) {
      const isPlaced =
        input !== 'expression' || (0 <= span.start && span.start <= span.end && span.end <= expression.length);
      if (!isPlaced || /undefined|\[object|NaN/.test(message))
        throw new Error(`${JSON.stringify(expression)}: ${message}`);
    }
  }
  expect(Math.min(outcomes.sound, outcomes.refused)).toBeGreaterThan(10);
});
