import { describe, expect, test } from 'vitest';
import { defineNode, loadFlock, self } from '../../../src/runtime';
import { graph, node, wire } from '../../support/graphs';

/** Four birds. `pulse` turns the event `name` on and off again. */
async function birdsWithEvent(name, nodes = {}, species = {}) {
  const flock = await loadFlock(
    graph({
      when: node('toggle', { value: false }),
      happens: node('event', { name, when: wire('when') }),
      birds: node('species', { count: 4, events: wire('happens'), ...species }),
      ...nodes,
    }),
  );
  const heard = [];
  flock.on('*', (event) => heard.push(`${event.name} ${event.id}`));
  const pulse = () => {
    for (const value of [true, false]) {
      flock.setParameter('when', value);
      flock.step(3);
    }
  };
  return { flock, heard, pulse };
}

const forEach = (name, ids = [0, 1, 2, 3]) => ids.map((id) => `${name} ${id}`);

describe.each(['died', 'born', 'arrived', 'deaths', 'status', 'was died'])('an Event named "%s"', (name) => {
  test('is heard as itself, with no births', async () => {
    const { flock, heard, pulse } = await birdsWithEvent(name);
    pulse();
    pulse();
    expect(heard).toEqual([...forEach(name), ...forEach(name)]);
    expect([...flock.agents().ids]).toEqual([0, 1, 2, 3]);
  });

  test('does not bring a removed agent back', async () => {
    const { flock, heard, pulse } = await birdsWithEvent(name);
    flock.remove([1]);
    pulse();
    flock.step(20);
    expect([...flock.agents().ids]).toEqual([0, 2, 3]);
    expect(heard).toEqual(forEach(name, [0, 2, 3]));
  });

  test('is no death in a species that has births', async () => {
    const source = node('emitter', { rate: 1000 });
    const { flock, heard, pulse } = await birdsWithEvent(name, { source }, { life: wire('source') });
    flock.step(10);
    expect(heard.splice(0)).toEqual(forEach('born'));
    pulse();
    expect(heard).toEqual(forEach(name));
  });
});

test('what a node remembers and never changes is worked out at each birth', async () => {
  const homing = defineNode({
    type: 'homing',
    inputs: {},
    outputs: { force: 'vec3' },
    build: (_, context) => ({ force: context.remember('home', self.position).value.sub(self.position) }),
  });
  const nodes = {
    homing: node('homing'),
    nest: node('spawn-box', { centre: [3, 4, 5], size: [0, 0, 0], speed: 0 }),
    source: node('emitter'),
    birds: node('species', { count: 9, steering: wire('homing'), spawn: wire('nest'), life: wire('source') }),
  };
  const flock = await loadFlock(graph(nodes), { nodes: [homing] });
  flock.step(100);
  expect([...flock.agents().positions]).toEqual(Array(9).fill([3, 4, 5]).flat());
});

test('a birth names the parent however many steps are taken at once, and a full species is a problem', async () => {
  const document = graph({
    young: node('offspring', { startWith: 1, meanWait: 0, rest: 0.1, lifetime: 0.3 }),
    cells: node('species', { count: 4, life: wire('young') }),
  });
  const listen = async (strides) => {
    const flock = await loadFlock(document);
    const heard = [];
    flock.on('*', (event) => heard.push(event));
    expect(flock.problems).toEqual([]);
    for (const steps of strides) flock.step(steps);
    expect(flock.problems).toMatchObject([{ path: ['cells'], input: 'count' }]);
    return heard;
  };
  const heard = await listen([80]);
  expect(heard).toEqual(await listen(Array(80).fill(1)));
  const parents = heard.filter(({ name }) => name === 'born').map(({ other }) => other);
  const bearers = heard.filter(({ name }) => name === 'gave birth').map(({ species, id }) => ({ species, id }));
  const byId = (a, b) => a.id - b.id;
  expect(parents[0]).toEqual({ species: 'cells', id: 0 });
  expect(parents.length).toBeGreaterThan(10);
  expect(parents.toSorted(byId)).toEqual(bearers.slice(0, parents.length).toSorted(byId));
});
