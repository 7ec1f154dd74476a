import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { interpreterBackend } from '../../../src/backends/interpreter/interpreter';
import { shareCode } from '../../../src/backends/wasm/shared-code';
import { wasmBackend } from '../../../src/backends/wasm/wasm';
import { setInput } from '../../../src/document/edits';
import { Simulation } from '../../../src/simulation/simulation';
import { graph, node, simulate, wire } from '../../support/graphs';
import { range, square, withLand } from '../../support/land';
import { longTest } from '../../support/long';

const rowsOf = (simulation) => simulation.species.map((_, index) => [...simulation.table(index).floats]);

describe('species that share their code', () => {
  /** Each flocks, wanders, heads for its own middle, lays a trail, and flees the next. */
  function ring(count) {
    const nodes = { trail: node('field', { resolution: 8 }), me: node('self') };
    for (let at = 0; at < count; at++) {
      const own = (name) => `${name}${at}`;
      Object.assign(nodes, {
        [own('align')]: node('alignment', { weight: 1 + at }),
        [own('roam')]: node('wander'),
        [own('threats')]: node('neighbours', { radius: 3 + at, species: wire(`birds${(at + 1) % count}`) }),
        [own('flee')]: node('separation', { neighbours: wire(own('threats')) }),
        [own('middle')]: node('over-species', { value: wire('me.position'), species: wire(own('birds')) }),
        [own('home')]: node('seek', { target: wire(own('middle')) }),
        [own('lay')]: node('add-to-field', { field: wire('trail'), species: wire(own('birds')), amount: 1 + at }),
        [own('birds')]: node('species', {
          count: 3 + 13 * at,
          maxSpeed: 2 + at,
          steering: wire(...['align', 'roam', 'flee', 'home'].map(own)),
          // A wider row, which the code of its neighbours in the ring must know.
          ...(at === 4 && { tint: wire('me.speed') }),
        }),
      });
    }
    return graph(nodes, { world: { size: [14, 10, 14], edges: 'bounce' } });
  }

  test('step as they do in the interpreter, where each has its own', () => {
    const [shared, apart] = [wasmBackend, interpreterBackend].map((backend) => simulate(ring(6), backend));
    expect(shared.plan.step.passes).toHaveLength(12);
    expect(shareCode(shared.plan.step).emitted.passes.length).toBeLessThanOrEqual(5);
    for (const simulation of [shared, apart]) simulation.step(5);
    expect(rowsOf(shared)).toEqual(rowsOf(apart));
    expect(shared.cells(0)).toEqual(apart.cells(0));
  });

  test('start as each does alone, even with the programs of the graph before an edit', () => {
    const flocks = Object.fromEntries(
      range(0, 3).map((at) => [`birds${at}`, node('species', { count: 5, maxSpeed: 1 + at, minSpeed: at / 2 })]),
    );
    const alone = Object.entries(flocks).flatMap(([id, each]) => rowsOf(simulate(graph({ [id]: each }))));
    expect(rowsOf(simulate(graph(flocks)))).toEqual(alone);
    const edited = simulate(graph({ others: node('species', { maxSpeed: 30 }) }));
    edited.update(graph(flocks));
    expect(rowsOf(edited)).toEqual(alone);
  });
});

describe('a terrain that is baked a feature at a time', () => {
  const terrain = library.get('terrain');
  const inOneKernel = new Map(library).set('terrain', {
    ...terrain,
    build: (inputs, context) =>
      terrain.build(inputs, { ...context, bake: (resolution, lanes) => context.bake(resolution, lanes) }),
  });
  const passesOf = ({ plan }) => plan.jobs.find(({ key }) => key === plan.land).program.passes.length;

  function manyFeatures(others = {}) {
    const nodes = {};
    for (let at = 0; at < 105; at++) {
      const [x, z] = [((at * 37) % 80) - 40, ((at * 53) % 80) - 40];
      const mix = ['blend', 'add', 'replace'][at % 3];
      nodes[`f${at}`] =
        at % 10 === 0
          ? node('crater', { centre: [x, 0, z], radius: 5, mix })
          : node('plateau', { outline: square(x, z, 3 + (at % 4)), height: at / 10, mix });
    }
    return coarse(withLand({ ...nodes, ...others }));
  }

  function coarse(nodes) {
    const id = Object.keys(nodes).find((key) => nodes[key].type === 'terrain');
    return setInput(graph(nodes), id, 'resolution', 33);
  }

  test.each([
    ['dry', {}],
    ['with a lake, a road and a forest', { lake: node('lake'), road: node('road'), wood: node('forest') }],
  ])('has the bits and the warnings of one kernel: %s', (_, others) => {
    const document = manyFeatures(others);
    const [inTurn, atOnce] = [library, inOneKernel].map((nodes) => new Simulation(document, { nodes }));
    expect([passesOf(inTurn) > 100, passesOf(atOnce)]).toEqual([true, 1]);
    expect(inTurn.ground.table).toEqual(atOnce.ground.table);
    expect(inTurn.advice()).toEqual(atOnce.advice());
  });

  longTest('has the bits of one kernel among many lakes, some of which meet', () => {
    const nodes = { peak: node('mountain'), sea: node('sea', { level: -1 }), road: node('road'), river: node('river') };
    for (let at = 0; at < 34; at++)
      nodes[`lake${at}`] = node('lake', {
        outline: square(((at * 37) % 80) - 40, ((at * 53) % 80) - 40, 3 + (at % 5)),
      });
    const document = coarse(withLand({ ...nodes, mesa: node('plateau', { mix: 'replace' }) }));
    const [inTurn, atOnce] = [library, inOneKernel].map((each) => new Simulation(document, { nodes: each }));
    expect([passesOf(inTurn) > 200, passesOf(atOnce)]).toEqual([true, 1]);
    expect(inTurn.ground.table).toEqual(atOnce.ground.table);
  });

  test('is baked again for a change to one feature, and not for one to the birds', () => {
    const document = manyFeatures();
    const simulation = simulate(document);
    const before = simulation.ground;
    simulation.update({ ...document, nodes: { ...document.nodes, more: node('species') } });
    expect(simulation.ground).toBe(before);
    const changed = setInput(document, 'f1', 'mix', 'blend');
    simulation.update(changed);
    expect(simulation.ground.table).not.toEqual(before.table);
    expect(simulation.ground.table).toEqual(simulate(changed).ground.table);
  });

  test('goes back to one kernel where the features share long maths, which each would repeat', () => {
    const nodes = { place: node('map-position'), link0: node('length', { vector: wire('place') }) };
    for (let at = 1; at <= 600; at++) nodes[`link${at}`] = node('add', { a: wire(`link${at - 1}`), b: 0.001 });
    const features = range(0, 59).map((at) => `f${at}`);
    for (const id of features) nodes[id] = node('custom-feature', { height: wire('link600'), mix: 'add' });
    expect(passesOf(simulate(graph(withLand(nodes, features))))).toBe(1);
  });
});
