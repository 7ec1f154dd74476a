import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { FUNCTIONS } from '../../../nodes/shared/formula/operators';
import { parseFormula } from '../../../nodes/shared/formula/parse';
import { compile } from '../../../src/compiler/compile';
import { expand } from '../../../src/compiler/expand';
import { parseDocument } from '../../../src/document/parse';
import { serialiseDocument } from '../../../src/document/serialise';
import { EditorStore } from '../../../src/editor/store';
import { withEditableRule } from '../../../src/editor/canvas/groups';
import { collapseToFormulas } from '../../../src/maths/collapse';
import { surroundingsIn } from '../../../src/features/formula/surroundings';
import { expandFormula } from '../../../src/maths/expand';
import { isMathsType } from '../../../src/maths/maths';
import { readAsFormula } from '../../../src/maths/reading';
import { scalarise } from '../../../src/ir/scalarise';
import { isGroup } from '../../../src/sdk';
import { exercise } from '../../support/exercise';
import { formulaTrial, velocitiesOf } from '../../support/formulas';
import { agentsOf, graph, node, simulate, wire } from '../../support/graphs';
import { IS_LONG } from '../../support/long';

const around = (document) => surroundingsIn(new EditorStore(library, document));
const saved = (document) => parseDocument(serialiseDocument(document));
const expanded = (document, id = 'f') => expandFormula(document, id, around(document));
const collapsed = (document, ids = Object.keys(document.nodes)) => collapseToFormulas(document, ids, around(document));
const typesIn = ({ nodes }) => Object.values(nodes).map(({ type }) => type);
const RULES = [...library.values()].filter(isGroup);

function runOf(document) {
  const simulation = simulate(document);
  expect(simulation.problems).toEqual([]);
  simulation.setPlayer([2, 12, 1], [1, 0, 0]);
  simulation.step(3);
  return agentsOf(simulation);
}

test.each(Array.from({ length: IS_LONG ? 100 : 2 }, (_, index) => 500 + index))(
  'random formulas give the same bits as nodes, and as formulas again, on seed %i',
  (seed) => {
    const { document, agents, formulas } = formulaTrial(seed, 20);
    const expected = velocitiesOf(document, agents);
    const context = around(document);
    let nodes = document;
    const made = formulas.map((_, index) => {
      const result = expandFormula(nodes, `f${index}`, { ...context, graphs: [nodes] });
      nodes = result.graph;
      return result.ids;
    });
    expect(typesIn(nodes)).not.toContain('formula');
    expect(velocitiesOf(saved(nodes), agents)).toEqual(expected);
    const again = collapsed(nodes, made.flat()).graph;
    expect(made.flat().filter((id) => isMathsType(again.nodes[id]?.type) && again.nodes[id].type !== 'split')).toEqual(
      [],
    );
    expect(velocitiesOf(saved(again), agents)).toEqual(expected);
    const merged = collapsed(document).graph;
    expect(velocitiesOf(saved(merged), agents)).toEqual(expected);
  },
);

const flockWith = (expression, ports) =>
  graph({
    each: node('each-neighbour'),
    f: node('formula', { expression, ...ports }),
    flock: node('species', { steering: wire('f') }),
  });

test('a formula is the same code as its nodes, less what its numbers fold away', () => {
  const sizeOf = (document) => {
    const count = (statements) => statements.reduce((sum, { body = [] }) => sum + 1 + count(body), 0);
    const { passes } = compile(expand(document, library)).compiled.plan.step;
    return passes.map(({ kernel }) => count(scalarise(kernel).body));
  };
  const ports = { k: 2, b: 0.5, d: wire('each.offset') };
  const helbing = flockWith('k * mean(-unit(d) * exp(-length(d) / b))', ports);
  expect(sizeOf(helbing)).toEqual(sizeOf(expanded(helbing).graph));
  const squared = flockWith('sum(d / length(d)^2)', ports);
  expect(sizeOf(squared)).toEqual(sizeOf(flockWith('sum(d / (length(d) * length(d)))', ports)));
  expect(sizeOf(squared)[0]).toBeLessThan(sizeOf(expanded(squared).graph)[0]);
});

test('a power adds a few statements to the plan, whatever its exponent', () => {
  const statementsFor = (expression) => {
    const nodes = { me: node('self'), f: node('formula', { expression, v: wire('me.velocity') }) };
    const document = graph({ ...nodes, flock: node('species', { steering: wire('f') }) });
    return compile(expand(document, library)).compiled.plan.step.passes.at(-1).kernel.body.length;
  };
  expect(statementsFor('v^v^v') - statementsFor('v^v')).toBeLessThan(10);
});

test.each([
  'k * mean(-unit(offset) * exp(-length(offset) / b))',
  'near = length(offset) <= b\nsum(offset * (k - (b - 1)), near) / (-2)^k^2',
  'sum(offset.x != k ? vec(1, -2, pi) : offset * offset.x)',
  'k * mean(-unit(offset) * exp(-length(offset) / b)) + wallStrength * vec(0, 1, 0) * exp(-gap / reach)',
])('%j comes back as it was written', (expression) => {
  const before = flockWith(expression, {
    k: 2,
    b: 0.5,
    wallStrength: 3,
    gap: 1,
    reach: 4,
    offset: wire('each.offset'),
  });
  expect(collapsed(expanded(before).graph).graph.nodes.f.inputs.expression).toBe(expression);
});

test('every node of the maths and logic categories but Curve has a place in formulas', () => {
  const all = [...library.values()].filter(({ category }) => category === 'maths' || category === 'logic');
  expect(all.map(({ type }) => type).filter((type) => !isMathsType(type))).toEqual(['curve', 'formula']);
});

test.each([...new Set([...FUNCTIONS.values()].slice(18).map((each) => each.node.type))])(
  '%s gives the same bits when it is collapsed',
  (type) => {
    const document = exercise(library.get(type));
    const { graph: after } = collapsed(document);
    expect(typesIn(after)).toContain('formula');
    expect(runOf(after)).toEqual(runOf(document));
  },
);

describe('collapsing', () => {
  const nodes = {
    me: node('self'),
    fast: { ...node('multiply', { a: wire('me.velocity'), b: -2 }), title: 'Air drag' },
    size: node('length', { vector: wire('fast') }),
    bent: node('curve', { value: wire('size') }),
    both: node('multiply', { a: wire('fast'), b: wire('bent') }),
    total: node('add', { a: wire('both.result'), b: [0, 1, 0] }),
    flock: node('species', { count: 5, steering: wire('total.result') }),
  };

  test('makes a formula for each value that leaves the maths, and leaves the other nodes', () => {
    const { graph: after } = collapsed(graph(nodes));
    expect(Object.keys(after.nodes)).toEqual(['me', 'fast', 'size', 'bent', 'total', 'flock']);
    expect(after.nodes.total.inputs).toEqual({
      expression: 'airDrag * bent + vec(0, 1, 0)',
      airDrag: wire('fast'),
      bent: wire('bent'),
    });
    expect(runOf(after)).toEqual(runOf(graph(nodes)));
  });

  test.each([
    ['no maths', {}, ['me', 'bent'], 'Select the maths nodes'],
    ['a muted source', { bent: { ...nodes.bent, muted: true } }, ['both'], 'carries nothing'],
    ['an empty reroute', { bent: node('reroute') }, ['both'], 'carries nothing'],
    ['a cycle', { fast: node('negate', { value: wire('both') }) }, ['fast', 'both'], 'cycle'],
    ['a bad value', { size: node('length', { vector: 'long' }) }, ['size'], 'should be a vector'],
  ])('is refused with %s', (_, changes, ids, words) => {
    expect(() => collapsed(graph({ ...nodes, ...changes }), ids)).toThrow(words);
  });

  test('breaks a long chain into lines, and refuses one that is too long for a formula', () => {
    const chain = (count) => {
      const links = Array.from({ length: count }, (_, at) => [
        `n${at + 1}`,
        node('subtract', { a: 1, b: wire(`n${at}`) }),
      ]);
      return graph({ n0: node('time'), ...Object.fromEntries(links) });
    };
    const { expression } = collapsed(chain(400)).graph.nodes.n400.inputs;
    expect(parseFormula(expression).calls).toHaveLength(400);
    expect(() => collapsed(chain(3000))).toThrow('too much for one formula');
  });
});

describe('a built-in rule', () => {
  test('reads as the formula that its nodes spell', () => {
    const read = (type) => readAsFormula(graph({}), type, library);
    expect(read('cohesion')).toEqual({
      expression: 'force = mean(offset) * weight',
      definitions: [
        { name: 'offset', title: 'Each Neighbour', output: 'offset', given: [['neighbours', 'neighbours']] },
      ],
    });
    expect(read('cruise').expression).toBe('force = level(heading * speed - velocity) * weight');
  });

  test.each(RULES.map(({ type }) => type))('%s reads as a formula whose every name is accounted for', (type) => {
    const { expression, definitions } = readAsFormula(graph({}), type, library);
    const { error, ports } = parseFormula(expression);
    const known = [...Object.keys(library.get(type).inputs), ...definitions.map(({ name }) => name)];
    expect(error).toBeUndefined();
    expect([...ports.keys()].filter((name) => !known.includes(name))).toEqual([]);
  });

  test.each(IS_LONG ? RULES.map(({ type }) => type) : ['separation', 'avoid-agents', 'vortex', 'smooth'])(
    '%s gives the same bits once it is made editable and collapsed',
    (type) => {
      const document = exercise(library.get(type));
      const store = new EditorStore(library, document);
      store.load(withEditableRule(store, ['subject']));
      store.trail.value = ['subject'];
      const ids = Object.keys(store.open.value.graph.nodes);
      if (!typesIn(store.open.value.graph).some(isMathsType)) return;
      store.editGraph((open) => collapseToFormulas(open, ids, surroundingsIn(store)).graph);
      expect(typesIn(store.open.value.graph)).toContain('formula');
      expect(runOf(store.document.value)).toEqual(runOf(document));
    },
  );
});
