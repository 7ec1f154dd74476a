import { describe, expect, test } from 'vitest';
import { readGoal } from '../../../src/document/goal';
import { readGoalNumber } from '../../../src/features/lessons/goal-fields/typed-bound';
import { describeGoal, describeResult } from '../../../src/study/goal-text';
import { tryGoals } from '../../../src/study/goals';
import { limitFor } from '../../../src/study/time-limit';

const from = (...names) => ({ from: names });
const node = (type, inputs = {}, rest = {}) => ({ type, inputs, ...rest });
const flock = (steering, nodes = {}, rest = {}) => ({
  flockwright: 1,
  world: { dimensions: 2, size: [30, 10, 30] },
  nodes: {
    near: node('neighbours', { radius: 6, viewAngle: 200 }),
    birds: node('species', {
      count: 24,
      minSpeed: 2,
      maxSpeed: 4,
      ...(steering && { steering: from(...steering.split(' ')) }),
    }),
    ...nodes,
  },
  ...rest,
});
const cohesion = (inputs = {}, rest = {}) => node('cohesion', { neighbours: from('near'), ...inputs }, rest);
const times = (a, b) => node('multiply', { a: from(a), b });
/** The verdict and its words, as a student reads them. */
function verdict(document, written) {
  const goal = readGoal({ seconds: 1, ...written }, 0.02);
  const [result] = tryGoals(document, [goal]);
  return `${result.isMet ? 'met' : 'missed'}: ${describeResult(goal, result)}`;
}
const inGroup = (inner) => ({
  groups: {
    mine: {
      inputs: [{ name: 'angle', type: 'float', default: 90 }],
      outputs: [{ name: 'force', type: 'vec3' }],
      nodes: {
        in: node('group-input'),
        near: node('neighbours', { radius: 6, viewAngle: from('in.angle') }),
        gather: cohesion(inner),
        out: node('group-output', { force: from('gather') }),
      },
    },
  },
});

describe('uses', () => {
  const idle = /^missed: It is wired in, but changes nothing/;
  const tinted = flock('drag', {
    gather: cohesion(),
    drag: node('drag'),
    size: node('length', { vector: from('gather') }),
  });
  tinted.nodes.birds.inputs.tint = from('size');

  test.each([
    ['wired in', flock('gather', { gather: cohesion() }), /^met/],
    ['weak', flock('gather', { gather: cohesion({ weight: 0.01 }) }), /^met/],
    ['in a group', flock('g', { g: node('group:mine') }, inGroup({})), /^met/],
    [
      'through a memory',
      flock('late', { gather: cohesion(), late: node('smooth', { value: from('gather') }) }),
      /^met/,
    ],
    ['loose', flock('', { gather: cohesion() }), /^missed: It does not reach the steering/],
    ['only tinting', tinted, /^missed: It does not reach the steering/],
    ['muted', flock('gather', { gather: cohesion({}, { muted: true }) }), /^missed: There is none, or it is muted/],
    ['in a muted group', flock('g', { g: node('group:mine', {}, { muted: true }) }, inGroup({})), /^missed/],
    ['of weight 0', flock('gather w', { gather: cohesion({ weight: 0 }), w: node('wander') }), idle],
    ['of weight 0 in a group', flock('g', { g: node('group:mine') }, inGroup({ weight: 0 })), idle],
    ['of a weight too small to matter', flock('gather', { gather: cohesion({ weight: 1e-7 }) }), idle],
    ['of radius 0', flock('gather', { gather: cohesion(), near: node('neighbours', { radius: 0 }) }), idle],
    ['times 0', flock('off', { gather: cohesion(), off: times('gather', 0) }), idle],
    [
      'in a sum of weight 0',
      flock('sum', { gather: cohesion(), sum: node('weighted-sum', { forces: from('gather'), weight: 0 }) }),
      idle,
    ],
    ['wired twice', flock('gather more', { gather: cohesion(), more: times('gather', 2) }), /^missed: .* twice/],
    ['there twice', flock('a b', { a: cohesion(), b: cohesion() }), /^missed: .* twice/],
    [
      'in two of a group',
      flock('a b', { a: node('group:mine'), b: node('group:mine') }, inGroup({})),
      /^missed: .* twice/,
    ],
  ])('Cohesion %s', (_, document, expected) =>
    expect(verdict(document, { uses: 'cohesion', most: 1 })).toMatch(expected),
  );

  test('counts Neighbours at the radius of an unwired rule, unless the rule is off', () => {
    const near = node('neighbours', { radius: 4 });
    expect(verdict(flock('gather', { near, gather: cohesion() }), { uses: 'neighbours' })).toMatch(/^met/);
    expect(verdict(flock('gather', { near, gather: cohesion({ weight: 0 }) }), { uses: 'neighbours' })).toMatch(idle);
  });

  test('does not count Avoid at weight 0, though its obstacle is still solid', () => {
    const avoiding = (weight) =>
      flock('dodge', {
        rock: node('sphere', { centre: [0, 0, 0], radius: 9 }),
        dodge: node('avoid', { obstacles: from('rock'), weight }),
      });
    expect([5, 0].map((weight) => verdict(avoiding(weight), { uses: 'avoid' }))).toEqual([
      'met: It acts on a species',
      expect.stringMatching(idle),
    ]);
  });

  test('counts a rule that waits for the player or a key, unless its weight is 0', () => {
    const fleeing = (weight) => flock('shy', { shy: node('player-flee', { weight }) });
    expect(verdict(fleeing(5), { uses: 'player-flee' })).toMatch(/^met/);
    expect(verdict(fleeing(0), { uses: 'player-flee' })).toMatch(idle);
    const keyed = flock('gather', { key: node('key'), gather: cohesion({ weight: from('key') }) });
    expect(verdict(keyed, { uses: 'cohesion' })).toMatch(/^met/);
  });

  test('can be about one species, and names a type that does not exist', () => {
    const two = flock('gather', { gather: cohesion(), hawk: node('species', { count: 1 }) });
    expect(verdict(two, { uses: 'cohesion', species: 'birds' })).toMatch(/^met/);
    expect(verdict(two, { uses: 'cohesion', species: 'hawk' })).toMatch(/^missed/);
    expect(verdict(two, { uses: 'cohesoin' })).toMatch(/no node type "cohesoin".*"cohesion"/);
  });
});

describe('a bound on an input', () => {
  const viewing = (viewAngle, nodes = {}) =>
    flock('gather', { gather: cohesion(), near: node('neighbours', { radius: 6, viewAngle }), ...nodes });
  const slider = (value) => ({
    slider: node('parameter', { value, low: -400, high: 400 }),
    bend: node('reroute', { value: from('slider') }),
  });
  const grouped = (angle) => {
    const document = flock('g', { g: node('group:mine', { angle }) }, inGroup({}));
    delete document.nodes.near;
    return document;
  };
  const growing = { clock: node('time'), angle: times('clock', 250) };

  test.each([
    ['typed on the bound', viewing(180), 'met: It is 180°'],
    ['typed just past it', viewing(180.0001), 'missed: It is 180.0001°'],
    ['left at its default', flock('gather', { gather: cohesion(), near: node('neighbours') }), 'missed: It is 360°'],
    ['from a parameter and a reroute', viewing(from('bend'), slider(120)), 'met: It is 120°'],
    ['from maths', viewing(from('twice'), { ...slider(120), twice: times('bend', 2) }), 'missed: It is 240°'],
    ['negative', viewing(from('bend'), slider(-300)), 'missed: It is -300, which this input does not take'],
    ['growing with time', viewing(from('angle'), growing), 'missed: It is 250°'],
    ['through a group', grouped(150), 'met: It is 150°'],
    ['through a group, too wide', grouped(270), 'missed: It is 270°'],
    ['on a decoy', viewing(90, { gather: node('cohesion') }), 'missed: It does not reach a species'],
  ])('%s', (_, document, expected) => {
    expect(verdict(document, { input: 'near.viewAngle', atMost: 180 })).toBe(expected);
    expect(verdict(document, { input: 'viewAngle', type: 'neighbours', atMost: 180 })).toBe(expected);
  });

  test('by type, holds every node that acts and no other', () => {
    const goal = { input: 'weight', type: 'cohesion', atLeast: 0.1, atMost: 0.3 };
    const [good, strong] = [cohesion({ weight: 0.3 }), cohesion({ weight: 9 })];
    expect(verdict(flock('good', { good, strong }), goal)).toBe('met: It is 0.3');
    expect(verdict(flock('good strong', { good, strong }), goal)).toBe('missed: It is 9');
    expect(verdict(flock('off', { good, off: times('good', 0) }), goal)).toMatch(/^missed: .*changes nothing/);
    expect(verdict(flock('good', { good }), { input: 'good.weight', under: 0.3 })).toBe('missed: It is 0.3');
    expect(verdict(flock('off', { off: cohesion({ weight: 0 }) }), { input: 'off.weight', atMost: 0 })).toBe(
      'met: It is 0',
    );
    expect(verdict(flock('good', { good }), { input: 'birds.count', atLeast: 24 })).toBe('met: It is 24');
    expect(verdict(flock('good', { good }), { input: 'good.wieght', atMost: 1 })).toMatch(
      /no input "wieght".*"weight"/,
    );
  });
});

describe('the same force', () => {
  const goal = { sameAs: cohesion({ weight: 3 }), without: ['cohesion'] };
  const built = (steering, nodes = {}) =>
    flock(steering, {
      each: node('each-neighbour', { neighbours: from('near') }),
      mean: node('mean', { value: from('each.offset') }),
      weigh: times('mean', 3),
      ...nodes,
    });
  const same = 'met: Each agent’s force matches the rule’s';
  const twice = 'missed: This force reaches the steering twice';
  const differs = expect.stringMatching(/^missed: It differs/);
  const zero = 'missed: The force is zero';
  const barred = expect.stringMatching(/^missed: It comes from (Cohesion|Flock), which may not/);
  const unfelt = expect.stringMatching(/^missed: No agent feels the rule/);

  // prettier-ignore
  test.each([
    ['built from parts', built('weigh'), same, same, same],
    ['at another weight', built('weigh', { weigh: times('mean', 6) }), 'missed: It is 2 times that force', same, same],
    ['beside another rule', built('weigh drag', { drag: node('drag', { weight: 1 }) }), differs, differs, same],
    ['reversed', built('weigh', { weigh: times('mean', -3) }), ...Array(3).fill('missed: It points the opposite way')],
    ['with the old wire left in', built('weigh mean', { weigh: times('mean', 2) }), twice, twice, twice],
    ['at weight 0', built('weigh', { weigh: times('mean', 0) }), zero, zero, zero],
    ['not wired', built(''), zero, zero, zero],
    ['a sum for the mean', built('weigh', { mean: node('sum', { value: from('each.offset') }) }), differs, differs, differs],
    ['with nobody in sight', built('weigh', { near: node('neighbours', { radius: 0 }) }), unfelt, unfelt, unfelt],
    ['the rule itself', flock('gather', { gather: cohesion({ weight: 3 }) }), barred, barred, barred],
    ['the rule inside Flock', flock('all', { all: node('flock') }), barred, barred, barred],
  ])('%s', (_, document, ...expected) => {
    const ways = [{}, { anyWeight: true }, { anyWeight: true, amongOthers: true }];
    expect(ways.map((way) => verdict(document, { ...goal, ...way }))).toEqual(expected);
  });

  test('takes a named wire, several rules, nodes of its own and a tolerance', () => {
    const drag = node('drag', { weight: 1 });
    expect(verdict(built('weigh drag', { drag }), { ...goal, wire: 'weigh' })).toBe(same);
    expect(verdict(built('drag', { drag }), { ...goal, wire: 'weigh' })).toMatch(/^missed: It does not reach/);
    expect(verdict(built('weigh drag', { drag }), { sameAs: [goal.sameAs, drag] })).toBe(same);
    const own = (radius) => ({ ...goal, with: { near: node('neighbours', { radius, viewAngle: 200 }) } });
    expect([6, 9].map((radius) => verdict(built('weigh'), own(radius)))).toEqual([same, differs]);
    const near = built('weigh', { weigh: times('mean', 3.1) });
    expect([0.01, 0.05].map((tolerance) => verdict(near, { ...goal, tolerance }))).toEqual([
      'missed: It is 1.03 times that force',
      same,
    ]);
    expect(verdict(built('weigh'), { sameAs: cohesion({ neighbours: from('gone') }) })).toMatch(
      /cannot be worked out.*"gone"/,
    );
    expect(verdict(built('weigh'), { sameAs: 'wander' })).toMatch(/keep no memory/);
  });

  test('compares with a rule that reads a table', () => {
    const dodge = node('avoid', { obstacles: from('rock') });
    const rock = node('sphere', { centre: [0, 0, 0], radius: 9 });
    expect(verdict(flock('drag', { rock, drag: node('drag', { weight: 1 }) }), { sameAs: dodge })).toEqual(differs);
    expect(verdict(flock('dodge', { rock, dodge }), { sameAs: dodge })).toBe(same);
  });
});

test('a goal on several seeds names the first that misses it', () => {
  const document = flock('', {}, { seed: 5 });
  const goal = { measure: 'polarisation', when: 'at', seconds: 0.1, under: 1 };
  const values = [5, 6, 7, 8].map((seed) => tryGoals({ ...document, seed }, [goal])[0].value);
  const highest = Math.max(...values);
  const seed = 5 + values.indexOf(highest);
  expect(seed).toBeGreaterThan(5);
  const tight = { ...goal, under: highest, seeds: 4 };
  expect(tryGoals(document, [tight, { ...tight, seeds: seed - 5 }, { ...goal, seeds: 4 }])).toMatchObject([
    { isMet: false, seed, value: highest },
    { isMet: true },
    { isMet: true, seed, value: highest },
  ]);
  expect(verdict(document, tight)).toMatch(new RegExp(`^missed: .*, on seed ${seed}$`));
});

test.each([
  [{ over: 0.9 }, 0.8999, '0.8999 at 2 s'],
  [{ over: 0.9 }, 0.90004, '0.90004 at 2 s'],
  [{ under: 1000.2 }, 1000.4, '1000.4 at 2 s'],
  [{ over: 0.9 }, 0.87654, '0.877 at 2 s'],
  [{ over: 0.9 }, 12345.6, '12346 at 2 s'],
])('a value is never rounded onto or across its bound: %j, %d', (bounds, value, text) =>
  expect(describeResult({ measure: 'polarisation', when: 'at', seconds: 2, ...bounds }, { value, time: 2 })).toBe(text),
);

test.each([
  [{ uses: 'cohesion', most: 1 }, 'Uses Cohesion, once'],
  [
    { input: 'viewAngle', type: 'neighbours', over: 90, atMost: 180 },
    'The view angle of Neighbours is over 90° and at most 180°',
  ],
  [{ input: 'near.radius', atLeast: 4, atMost: 4 }, 'The radius of “near” is 4'],
  [
    { measure: 'polarisation', over: 0.9, seconds: 20, seeds: 3 },
    'Polarisation over 0.9 within 20 s, on each of 3 seeds',
  ],
  [
    { sameAs: 'cohesion', anyWeight: true, without: ['cohesion'] },
    'The steering gives the same force as Cohesion, at any weight, without using Cohesion',
  ],
])('%j reads as a sentence', (goal, text) => expect(describeGoal(readGoal(goal, 0.02))).toBe(text));

test.each([
  [{ uses: 'mean', input: 'a.b' }, 'needs one of'],
  [{ uses: 'mean', seeds: 21 }, '"seeds" should be a whole number from 1 to 20'],
  [{ uses: 'mean', seed: 3 }, 'Did you mean "seeds"'],
  [{ uses: 'mean', atMost: 1 }, '"atMost" means nothing in a goal with "uses"'],
  [{ input: 'weight', atMost: 1 }, 'should be NODE.INPUT'],
  [{ input: 'a.b' }, 'needs "atLeast"'],
  [{ input: 'a.b', over: 1, atMost: 1 }, 'Nothing is between'],
  [{ sameAs: [] }, 'at least one rule'],
  [{ sameAs: 'cohesion', tolerance: 1 }, '"tolerance" should be a share'],
  [{ sameAs: 'cohesion', wire: 'a', amongOthers: true }, 'not both'],
])('%j is refused', (goal, message) => expect(() => readGoal(goal, 0.02)).toThrow(message));

test('a goal names a node as the graph titles it', () =>
  expect(describeGoal({ input: 'near.viewAngle', atMost: 180 }, flock(''))).toBe(
    'The view angle of Neighbours is at most 180°',
  ));

test('a number that is typed into a goal is read, or refused with the reason', () => {
  const share = { isShare: true };
  expect(['90%', ' 7,5 %', '0,5', '.5'].map((text) => readGoalNumber(text, share))).toEqual([0.9, 0.075, 0.5, 0.5]);
  expect(readGoalNumber('2,5 m/s', { unit: 'm/s' })).toBe(2.5);
  expect(() => readGoalNumber('90', share)).toThrow('from 0 to 1');
  expect(() => readGoalNumber('90%', { unit: 'm' })).toThrow('plain number, in m');
  for (const text of ['', '%', 'high', '0.9x']) expect(() => readGoalNumber(text, share)).toThrow('number');
});

test('marking gives a hand-in time for every seed, though the start misses on the first', () => {
  const goal = { measure: 'speed', over: 1, seconds: 1 };
  expect([limitFor(0.1, [goal]), limitFor(2, [goal]), limitFor(2, [goal, { ...goal, seeds: 5 }])]).toEqual([
    10, 40, 200,
  ]);
});

test('a goal’s wires may pass reroutes and groups, and a type stands for one node', () => {
  const wires = [
    { from: 'near', to: 'cohesion.neighbours' },
    { from: 'cohesion', to: 'birds.steering' },
  ];
  const goal = { measure: 'agents', over: 1, wires };
  const inner = {
    inputs: [{ name: 'set', type: 'neighbours' }],
    outputs: [{ name: 'force', type: 'vec3' }],
    nodes: {
      in: node('group-input'),
      gather: node('cohesion', { neighbours: from('in.set') }),
      out: node('group-output', { force: from('gather') }),
    },
  };
  const nodes = { mine: node('group:inner', { set: from('near') }), dot: node('reroute', { value: from('mine') }) };
  expect(verdict(flock('dot', nodes, { groups: { inner } }), goal)).toMatch(/^met/);
  expect(verdict(flock('blind', { idle: cohesion(), blind: node('cohesion') }), goal)).toBe(
    'missed: It needs a wire from Cohesion to Steering on Species',
  );
  expect(verdict(flock(''), goal)).toBe('missed: There is no Cohesion, or it is muted');
  expect(verdict(flock(''), { ...goal, wires: [{ from: 'near', to: 'birds.stering' }] })).toMatch(/mean "steering"/);
});
