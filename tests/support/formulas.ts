// Random formulas, each with its value in plain arithmetic that is written from the contract and shares nothing with the product.
import { expect } from 'vitest';
import { agentsOf, graph, node, seeded, simulate, wire } from './graphs';

const RADIUS = 3;
const VALUES = { k: 1.75, w: [0.5, -2, 1.25], on: true };
const WIRES = { p: 'me.position', s: 'place.x', t: 'place.z', east: 'isEast', d: 'each.offset', r: 'each.distance' };
const DEGREE = Math.PI / 180;

const spread =
  (work) =>
  (...values) =>
    values.some(Array.isArray)
      ? [0, 1, 2].map((axis) => work(...values.map((value) => (Array.isArray(value) ? value[axis] : +value))))
      : work(...values.map(Number));
const over = (a, b) => (b === 0 ? 0 : a / b);
const raise = (a, b) => (a === 0 && b < 0 ? 0 : a ** b || 0);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const plus = spread((a, b) => a + b);

/** From loosest to tightest, as the contract lists them. */
const [CHOICE, OR, AND, NOT, COMPARE, SUM, PRODUCT, SIGN, POWER, PART, ATOM] = Array(11).keys();
const bracket = (term, level) => (term.level < level ? `(${term.text})` : term.text);
const infix = (sign, level, work, left = level, right = level + 1) => ({
  level,
  work,
  write: (a, b) => `${bracket(a, left)} ${sign} ${bracket(b, right)}`,
});
const named = (name, work) => ({
  level: ATOM,
  work,
  write: (...all) => `${name}(${all.map(({ text }) => text).join(', ')})`,
});

const ARITHMETIC = [
  infix('+', SUM, plus),
  infix(
    '-',
    SUM,
    spread((a, b) => a - b),
  ),
  infix(
    '*',
    PRODUCT,
    spread((a, b) => a * b),
  ),
  infix('/', PRODUCT, spread(over)),
  infix('^', POWER, spread(raise), PART, SIGN),
  named('min', spread(Math.min)),
  named('max', spread(Math.max)),
];
const OF_ONE = [
  { level: SIGN, work: spread((a) => -a), write: (a) => `-${bracket(a, SIGN)}` },
  named('abs', spread(Math.abs)),
  named('floor', spread(Math.floor)),
  named(
    'sqrt',
    spread((a) => Math.sqrt(Math.max(a, 0))),
  ),
  named('exp', spread(Math.exp)),
  named(
    'log',
    spread((a) => Math.log(Math.max(a, 1e-30))),
  ),
];
const choice = {
  level: CHOICE,
  work: (c, a, b) => (Array.isArray(a) || Array.isArray(b) ? plus([0, 0, 0], c ? a : b) : c ? a : b),
  write: (c, a, b) => `${bracket(c, OR)} ? ${a.text} : ${b.text}`,
};
const clamp = named(
  'clamp',
  spread((x, low, high) => Math.min(Math.max(x, low), high)),
);
const mix = named(
  'mix',
  spread((a, b, t) => a + (b - a) * t),
);
// Past a million divisors, a float32 has no digits left for the remainder, and the value is not judged.
const mod = named(
  'mod',
  spread((a, b) => (Math.abs(over(a, b)) > 1e6 ? NaN : a - b * Math.floor(over(a, b)))),
);
const compare = (sign, work) => [infix(sign, COMPARE, work, SUM), 'nn'];
const part = (axis) => ({ level: PART, work: (a) => a[axis], write: (a) => `${bracket(a, PART)}.${'xyz'[axis]}` });

/** For each of number, vector and yes or no: the ways to make one, with the kinds of their operands. */
const WAYS = {
  n: [
    ...ARITHMETIC.map((way) => [way, 'nn']),
    ...OF_ONE.map((way) => [way, 'n']),
    ...[0, 1, 2].map((axis) => [part(axis), 'v']),
    [ARITHMETIC[2], 'bn'],
    [choice, 'bnn'],
    [clamp, 'nnn'],
    [mix, 'nnn'],
    [mod, 'nn'],
    [named('length', (a) => Math.hypot(...a)), 'v'],
    [named('dot', dot), 'vv'],
    [named('sin', (a) => Math.sin(a * DEGREE)), 'n'],
    [named('cos', (a) => Math.cos(a * DEGREE)), 'n'],
    [named('atan2', (y, x) => Math.atan2(y + 0, x + 0) / DEGREE), 'nn'],
  ],
  v: [
    ...ARITHMETIC.flatMap((way) => ['vv', 'vn', 'nv'].map((kinds) => [way, kinds])),
    ...OF_ONE.map((way) => [way, 'v']),
    [choice, 'bvn'],
    [clamp, 'vnv'],
    [mix, 'nvn'],
    [mod, 'vn'],
    [named('vec', (...parts) => parts), 'nnn'],
    [named('unit', (a) => a.map((each) => over(each, Math.hypot(...a)))), 'v'],
    [named('cross', (a, b) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i])), 'vv'],
  ],
  b: [
    compare('<', (a, b) => a < b),
    compare('<=', (a, b) => a <= b),
    compare('>', (a, b) => a > b),
    compare('>=', (a, b) => a >= b),
    compare('==', (a, b) => a === b),
    compare('!=', (a, b) => a !== b),
    [infix('and', AND, (a, b) => a && b), 'bb'],
    [infix('or', OR, (a, b) => a || b), 'bb'],
    [{ level: NOT, work: (a) => !a, write: (a) => `not ${bracket(a, NOT)}` }, 'b'],
    [choice, 'bbb'],
  ],
};
const NAMES = { n: ['k', 's', 't'], v: ['p', 'w'], b: ['on', 'east'] };

/** `value(names, blur)` passes every result through `blur`. */
export function randomFormula(random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const names = structuredClone(NAMES);
  const used = new Set();
  const name = (text) => (used.add(text), { text, level: ATOM, value: (known) => known[text] });

  function term(kind, depth, isPerNeighbour) {
    if (depth === 0 || random() < 0.1) {
      if (isPerNeighbour && kind !== 'b' && random() < 0.4) return name(kind === 'v' ? 'd' : 'r');
      if (kind !== 'n' || random() < 0.6) return name(pick(names[kind]));
      const text = pick(['0', '1', '2', '3', '0.5', '.25', '15e-1', '7.']);
      return { text, level: ATOM, value: () => Number(text) };
    }
    if (kind !== 'b' && !isPerNeighbour && random() < 0.08) return reduction(kind, depth);
    const [{ level, work, write }, kinds] = pick(WAYS[kind]);
    const parts = Array.from(kinds, (each) => term(each, depth - 1, isPerNeighbour));
    const value = (known, blur) => blur(work(...parts.map((each) => each.value(known, blur))));
    return { text: write(...parts), level, value };
  }

  function reduction(kind, depth) {
    const how = pick(['sum', 'mean']);
    const inner = term(kind, depth - 1, true);
    const value = (known, blur) => {
      const terms = known.offsets.map((d) => ({ ...known, d: blur(d), r: blur(Math.hypot(...d)) }));
      const each = terms.map((own) => ARITHMETIC[2].work(own.r, inner.value(own, blur)));
      const total = each.reduce((sum, one) => blur(plus(sum, one)), kind === 'v' ? [0, 0, 0] : 0);
      return how === 'sum' ? total : spread(over)(total, terms.length);
    };
    return { text: `${how}(${name('r').text} * ${bracket(inner, SIGN)})`, level: ATOM, value };
  }

  const lines = Array.from({ length: pick([0, 0, 1, 2]) }, (_, index) => {
    const kind = pick(['n', 'v', 'b']);
    const line = { name: `line${index}`, ...term(kind, 2, false) };
    names[kind].push(line.name, line.name);
    return line;
  });
  const last = term(pick(['n', 'n', 'v', 'v', 'b']), 4, false);
  const text = lines.map((line) => `${line.name} = ${line.text}${pick([';', '\n'])}`).join('') + last.text;
  const ports = [...used].flatMap((port) =>
    port in VALUES ? [[port, VALUES[port]]] : port in WIRES ? [[port, wire(WIRES[port])]] : [],
  );
  const value = (given, blur) =>
    last.value(
      lines.reduce((known, line) => ({ ...known, [line.name]: line.value(known, blur) }), given),
      blur,
    );
  return { text, inputs: { expression: text, ...Object.fromEntries(ports) }, value };
}

const AGENTS_EACH = 4;

/** One flock for many formulas. An agent's id picks one, whose value becomes its velocity. */
export function formulaTrial(seed, count) {
  const random = seeded(seed * 7919);
  const formulas = Array.from({ length: count }, () => randomFormula(random));
  const nodes = {
    me: node('self'),
    place: node('split', { vector: wire('me.position') }),
    isEast: node('greater-than', { a: wire('place.x') }),
    near: node('neighbours', { radius: RADIUS }),
    each: node('each-neighbour', { neighbours: wire('near') }),
    turn: node('modulo', { value: wire('me.id'), divisor: count }),
    [`pick${count}`]: node('combine'),
    rule: node('set-velocity', { velocity: wire('pick0') }),
    flock: node('species', { steering: wire('rule'), maxSpeed: 1e9 }),
  };
  formulas.forEach(({ inputs }, index) => {
    nodes[`f${index}`] = node('formula', inputs);
    nodes[`is${index}`] = node('equal', { a: wire('turn'), b: index, tolerance: 0.5 });
    const [condition, yes, no] = [`is${index}`, `f${index}`, `pick${index + 1}`].map((id) => wire(id));
    nodes[`pick${index}`] = node('select', { condition, yes, no });
  });
  const agents = Array.from({ length: count * AGENTS_EACH }, () => ({
    p: [0, 1, 2].map(() => Math.fround(random() * 10 - 5)),
  }));
  return { formulas, agents, random, document: graph(nodes, { timeStep: 1 / 64, world: { edges: 'open' } }) };
}

export function velocitiesOf(document, agents, backend) {
  const simulation = simulate(document, backend, { flock: agents });
  expect(simulation.problems).toEqual([]);
  simulation.step();
  const velocities = agentsOf(simulation).map(({ v }) => v);
  simulation.dispose();
  return velocities;
}

/**
 * A value is worked out again with every step blurred by a few float32 roundings, and may miss by a multiple of what
 * that does to it. Where it does much, as at the edge of a `floor`, the value is not judged. Most must be.
 */
export function expectArithmetic({ formulas, agents, random, document }, backend) {
  const velocities = velocitiesOf(document, agents, backend);
  let judged = 0;
  agents.forEach(({ p }, id) => {
    const { text, value } = formulas[id % formulas.length];
    const offsets = agents
      .map((other) => other.p.map((part, axis) => part - p[axis]))
      .filter((d, other) => other !== id && Math.hypot(...d) < RADIUS);
    const known = { ...VALUES, p, s: p[0], t: p[2], east: p[0] > 0, offsets };
    let isInRange = true;
    const blurred = (amount) => (result) =>
      typeof result === 'boolean'
        ? result
        : spread((part) => {
            isInRange &&= part === 0 || (Math.abs(part) < 1e8 && Math.abs(part) > 1e-12);
            return part * (1 + amount * (2 * random() - 1));
          })(result);
    const [expected, ...others] = [0, ...Array(12).fill(1e-6)].map((amount) =>
      plus([0, 0, 0], value(known, blurred(amount))),
    );
    const size = Math.max(1, ...expected.map(Math.abs));
    const doubt = Math.max(...others.flatMap((other) => other.map((part, axis) => Math.abs(part - expected[axis]))));
    if (!isInRange || !(doubt < 1e-3 * size)) return;
    judged++;
    const miss = Math.max(...expected.map((part, axis) => Math.abs(part - velocities[id][axis])));
    expect(miss, `${text} at ${p} is ${expected.join()}, not ${velocities[id].join()}`).toBeLessThan(
      10 * doubt + 2e-5 * size,
    );
  });
  expect(judged).toBeGreaterThan(0.7 * agents.length);
}
