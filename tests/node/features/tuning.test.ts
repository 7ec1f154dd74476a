import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkRing } from '../../../conformance/parts/tuning';
import { setInput } from '../../../src/document/edits';
import { marksFor, runsAlike } from '../../../src/features/tune/marks';
import { describeRuns, headline, remarks } from '../../../src/study/tuning/account';
import { Evolution } from '../../../src/study/tuning/evolution';
import { freeValuesOf, withValues } from '../../../src/study/tuning/free-values';
import { offersIn } from '../../../src/study/tuning/offered';
import { readLanes } from '../../../src/study/tuning/read-lanes';
import { isSure } from '../../../src/study/tuning/search';
import { tryRun } from '../../../src/study/tuning/try-run';
import { runsToCheck, Tuning } from '../../../src/study/tuning/tuning';
import { verdictOn } from '../../../src/study/tuning/verdict';
import { readWant, wantText, whyImpossible } from '../../../src/study/tuning/wish';
import { graph, node, seeded, startOf, threeRules, wire } from '../../support/graphs';
import { changed } from '../../support/outcomes';
import { SEEDS } from '../../support/seeds';
import { longTest } from '../../support/long';

const NAMES = { measure: (name) => name, input: (name) => name, node: (name) => name };
const example = (name) => JSON.parse(readFileSync(`graphs/${name}.json`, 'utf8'));

/** Tunes sliders, given as [value, low, high, whole], against a formula of their values and a noise of ±1. */
async function tuned(sliders, formula, wants, { seed = 1, size = 1, runs } = {}) {
  const entries = Object.entries(sliders);
  const nodes = entries.map(([id, [value, low, high, whole]]) => [id, node('parameter', { value, low, high, whole })]);
  const tryFormula = async (document) => {
    const values = Object.fromEntries(entries.map(([id]) => [id, document.nodes[id].inputs.value]));
    const random = seeded(
      1 + (Math.round(document.seed * 7919 + Object.values(values).reduce((a, b) => a + b) * 1e5) % 1e9),
    );
    const [, , noise, delay] = [random(), random(), random(), random()];
    // Runs on several threads end in any order.
    for (let turn = 0; size > 1 && turn < delay * 20; turn++) await Promise.resolve();
    return { values: new Map(Object.entries(formula(values, 2 * noise - 1, document.seed))) };
  };
  const pool = { size, run: (task) => task({ tryRun: tryFormula }), stop() {} };
  const free = entries.map(([id, [, low, high]]) => ({ input: `${id}.value`, low, high }));
  const request = { free, runs, steps: 1, wants: Object.entries(wants).map(([name, text]) => readWant(name, text)) };
  const tuning = new Tuning(graph(Object.fromEntries(nodes), { seed }), request, pool);
  const [answer] = await tuning.search();
  const leeway = tuning.impossible ? undefined : await tuning.leewayOf(answer);
  const said = [headline(tuning, answer), ...remarks(tuning, answer, NAMES, leeway)].join(' ');
  return {
    values: answer.values,
    isMet: answer.verdict.isMet,
    isSure: isSure(answer),
    leeway,
    said,
    runs: tuning.done,
    account: describeRuns(tuning),
  };
}

describe.each(SEEDS)('on seed %i, the search', (seed) => {
  const search = (sliders, formula, wants) => tuned(sliders, formula, wants, { seed });

  test('finds a narrow band beside a plateau, marks it, and leaves alone a value that does not matter', async () => {
    const band = ({ a, b }, noise) => ({ m: (a > 1 && a < 2 && b > 6 ? 0.9 : 0.2) + 0.05 * noise });
    const { values, isMet, leeway } = await search({ a: [9, 0, 14], b: [2, 0, 15], c: [3, 0, 10] }, band, {
      m: '>0.7',
    });
    expect(isMet).toBe(true);
    expect(values[2]).toBe(3);
    expect(leeway[2]).toEqual({ matters: 'not', holds: [0, 10] });
    expect(leeway[0].matters).toBe('much');
    expect(leeway[0].holds[0]).toSatisfy((low) => low > 1 && low < 1.2);
    expect(leeway[0].holds[1]).toSatisfy((high) => high > 1.7 && high < 2);
  });

  test('meets two noisy targets that four values share', async () => {
    const exact = ({ a, b, c, d }) => ({ m: a * b + c, n: (a + 1) / (d + 1) });
    const noisy = (values, noise) => ({ m: exact(values).m * (1 + 0.08 * noise), n: exact(values).n });
    const sliders = { a: [1, 0, 10], b: [1, 0, 10], c: [1, 0, 10], d: [1, 0, 10] };
    const { values, isMet } = await search(sliders, noisy, { m: '30', n: '2.5' });
    const { m, n } = exact({ a: values[0], b: values[1], c: values[2], d: values[3] });
    expect(isMet).toBe(true);
    expect(Math.abs(m / 30 - 1)).toBeLessThan(0.05);
    expect(Math.abs(n / 2.5 - 1)).toBeLessThan(0.05);
  });

  test('prefers a broad hill to a higher needle', async () => {
    const hills = ({ a }) => ({ m: Math.abs(a - 12) < 0.2 ? 2 : Math.abs(a - 17) < 1.5 ? 1.07 : 0 });
    const { values } = await search({ a: [10, 10, 20] }, hills, { m: '>=1' });
    expect(Math.abs(values[0] - 17)).toBeLessThan(1.2);
  });

  test('covers six powers of ten, keeps whole numbers whole, and steps round runs that fail', async () => {
    const formula = ({ a, n }) => {
      if (a > 100) throw new Error('It blew up.');
      return { m: n > 40 ? NaN : a, count: n };
    };
    const sliders = { a: [500, 0.001, 1000], n: [50, 1, 60, true] };
    const { values, isMet, said } = await search(sliders, formula, { m: '0.02', count: '7' });
    expect(isMet).toBe(true);
    expect(Math.abs(values[0] - 0.02)).toBeLessThanOrEqual(0.001);
    expect(values[1]).toBe(7);
    expect(said).toMatch(/runs failed. The first: It blew up/);
  });
});

test('values that were only lucky on the seeds of the search fail the fresh ones', async () => {
  const { isMet, said } = await tuned({ a: [1, 0, 10] }, ({ a }, _, seed) => ({ m: seed < 500 ? a : 0 }), { m: '>5' });
  expect(isMet).toBe(false);
  expect(said).toMatch(/no values met it on enough seeds/);
});

test('a wish that is met already changes nothing', async () => {
  const { values, said } = await tuned({ a: [3.14159, 0, 10] }, ({ a }) => ({ m: a }), { m: '2:8' });
  expect(values).toEqual([3.14159]);
  expect(said).toMatch(/already meets/);
});

test('a wish that cannot be met gets the nearest values, and the reason', async () => {
  const line = ({ a }) => ({ m: a, n: 10 - a, still: 1, none: NaN });
  const sliders = { a: [1, 0, 10], b: [4, 0, 10] };
  const far = await tuned(sliders, line, { m: '1000' });
  expect(far).toMatchObject({ isMet: false, values: [10, 4], leeway: [{ matters: 'much' }, { matters: 'not' }] });
  expect(far.said).toMatch(/The nearest was 10\..*a.value is at the top/);
  const torn = await tuned(sliders, line, { m: '8', n: '8' });
  expect(torn.values[0]).toBeCloseTo(5, 0);
  expect(torn.said).toMatch(/contradict/);
  expect((await tuned(sliders, line, { still: '2' })).said).toMatch(/None of the free values/);
  expect((await tuned(sliders, line, { none: '2' })).said).toMatch(/No run had any none/);
  await expect(tuned(sliders, () => line(), { m: '1' })).rejects.toThrow(/Every run failed/);
});

test('the answer does not depend on the order in which runs end', async () => {
  const problem = [{ a: [1, 0, 10], b: [1, 0, 10] }, ({ a, b }, noise) => ({ m: a * b + 2 * noise }), { m: '20' }];
  expect(await tuned(...problem, { size: 5 })).toEqual(await tuned(...problem));
});

test('the evolution learns a slanted valley that is a hundred times as long as it is wide', () => {
  const height = ([x, y]) => (x + y - 1.2) ** 2 + 1e4 * (x - y - 0.2) ** 2;
  const evolution = new Evolution([0.2, 0.2], 0.15, seeded(3));
  for (let age = 0; age < 80; age++) evolution.learn(evolution.generation().sort((a, b) => height(a) - height(b)));
  expect(evolution.mean).toEqual([expect.closeTo(0.7, 3), expect.closeTo(0.5, 3)]);
});

test('wants are read in each form, and written back', () => {
  for (const text of ['5', '-5 ± 0.2', '>= 5', '< 5', '-4:6']) expect(wantText(readWant('m', text))).toBe(text);
  expect(readWant('m', '=5+-1')).toEqual({ measure: 'm', value: 5, within: 1 });
  for (const text of ['', 'fast', '6:4', '5±0', '>']) expect(() => readWant('m', text)).toThrow();
});

test('a want is read as other boxes read numbers, and as the results word it', () => {
  const read = (measure, text) => wantText(readWant(measure, text));
  const speeds = ['4,5', '4 m/s', '4 to 5,5 m/s', 'At least 4', 'under 4', '4 +/- 5%'];
  expect(speeds.map((text) => read('fish.speed', text))).toEqual(['4.5', '4', '4:5.5', '>= 4', '< 4', '4 ± 0.2']);
  expect(read('polarisation', '90% ± 5%')).toBe('0.9 ± 0.05');
  for (const text of ['90%', '4 m', '4 km/s', '1,500']) expect(() => read('speed', text)).toThrow('not a number');
});

test('a value that adds next to nothing to a wish that is met goes back', async () => {
  const sliders = { a: [1, 0, 10], b: [2, 0, 10] };
  const { values, isMet } = await tuned(sliders, ({ a, b }) => ({ m: (a > 5 ? 10.4 : 0) + 0.02 * b }), { m: '>=10' });
  expect([isMet, values[1]]).toEqual([true, 2]);
});

test('a target that the runs jump over is not said to be out of reach', async () => {
  const { said } = await tuned({ a: [1, 0, 10] }, ({ a }) => ({ m: a > 5 ? 9 : 2 }), { m: '5' });
  expect(said).toMatch('both sides, at 2 and 9');
});

test('a target that the graph’s own seed misses is said to be missed there', async () => {
  const formula = ({ a }, _, seed) => ({ m: seed === 1 ? a + 0.6 : a });
  const { said, isSure } = await tuned({ a: [1, 0, 10] }, formula, { m: '5±0.2' });
  expect(isSure).toBe(false);
  expect(said).toMatch(/but not on the graph’s own seed.*it misses: m is 5\.\d/);
});

test('a wish beyond all that a measure can be is known before any run, and gets few', async () => {
  const reasonFor = (measure, text) => whyImpossible(readWant(measure, text));
  expect(reasonFor('blue.polarisation', '1.5')).toBe('Polarisation is never above 1, so it cannot be 1.5.');
  for (const want of ['milling > 1', 'milling 2:3', 'speed -1', 'collisions < 0', 'flatness 0.5'])
    expect(reasonFor(...want.split(/ (.*)/)), want).toMatch('never');
  for (const want of ['milling 1', 'milling 1.1±0.2', 'milling 0.5:3', 'collisions <= 0', 'plot -4'])
    expect(reasonFor(...want.split(/ (.*)/)), want).toBeUndefined();
  const found = await tuned({ a: [1, 0, 10] }, ({ a }) => ({ polarisation: a / 10 }), { polarisation: '1.02' });
  expect(found).toMatchObject({ isMet: false, runs: 9, said: expect.stringMatching('cannot be met') });
  expect(found.values[0]).toBeGreaterThan(6);
});

test('the runs of a search are all accounted for, and near to the number that is announced', async () => {
  const { account, runs } = await tuned({ a: [1, 0, 10] }, ({ a }) => ({ m: a }), { m: '5' }, { runs: 20 });
  const [all, searching, ...others] = account.match(/\d+/g).map(Number);
  expect([all, searching + others[0] + others[1]]).toEqual([runs, runs]);
  expect(Math.abs(runs / (20 + runsToCheck(1)) - 1)).toBeLessThan(0.4);
});

test('what is only preferred does not outweigh what is required', () => {
  const aims = [
    { measure: 'm', atLeast: 1, within: 0.1 },
    { measure: 'n', atLeast: 1, within: 0.1, isOptional: true },
  ];
  const lossOf = (m, n) => verdictOn(aims, [new Map(Object.entries({ m, n }))]).loss;
  expect(lossOf(0.95, 0.2)).toBeLessThan(lossOf(0.5, 1.2));
});

test('the values offered are the sliders, or else the weights and the reach of the rules', () => {
  const suggested = (document) => offersIn(document).flatMap((each) => (each.isSuggested ? each.input : []));
  expect(offersIn(example('couzin'))[0]).toMatchObject({ input: 'orientation.value', low: 0, high: 14 });
  expect(suggested(example('couzin'))).toEqual(['orientation.value', 'attraction.value']);
  expect(suggested(example('two-streams'))).not.toContain('crowd.value');
  expect(suggested(threeRules()).sort().join(' ')).toBe(
    'align.weight apart.distance apart.weight gather.weight near.radius near.viewAngle',
  );
});

test('a wired input is tuned through its own slider, which grows to hold the value', () => {
  const document = example('three-rules');
  const free = freeValuesOf(document, [{ input: 'align.weight', low: 0, high: 20 }]);
  const { nodes } = withValues(document, free, [12]);
  expect(nodes.align.inputs.weight).toEqual(wire('alignment'));
  expect(nodes.alignment.inputs).toEqual({ value: 12, low: 0, high: 20 });
  const refusal = (...inputs) =>
    expect(() =>
      freeValuesOf(
        document,
        inputs.map((input) => ({ input, low: -1, high: 1 })),
      ),
    );
  refusal('align.weight', 'alignment.value').toThrow(/twice/);
  refusal('boids.body').toThrow(/one number/);
  refusal('near.radius').toThrow(/near.radius/);
  expect(freeValuesOf(example('two-streams'), [{ input: 'crowd.value', low: 1.5, high: 9 }])[0].low).toBe(2);
});

test('marks fade when another value moves, and go when it leaves its range or the graph changes', () => {
  const document = threeRules();
  const free = freeValuesOf(
    document,
    ['align.weight', 'gather.weight'].map((input) => ({ input, low: 0, high: 9 })),
  );
  const leeway = [{ holds: [1, 3] }, { holds: [4, 6] }];
  const marks = (...now) => [...marksFor(free, [2, 5], leeway, now)].map(([key, { isRough }]) => `${key} ${isRough}`);
  expect(marks(2, 5)).toEqual(['align.weight false', 'gather.weight false']);
  expect(marks(3, 5)).toEqual(['align.weight false', 'gather.weight true']);
  expect(marks(4, 5)).toEqual(['align.weight false']);
  const isAlike = (...edit) => runsAlike({ ...setInput(document, ...edit), seed: 9 }, document, free);
  expect([isAlike('align', 'weight', 7), isAlike('birds', 'colour', '#ff0000')]).toEqual([true, true]);
  expect(isAlike('near', 'radius', 9)).toBe(false);
  expect(runsAlike({ ...document, timeStep: 0.5 }, document, free)).toBe(false);
});

test('lanes are told from a mixed crowd and from one stream, along any axis', () => {
  const lanesOf = (wayOf) => {
    const cells = Array.from({ length: 240 }, (_, index) => [index % 30, Math.floor(index / 30)]);
    const turned = (along, across) => [0.6 * along - 0.8 * across, 0, 0.8 * along + 0.6 * across];
    const positions = Float32Array.from(cells.flatMap((cell) => turned(...cell)));
    const velocities = Float32Array.from(cells.flatMap((cell) => turned(wayOf(...cell), 0)));
    return readLanes([{ positions, velocities, size: 1 }], [0, 0, 0]);
  };
  expect(lanesOf((_, row) => (row & 2) - 1)).toEqual({ laneOrder: 1, counterflow: 0.5, passing: 1 });
  expect(lanesOf((column, row) => ((column + row) & 1 ? 1 : -1)).laneOrder).toBeLessThan(0.1);
  expect(lanesOf(() => 1)).toEqual({ laneOrder: 0, counterflow: 0, passing: 0 });
});

test.each([0.01, 100])('a ring reads the same at %d times the size', (scale) => {
  const ring = Array.from({ length: 40 }, (_, index) => {
    const [x, z] = [Math.cos, Math.sin].map((part) => scale * part((index * Math.PI) / 20));
    return { p: [10 * x, 15 * scale, 10 * z], v: [-z, 0, x] };
  });
  const world = { size: [60, 30, 60].map((side) => side * scale) };
  const document = graph({ birds: node('species', { count: 40, size: scale }) }, { world });
  const { values } = tryRun(
    document,
    { steps: 0, look: 'milling-ring' },
    { start: new Map([['birds', startOf(ring)]]) },
  );
  const traits = ['milling', 'polarisation', 'together', 'spacing'].map((trait) => values.get(`look:${trait}`));
  expect(traits).toEqual([1, 0, 1, 20 * Math.sin(Math.PI / 40)].map((each) => expect.closeTo(each, 3)));
});

test('two schools that head apart are each a school, and a scattered flock is none', () => {
  const traitsAt = (gap) => {
    const agents = Array.from({ length: 40 }, (_, index) => {
      const way = index < 20 ? -1 : 1;
      return { p: [15 * way, 5 + gap * (index % 5), gap * Math.floor((index % 20) / 5)], v: [way, 0, 0] };
    });
    const start = new Map([['birds', startOf(agents)]]);
    const { values } = tryRun(graph({ birds: node('species') }), { steps: 0, look: 'tight-school' }, { start });
    return ['localOrder', 'polarisation', 'together'].map((trait) => values.get(`look:${trait}`));
  };
  expect(traitsAt(1)).toEqual([1, 0, 0.5]);
  expect(traitsAt(5)[0]).toBe(0);
});

longTest(
  'a small Couzin swarm is tuned into a milling ring',
  async () => {
    const swarm = changed(example('couzin'), { orientation: { value: 0 }, fish: { count: 40 } });
    const free = [{ input: 'orientation.value', low: 0, high: 14 }];
    const { passed, report } = await checkRing('Couzin', swarm, { free, look: 'milling-ring', steps: 500, runs: 20 });
    expect(passed, report).toBe(true);
  },
  120_000,
);
