import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { passShaders } from '../../../src/backends/gpu/glsl';
import { compile } from '../../../src/compiler/compile';
import { expand } from '../../../src/compiler/expand';
import { putNode, setInput } from '../../../src/document/edits';
import { allStatements } from '../../../src/ir/kernel';
import { agentsOf, graph, node, simulate, threeRules, wire } from '../../support/graphs';

function compiled(document) {
  const flat = expand(document, library);
  const result = compile(flat);
  return { plan: result.compiled?.plan, problems: [...flat.problems, ...result.problems] };
}

const kinds = (pass, kind) => [...allStatements(pass.kernel.body)].filter((statement) => statement.kind === kind);
const withNodes = (nodes, document = threeRules()) => ({ ...document, nodes: { ...document.nodes, ...nodes } });
const steerBy = (source, nodes) => setInput(withNodes(nodes), 'birds', 'steering', wire(source));

describe('problems', () => {
  test.each([
    [
      'an unknown node',
      withNodes({ gather: node('cohesoin') }),
      'unknown-node',
      ['gather'],
      undefined,
      /Did you mean "cohesion"/,
    ],
    [
      'an unknown input',
      threeRules({ near: { raduis: 3 } }),
      'unknown-input',
      ['near'],
      'raduis',
      /Did you mean "radius"/,
    ],
    [
      'a missing node',
      threeRules({ align: { neighbours: wire('naer') } }),
      'bad-wire',
      ['align'],
      'neighbours',
      /no such node/,
    ],
    [
      'a missing output',
      threeRules({ align: { weight: wire('near.cuont') } }),
      'bad-wire',
      ['align'],
      'weight',
      /Did you mean "count"/,
    ],
    [
      'two wires in one input',
      threeRules({ align: { weight: wire('near.count', 'near.count') } }),
      'bad-wire',
      ['align'],
      'weight',
      /one wire/,
    ],
    [
      'a wrong type',
      threeRules({ birds: { steering: wire('near') } }),
      'wrong-type',
      ['birds'],
      'steering',
      /takes a vector.*set of neighbours/,
    ],
    [
      'a wrong type at a group',
      threeRules({ align: { neighbours: wire('apart') } }),
      'wrong-type',
      ['align'],
      'neighbours',
      /carries a vector/,
    ],
    ['a bad value', threeRules({ near: { radius: 'wide' } }), 'bad-value', ['near'], 'radius', /a number, not "wide"/],
    ['a null', threeRules({ near: { radius: null } }), 'bad-value', ['near'], 'radius', /a number, not null/],
    ['a negative radius', threeRules({ near: { radius: -1 } }), 'bad-value', ['near'], 'radius', /at least 0/],
    ['half an agent', threeRules({ birds: { count: 2.5 } }), 'bad-value', ['birds'], 'count', /a whole number/],
    ['a vast weight', threeRules({ align: { weight: 1e39 } }), 'bad-value', ['align'], 'weight', /32-bit/],
    ['too many agents', threeRules({ birds: { count: 4_194_305 } }), 'limit', ['birds'], 'count', /4,194,304/],
    [
      'a value per neighbour',
      steerBy('each', { each: node('each-neighbour') }),
      'wrong-rate',
      ['birds'],
      'steering',
      /per neighbour: put Mean or Sum before Species/,
    ],
    [
      'a count that varies',
      threeRules({ birds: { count: wire('near.count') } }),
      'wrong-rate',
      ['birds'],
      'count',
      /needs a constant/,
    ],
    [
      'two sets of neighbours mixed',
      steerBy('mean', {
        a: node('each-neighbour'),
        b: node('each-neighbour', { neighbours: wire('near') }),
        both: node('add', { a: wire('a'), b: wire('b') }),
        mean: node('mean', { value: wire('both') }),
      }),
      'wrong-rate',
      ['both'],
      undefined,
      /two different sets/,
    ],
    [
      'a cycle',
      steerBy('a', { a: node('add', { a: wire('b') }), b: node('add', { a: wire('a') }) }),
      'cycle',
      [expect.stringMatching(/^[ab]$/)],
      undefined,
      /"a" → "b"|"b" → "a"/,
    ],
    [
      'a top speed made of itself',
      withNodes(
        { me: node('self'), twice: node('multiply', { a: wire('me.maxSpeed'), b: 2 }) },
        threeRules({ birds: { maxSpeed: wire('twice') } }),
      ),
      'cycle',
      ['twice'],
      undefined,
      /depends on itself/,
    ],
  ])('%s is reported once, on its node', (_, document, code, path, input, message) => {
    const { plan, problems } = compiled(document);
    expect(plan).toBeUndefined();
    expect(problems).toEqual([{ severity: 'error', code, path, input, message: expect.stringMatching(message) }]);
  });

  test('a broken loose node does not stop the rest', () => {
    const { plan, problems } = compiled(withNodes({ loose: node('from-the-future') }));
    expect(problems.map(({ path }) => path)).toEqual([['loose']]);
    expect(plan.species).toHaveLength(1);
  });

  test('every node compiles with nothing wired', () => {
    for (const type of library.keys()) expect(compiled(graph({ alone: node(type) })).problems, type).toEqual([]);
  });
});

describe('plans', () => {
  test('the three rules share one loop, and count their neighbours once', () => {
    const [pass, ...others] = compiled(threeRules()).plan.step.passes;
    expect(others).toEqual([]);
    expect(kinds(pass, 'neighbours')).toHaveLength(1);
    // Three sums, the count of all, and the count of the close ones.
    expect(kinds(pass, 'accumulate')).toHaveLength(5);
  });

  test('rules with different views share one loop, and keep their own', () => {
    const document = setInput(
      withNodes({ wide: node('neighbours', { radius: 9 }) }),
      'gather',
      'neighbours',
      wire('wide'),
    );
    expect(kinds(compiled(document).plan.step.passes[0], 'neighbours')).toHaveLength(1);
    // 6 m apart, only Cohesion sees the other: 1 × 6 m × 0.02 s.
    const simulation = simulate(document, undefined, { birds: [{ p: [0, 9, 0] }, { p: [6, 9, 0], v: [0, 0, 3] }] });
    simulation.step();
    expect(agentsOf(simulation)[0].v).toEqual([expect.closeTo(0.12, 6), 0, 0]);
  });

  test("a neighbour's result from the same step starts a stage", () => {
    const document = steerBy('push', {
      theirs: node('neighbour-value', { neighbours: wire('near'), value: wire('near.count') }),
      total: node('sum', { value: wire('theirs') }),
      push: node('combine', { z: wire('total') }),
    });
    expect(compiled(document).plan.step.passes.map((pass) => pass.buffer)).toEqual([1, 0]);
    // In a row 3 m apart they see 1, 2, 2 and 1 others, so their neighbours see 2, 3, 3 and 2 in all.
    const simulation = simulate(document, undefined, { birds: [0, 3, 6, 9].map((x) => ({ p: [x, 9, 0] })) });
    simulation.step();
    expect(agentsOf(simulation).map(({ v }) => v[2] / 0.02)).toEqual([2, 3, 3, 2].map((sum) => expect.closeTo(sum, 5)));
  });

  test('dead and muted nodes leave no code and no state', () => {
    const code = (document) =>
      JSON.stringify(compiled(document).plan.step.passes.map(({ kernel }) => [kernel.setup, kernel.body]));
    expect(code(withNodes({ loose: node('wander') }))).toBe(code(threeRules()));
    const muted = withNodes(
      { roam: { type: 'wander', muted: true } },
      threeRules({ birds: { steering: wire('apart', 'align', 'gather', 'roam') } }),
    );
    expect(code(muted)).toBe(code(threeRules()));
  });

  test('a plan is plain data', () => {
    const { plan } = compiled(withNodes({ wood: node('forest'), land: node('terrain', { features: wire('wood') }) }));
    expect(JSON.parse(JSON.stringify(plan))).toEqual(plan);
  });

  test('no text from the file reaches a shader', () => {
    const evil = 'evil*/\n#define main';
    const groups = {
      [evil]: {
        inputs: [{ name: 'evil', type: 'float', default: 2 }],
        outputs: [{ name: 'evil', type: 'vec3' }],
        nodes: {
          in: node('group-input'),
          evil: node('wander', { weight: wire('in') }),
          out: node('group-output', { evil: wire('evil') }),
        },
      },
    };
    const { plan, problems } = compiled({
      ...steerBy(evil, { [evil]: { type: `group:${evil}`, title: evil } }),
      groups,
    });
    expect(problems).toEqual([]);
    const [{ source }] = passShaders(plan.step, plan.step.passes[0], plan.origins);
    expect(source).toContain('wander_');
    expect(source).not.toContain('evil');
  });

  test('a chain of 4,900 nodes compiles, and adds up', () => {
    const nodes = Object.fromEntries(
      Array.from({ length: 4900 }, (_, link) => [
        `n${link}`,
        node('add', { a: wire(link === 0 ? 'me.velocity' : `n${link - 1}`), b: [1 / 64, 0, 0] }),
      ]),
    );
    const simulation = simulate(steerBy('n4899', { ...nodes, me: node('self') }), undefined, {
      birds: [{ p: [0, 9, 0] }],
    });
    simulation.step();
    expect(agentsOf(simulation)[0].v[0]).toBeCloseTo((4900 / 64) * 0.02, 5);
  });
});

describe('groups', () => {
  const nested = (depth, copies) => {
    const level = (at) => ({
      inputs: [],
      outputs: [],
      nodes: Object.fromEntries(
        Array.from({ length: copies }, (_, copy) => [copy, node(at === depth ? 'add' : `group:${at + 1}`)]),
      ),
    });
    return graph(
      { top: node('group:1') },
      { groups: Object.fromEntries(Array.from({ length: depth }, (_, at) => [at + 1, level(at + 1)])) },
    );
  };

  test('nest 16 deep and no deeper', () => {
    expect(compiled(nested(16, 1)).problems).toEqual([]);
    expect(() => compiled(nested(17, 1))).toThrow(/limit of 16/);
  });

  test('may not multiply past the limit, or hold themselves', () => {
    expect(() => compiled(nested(15, 10))).toThrow(/50,000/);
    const groups = { loop: { inputs: [], outputs: [], nodes: { again: node('group:loop') } } };
    expect(() => compiled(graph({ top: node('group:loop') }, { groups }))).toThrow(/contains itself/);
  });

  test('a count typed on a group searches for the nearest only when it is not 0', () => {
    const view = {
      inputs: [{ name: 'k', type: 'float', default: 0 }],
      outputs: [{ name: 'set', type: 'neighbours' }],
      nodes: {
        in: node('group-input'),
        near: node('neighbours', { nearest: wire('in') }),
        out: node('group-output', { set: wire('near') }),
      },
    };
    const loops = (k) =>
      kinds(
        compiled({ ...withNodes({ near: node('group:view', { k }) }), groups: { view } }).plan.step.passes[0],
        'neighbours',
      ).length;
    expect([loops(0), loops(7)]).toEqual([1, 2]);
  });

  test('two instances keep their own values', () => {
    const push = {
      inputs: [{ name: 'by', type: 'float', default: 5 }],
      outputs: [{ name: 'force', type: 'vec3' }],
      nodes: {
        in: node('group-input'),
        make: node('combine', { x: wire('in.by'), z: 1 }),
        out: node('group-output', { force: wire('make') }),
      },
    };
    let document = graph({ a: node('group:push'), b: node('group:push', { by: 20 }) }, { groups: { push } });
    document = putNode(document, 'birds', node('species', { steering: wire('a', 'b') }));
    const simulation = simulate(document, undefined, { birds: [{ p: [0, 9, 0] }] });
    simulation.step();
    expect(agentsOf(simulation)[0].v).toEqual([expect.closeTo(0.5, 6), 0, expect.closeTo(0.04, 6)]);
  });
});
